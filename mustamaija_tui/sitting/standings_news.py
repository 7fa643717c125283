"""What an evening's ending says about the guest book's standings."""

from mustamaija_tui.storage.standings import Standing, StandingsNews
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name


def standings_lines(news: StandingsNews) -> tuple[str, ...]:
    """A line with everyone's evenings so far, and one about the crown if a person got it."""
    counts = ", ".join(f"{shown_name(each.person.name)} {each.evenings}" for each in news.seated)
    evenings = _("Evenings in the guest book now: {counts}.", counts=counts)
    if news.crowned is None:
        return (evenings,)
    return evenings, _crown_line(news.crowned, news.most_crowns_of_others)


def _crown_line(crowned: Standing, most_of_others: int | None) -> str:
    """`most_of_others` is the most crowns that anyone else has. None if there is nobody else."""
    if crowned.crowns == 1:
        told = _("{name} is crowned for the first time.")
    elif most_of_others is None or crowned.crowns < most_of_others:
        told = _("{name} has now been crowned {n} times.")
    elif crowned.crowns == most_of_others:
        told = _("{name} has now been crowned {n} times, and shares the record.")
    else:
        told = _("{name} has now been crowned {n} times, more than anyone else.")
    return told.format(name=shown_name(crowned.person.name), n=crowned.crowns)
