"""The deal of the day: the same cards for everyone, with one try that counts."""

from collections.abc import Container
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

    escaped: bool | None  # Whether the first finished try escaped Maija. None if none is finished.
    unfinished: bool  # Whether a try is waiting to be continued.
    streak: int  # Days in a row with a finished deal. An unplayed today does not break it.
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
        """The `note` with "Deal of the day:" before it. Empty if the note is."""
        note = self.note()
        return _("Deal of the day: {note}", note=note) if note else ""


def daily_status(today: date, person: Person) -> DailyStatus:
    """The person's result today, and their streak. Raises `Refusal`."""
    people = roster()
    with OutcomeCache() as cache:
        daily_games = once_each(game for game in cache.mentioning('"day"') if game.day)
    own = [game for game in daily_games if people.sits_among(person, game.seats)]
    # The games are gone through from the newest, so a day's first try overwrites its later ones.
    first_finished = {game.day: game for game in reversed(own) if game.over}
    unfinished = any(game.day == today and not game.over for game in own)
    streak = _streak(today, days_played=first_finished)
    if first := first_finished.get(today):
        escaped = first.loser != 0  # In a daily deal the person has seat 0.
        return DailyStatus(escaped, unfinished, streak, seen_before=first.practice)
    return DailyStatus(None, unfinished, streak)


def _streak(today: date, days_played: Container[date | None]) -> int:
    """The number of days played in a row, up to today or, if today is unplayed, yesterday."""
    day = today if today in days_played else today - DAY
    streak = 0
    while day in days_played:
        streak += 1
        day -= DAY
    return streak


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
    # A game that only guests played may have been this person's too, so it counts as a try.
    earlier_tries = [game for game in dealt if people.is_open_to(person, game.seats)]
    for game in earlier_tries:
        is_unfinished_today = game.day == today and game.loser is None
        if is_unfinished_today and people.sits_among(person, game.seats):
            return continue_game(Path(game.path))
    record = new_game([person.player, Player("", OPPONENT)], number=number)
    seen_before = bool(earlier_tries) or is_noted_as_seen(record)
    return replace(record, day=today, practice=seen_before), Autosave()
