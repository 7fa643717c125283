"""The tour: a series of evenings against ever stronger opponents.

Each evening is played at a stop. Not losing it unlocks the next stop.
"""

import tomllib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, partial
from pathlib import Path
from typing import Any

from mustamaija_tui.engine.rules import Rules, default_rules
from mustamaija_tui.storage.games import (
    Autosave,
    Seating,
    continue_game,
    games_at_stops,
    games_going_on,
)
from mustamaija_tui.storage.people import Person, roster
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.table.dealing import EVENING, led_by, new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import CHARACTERS
from mustamaija_tui.text.rules import house_rules

MOTTO = N_("From Granny's porch to Lapland. Survive an evening to open the next.")


@dataclass(frozen=True, slots=True)
class Stop:
    """One table of the tour. tour.toml explains the fields, and its texts are untranslated."""

    id: str
    place: str
    story: str
    farewell: str
    company: list[str]
    rules: dict[str, Any] = field(default_factory=dict)
    rated: bool = False
    target: int = EVENING

    @property
    def players(self) -> list[Player]:
        return [Player(name, CHARACTERS[name].level) for name in self.company]

    @property
    def all_rules(self) -> Rules:
        """The rules here: the defaults for this number of players, with the stop's own changes."""
        return replace(default_rules(len(self.company) + 1), **self.rules)

    @property
    def terms(self) -> str:
        """A text that lists the stop's special rules, and says whether its games are rated."""
        usual = house_rules(default_rules(len(self.company) + 1))
        own = (rule for rule in house_rules(self.all_rules) if rule not in usual)
        told = [_("House rule: {rule}", rule=rule) for rule in own]
        if self.rated:
            told.append(_("Rated: no hints or undo."))
        else:
            told.append(_("Practice: hints and undo allowed."))
        return " ".join(told)

    def sit_down(self, person: Person) -> Seating:
        """The game to play at this stop. Raises `Refusal`.

        The person's unfinished evening here is continued. If they have none, a new one is dealt in
        which they lead first.
        """
        if path := self.unfinished(person):
            return continue_game(path)
        deal = rated_game if self.rated else new_game
        players = [person.player, *self.players]
        deal_here = partial(deal, players, self.all_rules, target=self.target)
        record = led_by(leader=0, deal=deal_here)
        return replace(record, stop=self.id), Autosave()

    def unfinished(self, person: Person) -> Path | None:
        """The file of this person's unfinished evening here, if there is one."""
        with suppress(Refusal):  # An unreadable History is reported when a game is saved.
            for path, record in games_going_on([]):
                if stop_of(record) is self and roster().sits_in(person, record):
                    return path
        return None


@cache
def stops() -> list[Stop]:
    """The tour's stops in order, as read from tour.toml."""
    text = Path(__file__).with_suffix(".toml").read_text("utf-8")
    return [Stop(**fields) for fields in tomllib.loads(text)["stop"]]


def stop_of(record: Record) -> Stop | None:
    """The tour's stop where a game is played, or None if it is not a game of the tour.

    A game at a rated stop no longer belongs to the tour if it has lost its rated mark.
    """
    if record.stop:
        for stop in stops():
            if stop.id == record.stop and stop.rated == record.rated:
                return stop
    return None


def note_result(record: Record) -> None:
    """Save the tour's stop as passed, if this game ends an evening that the player did not lose.

    That unlocks the next stop. Raises `Refusal`.
    """
    stop = _stop_passed(record)
    if not (stop and record.people):
        return
    person = roster().of(record.players[record.people[0]])
    # An evening left over from before the tour was started afresh must not skip stops.
    if person.tour_round and Tour(person).state_of(stop) is StopState.CLOSED:
        return
    mark_solved(person, _progress_id(stop, person))


def stops_passed_in_history(person: Person) -> set[str]:
    """The progress ids of the stops that the person has passed, going by the stored games.

    A tour can be started afresh, but a game does not record which time round it was played. So
    every game is counted for the first time round.
    """
    people = roster()
    own = (game for game in games_at_stops() if people.sits_in(person, game))
    in_first_round = replace(person, tour_round=0)
    passed = (stop for game in own if (stop := _stop_passed(game)))
    return {_progress_id(stop, in_first_round) for stop in passed}


class StopState(Enum):
    """Where a stop lies for the player: behind, next, or further on."""

    SURVIVED = auto()
    CURRENT = auto()
    CLOSED = auto()


class Tour:
    """How far the player has come. `passed` counts the stops that are behind them."""

    def __init__(self, person: Person) -> None:
        self._person = person
        solved = read_solved(person).ids
        survived = [
            number for number, stop in enumerate(stops(), 1) if _progress_id(stop, person) in solved
        ]
        self.passed = max(survived, default=0)

    @property
    def finished(self) -> bool:
        return self.passed == len(stops())

    @property
    def current(self) -> Stop:
        """The stop to play next, which after the whole tour is the last one."""
        return stops()[-1] if self.finished else stops()[self.passed]

    @property
    def whereabouts(self) -> str:
        """A line that says how far along the tour the player is."""
        if self.finished:
            return _("Finished! Every table is open.")
        told = _("Stop {n} of {total}: {place}")
        return told.format(n=self.passed + 1, total=len(stops()), place=_(self.current.place))

    def state_of(self, stop: Stop) -> StopState:
        index = stops().index(stop)
        if index < self.passed:
            return StopState.SURVIVED
        return StopState.CURRENT if index == self.passed else StopState.CLOSED

    def line(self, stop: Stop) -> str:
        """A stop described in one line: the place, its computer players and its state."""
        states = {
            StopState.SURVIVED: _("survived"),
            StopState.CURRENT: _("you are here"),
            StopState.CLOSED: _("closed"),
        }
        company = ", ".join(map(_, stop.company))
        return f"{_(stop.place)} ({company}), {states[self.state_of(stop)]}"

    def invitation(self, stop: Stop) -> str:
        """The label of the button that sits down at a stop."""
        if self.state_of(stop) is StopState.CLOSED:
            return _("Locked")
        return _("Continue the evening") if stop.unfinished(self._person) else _("Sit down")

    def sit_down(self, stop: Stop) -> Seating:
        """The evening at a stop. Raises `Refusal` if the stop is still closed."""
        if self.state_of(stop) is StopState.CLOSED:
            raise Refusal(_("Survive this first: {place}.", place=_(self.current.place)))
        return stop.sit_down(self._person)


def _stop_passed(record: Record) -> Stop | None:
    """The tour's stop that the player passed with this game, or None.

    A stop is passed when its evening ends and a computer player is the loser.
    """
    survived = record.score.decided and record.game.state.loser not in record.people
    return stop_of(record) if survived else None


def _progress_id(stop: Stop, person: Person) -> str:
    """The id under which passing the stop is saved. Starting the tour afresh gives new ids."""
    if person.tour_round:
        return f"tour-{stop.id}-{person.tour_round}"
    return f"tour-{stop.id}"
