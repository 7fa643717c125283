"""The deal of the day: the same cards for everyone, with one try that counts."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from mustamaija_tui.storage.deal_notes import is_noted_as_seen
from mustamaija_tui.storage.games import Autosave, Seating, continue_game
from mustamaija_tui.storage.outcomes import OutcomeCache, once_each
from mustamaija_tui.storage.people import Person, roster
from mustamaija_tui.storage.record import Player, deal_of_the_day
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.text.language import _, ngettext

OPPONENT = "strong"
DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class DailyStatus:
    """How the player stands with today's deal."""

    escaped: bool | None  # The result of the first try to be finished, if one is.
    unfinished: bool  # Whether a try is waiting to be continued.
    streak: int  # Days in a row with a finished deal. It lives until the day is over.
    seen_before: bool = False  # Whether the deal had been played earlier, as by its number.

    def note(self) -> str:
        """A few words to stand beside "Deal of the day". Empty when there is nothing to tell."""
        parts = []
        if self.escaped is not None:
            parts.append(_("escaped") if self.escaped else _("left with Maija"))
            if self.seen_before:
                parts.append(_("deal seen before"))
        elif self.unfinished:
            parts.append(_("unfinished"))
        if self.streak:
            parts.append(ngettext("{n} day in a row", "{n} days in a row", self.streak))
        return ", ".join(parts)

    def line(self) -> str:
        """The note as a line of its own."""
        note = self.note()
        return _("Deal of the day: {note}", note=note) if note else ""


def daily_status(today: date, person: Person) -> DailyStatus:
    """The person's result today, and their streak. Raises `Refusal`."""
    people = roster()
    with OutcomeCache() as cache:
        daily_games = once_each(game for game in cache.mentioning('"day"') if game.day)
    own = [game for game in daily_games if people.sits_among(person, game.seats)]
    # A day's first try comes last here, and so overwrites its later ones.
    finished = {game.day: game for game in reversed(own) if game.over}
    unfinished = any(game.day == today and not game.over for game in own)
    missing = today - DAY  # The latest day before today with no finished deal.
    while missing in finished:
        missing -= DAY
    last_day = today if today in finished else today - DAY
    streak = (last_day - missing).days
    if first := finished.get(today):
        return DailyStatus(first.loser != 0, unfinished, streak, first.practice)
    return DailyStatus(None, unfinished, streak)


def open_daily(today: date, person: Person) -> Seating:
    """Continue the person's unfinished game of today, or else deal it. Raises `Refusal`.

    The game is never rated, because anyone can play the same cards by the deal's number. It is
    marked as practice if the person has seen this deal before.
    """
    people = roster()
    number = deal_of_the_day(today)
    with OutcomeCache() as cache:
        candidates = cache.mentioning(str(number), today.isoformat())
        dealt = once_each(game for game in candidates if game.deal == number or game.day == today)
    dealt = [game for game in dealt if people.is_open_to(person, game.seats)]
    for game in dealt:
        if game.day == today and game.loser is None and people.sits_among(person, game.seats):
            return continue_game(Path(game.path))
    record = new_game([person.player, Player("", OPPONENT)], number=number)
    return replace(record, day=today, practice=bool(dealt) or is_noted_as_seen(record)), Autosave()
