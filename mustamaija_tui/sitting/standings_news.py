"""What an evening's ending says about the guest book's standings."""

from mustamaija_tui.storage.standings import Standing, StandingsNews
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name


def standings_lines(news: StandingsNews) -> tuple[str, ...]:
    """A line with everyone's evenings so far, and one about the veil if a person got it."""
    counts = ", ".join(f"{shown_name(each.person.name)} {each.evenings}" for each in news.seated)
    evenings = _("Evenings in the guest book now: {counts}.", counts=counts)
    if news.veiled is None:
        return (evenings,)
    return evenings, _veil_line(news.veiled, news.most_veils_of_others)


def _veil_line(veiled: Standing, most_of_others: int | None) -> str:
    """`most_of_others` is the most veils that anyone else has. None if there is nobody else."""
    if veiled.veils == 1:
        told = _("{name} wears Maija's veil for the first time.")
    elif most_of_others is None or veiled.veils < most_of_others:
        told = _("{name} has now worn the veil {n} times.")
    elif veiled.veils == most_of_others:
        told = _("{name} has now worn the veil {n} times, and shares the record.")
    else:
        told = _("{name} has now worn the veil {n} times, more than anyone else.")
    return told.format(name=shown_name(veiled.person.name), n=veiled.veils)
