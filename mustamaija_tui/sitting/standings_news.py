"""What an evening's ending says about the guest book's standings."""

from mustamaija_tui.storage.standings import Standing, StandingsNews
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name


def standings_lines(news: StandingsNews) -> tuple[str, ...]:
    """The lines on how a finished evening changed the guest book.

    The first tells how many evenings each person has played. If a person lost the evening, and so
    "wears Maija's veil", a second line tells how often they have.
    """
    counts = ", ".join(f"{shown_name(each.person.name)} {each.evenings}" for each in news.seated)
    evenings = _("Evenings in the guest book now: {counts}.", counts=counts)
    if news.veiled is None:
        return (evenings,)
    return evenings, _veil_line(news.veiled, news.most_veils_of_others)


def _veil_line(veiled: Standing, most_of_others: int | None) -> str:
    """A sentence on how many times the evening's loser has worn the veil, that is, lost an evening.

    `most_of_others` is the highest such count among the other people, or None if there are none.
    """
    if veiled.veils == 1:
        message = _("{name} wears Maija's veil for the first time.")
    elif most_of_others is None or veiled.veils < most_of_others:
        message = _("{name} has now worn the veil {n} times.")
    elif veiled.veils == most_of_others:
        message = _("{name} has now worn the veil {n} times, and shares the record.")
    else:
        message = _("{name} has now worn the veil {n} times, more than anyone else.")
    return message.format(name=shown_name(veiled.person.name), n=veiled.veils)
