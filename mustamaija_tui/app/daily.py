"""The deal of the day: the same cards for everyone, with one try that counts."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from mustamaija_tui.storage.games import Autosave, Seating, continue_game
from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache
from mustamaija_tui.storage.record import Player, deal_of_the_day
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.text.language import _, ngettext

OPPONENT = "strong"
DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class DailyStatus:
    """`escaped` is the result of the first try to be finished.

    `seen_before` says that the deal had been played before that try, for instance by its number.
    `streak` counts the days in a row with a finished deal. It lives until the day is over.
    """

    escaped: bool | None
    unfinished: bool
    streak: int
    seen_before: bool = False

    def note(self) -> str:
        """A few words to stand beside "Deal of the day". Empty when there is nothing to tell."""
        parts = []
        if self.escaped is not None:
            parts.append(_("escaped") if self.escaped else _("left with Maija"))
            parts += [_("deal seen before")] * self.seen_before
        elif self.unfinished:
            parts.append(_("unfinished"))
        if self.streak:
            parts.append(ngettext("{n} day in a row", "{n} days in a row", self.streak))
        return ", ".join(parts)

    def line(self) -> str:
        """The same on a line of its own."""
        note = self.note()
        return note and _("Deal of the day: {note}", note=note)


def daily_status(today: date) -> DailyStatus:
    """Reads the History as far back as the streak goes. Raises `Refusal`."""
    finished: dict[date, Outcome] = {}
    unfinished, missing = False, today - DAY
    with OutcomeCache() as cache:
        for game in cache.newest_first():
            if _was_stored_before(game, missing):
                break
            if game.day and game.loser is not None:
                finished[game.day] = game
            unfinished |= game.day == today and game.loser is None
            while missing in finished:
                missing -= DAY
    streak = (today - missing).days - (today not in finished)
    if first := finished.get(today):
        return DailyStatus(first.loser != 0, unfinished, streak, first.practice)
    return DailyStatus(None, unfinished, streak)


def open_daily(today: date, name: str = "") -> Seating:
    """Today's game where it was left, or else anew. Raises `Refusal`.

    Anyone can type its number, so it is never rated, and is marked if it has been dealt before.
    """
    number = deal_of_the_day(today)
    with OutcomeCache() as cache:
        dealt = [game for game in cache.newest_first() if game.deal == number or game.day == today]
    if left := next((game for game in dealt if game.day == today and game.loser is None), None):
        return continue_game(Path(left.path))
    record = new_game([Player(name), Player("", OPPONENT)], number=number)
    return replace(record, day=today, practice=bool(dealt)), Autosave()


def _was_stored_before(game: Outcome, day: date) -> bool:
    """Files are named by the time in UTC, which can be a day behind the player's calendar."""
    return Path(game.path).name < f"{day - DAY:%Y%m%d}"
