"""The guest book: the family's standings, and an entry for each finished evening."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mustamaija_tui.app.stored_games import stop_name
from mustamaija_tui.sitting.ending import RetoldGame, best_moment
from mustamaija_tui.storage.evenings import PlayedMatch
from mustamaija_tui.storage.outcomes import Outcome
from mustamaija_tui.storage.people import Person, Roster
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.standings import Standing, players_today, standings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _, day_text, ngettext
from mustamaija_tui.text.players import player_names, shown_name

NO_EVENINGS = N_(
    "The guest book is still empty. Play an evening to its end, with three or more at the table, "
    "and it gets the first entry."
)


class Handover(NamedTuple):
    """How many times one person has handed Maija to another player."""

    giver: str
    taker: str
    times: int

    def sentence(self) -> str:
        return ngettext(
            "{giver} has handed Maija to {taker} once.",
            "{giver} has handed Maija to {taker} {n} times.",
            self.times,
            giver=self.giver,
            taker=self.taker,
        )


class BookEntry:
    """What the guest book tells of one finished evening."""

    def __init__(self, evening: PlayedMatch, people: Roster) -> None:
        self.evening = evening
        self._people = people

    @property
    def started(self) -> datetime | None:
        """When the evening's first stored game was dealt. None if its record has no time."""
        started = self.evening.games[0].started
        return datetime.fromisoformat(started) if started else None

    @property
    def players(self) -> tuple[Player, ...]:
        """The players of the evening's last game, under the names that they have today."""
        return players_today(self.evening.latest, self._people)

    @property
    def day_and_place(self) -> str:
        started = self.started
        return f"{day_text(started)} · {self._place}" if started else self._place

    @property
    def verdict(self) -> str:
        """A line that names the evening's loser, who is called Musta Maija."""
        return _("Musta Maija: {name}", name=player_names(self.players)[self.evening.loser])

    @property
    def score(self) -> str:
        """A sentence with each player's losses, fewest first.

        If anyone left before the last game, a second sentence names them.
        """
        losses = self.evening.latest.score.losses
        seats = sorted(range(len(losses)), key=lambda seat: losses[seat])
        names = player_names(self.players)
        score = ", ".join(f"{names[seat]} {losses[seat]}" for seat in seats)
        told = _("Losses: {score}.", score=score)
        if early_leavers := self._early_leavers:
            told += " " + _("Also there: {names}.", names=", ".join(early_leavers))
        return told

    @property
    def moment(self) -> str:
        """A sentence on the evening's most memorable feat or mishap. Empty if there was none."""
        games = []
        for game, record in self._records:
            names = player_names(players_today(game, self._people))
            games.append(RetoldGame(game.number_in_match, names, record.game.events(None)))
        return best_moment(games)

    @cached_property
    def _records(self) -> list[tuple[Outcome, Record]]:
        """Each of the evening's games with its full record. Unreadable files are skipped."""
        records = []
        for game in self.evening.games:
            with suppress(Refusal):
                records.append((game, read_record(Path(game.path))))
        return records

    @property
    def _place(self) -> str:
        """Where the evening was played: at a network table, at a stop of the tour, or at home."""
        if self.evening.latest.hosted:
            return _("A network table")
        return stop_name(self.evening) or _("At home")

    @property
    def _early_leavers(self) -> list[str]:
        """The names of the people who had given up their seats before the deciding game."""
        stayed = {player.person for player in self.players}
        human_seats = (game.seats[seat] for game in self.evening.games for seat in game.people)
        everyone = (self._people.of(seat) for seat in human_seats)
        names = (shown_name(person.name) for person in everyone if person.id not in stayed)
        return list(dict.fromkeys(names))  # This drops the repeats and keeps the order.


class GuestBook:
    """The History's front page: an entry for each finished evening, and everyone's totals."""

    def __init__(self, evenings: Sequence[PlayedMatch], people: Roster) -> None:
        """`evenings` are the finished ones, oldest first."""
        self.entries = [BookEntry(evening, people) for evening in reversed(evenings)]
        self.standings = [each for each in standings(evenings, people) if not each.person.hidden]

    @property
    def heading(self) -> str:
        count = len(self.entries)
        return ngettext("Guest book: {n} evening", "Guest book: {n} evenings", count)

    @property
    def most_veiled(self) -> list[Standing]:
        """The standings of those who have lost the most evenings. Empty if nobody has lost one.

        An evening's loser gets Maija's veil, so `veils` is the number of evenings lost.
        """
        most = max((standing.veils for standing in self.standings), default=0)
        if most == 0:
            return []
        return [standing for standing in self.standings if standing.veils == most]

    @property
    def handovers(self) -> list[Handover]:
        """For each person, whom they have handed Maija to most. The highest count comes first."""
        handovers = [handover for each in self.standings if (handover := _commonest_handover(each))]
        return sorted(handovers, key=lambda handover: -handover.times)

    def about(self, person: Person) -> str:
        """A summary of one person's evenings. Empty if they have not finished an evening."""
        for standing in self.standings:
            if standing.person.id == person.id:
                return standing_in_words(standing)
        return ""


def standing_in_words(standing: Standing) -> str:
    """A summary of one person's evenings: how many played and lost, and whom they gave Maija."""
    evenings = ngettext("{n} evening", "{n} evenings", standing.evenings)
    lost = _("never Musta Maija")
    if standing.veils:
        lost = ngettext("Musta Maija once", "Musta Maija {n} times", standing.veils)
    told = f"{shown_name(standing.person.name)}: {evenings}, {lost}."
    handover = _commonest_handover(standing)
    return f"{told} {handover.sentence()}" if handover else told


def _commonest_handover(standing: Standing) -> Handover | None:
    """To whom this person has most often handed Maija, and how often. None if they never have."""
    if not standing.favourite_victim:
        return None
    taker, times = standing.favourite_victim
    [taker_name] = player_names([taker])
    return Handover(shown_name(standing.person.name), taker_name, times)
