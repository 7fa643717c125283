"""The tour: evenings in rising company, each opened by surviving the one before."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass, field, replace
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
from mustamaija_tui.storage.progress import mark_solved, mend, read_solved
from mustamaija_tui.storage.record import Player, Record, person_key
from mustamaija_tui.table.dealing import EVENING, led_by, new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import CHARACTERS
from mustamaija_tui.text.rules import house_rules

MOTTO = N_("From Granny's porch to Lapland. Survive an evening to open the next.")


@dataclass(frozen=True, slots=True)
class Stop:
    """tour.toml explains the fields. Its texts are untranslated."""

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
        return replace(default_rules(len(self.company) + 1), **self.rules)

    @property
    def terms(self) -> str:
        usual = house_rules(default_rules(len(self.company) + 1))
        own = (rule for rule in house_rules(self.all_rules) if rule not in usual)
        told = [_("House rule: {rule}", rule=rule) for rule in own]
        return " ".join(
            [
                *told,
                _("Rated: no hints or undo.")
                if self.rated
                else _("Practice: hints and undo allowed."),
            ]
        )

    def sit_down(self, name: str) -> Seating:
        """The guest leads first, unless an unfinished evening goes on. Raises `Refusal`."""
        if path := self.unfinished(name):
            return continue_game(path)
        deal = rated_game if self.rated else new_game
        players = [Player(name), *self.players]
        record = led_by(0, partial(deal, players, self.all_rules, target=self.target))
        return replace(record, stop=self.id), Autosave()

    def unfinished(self, name: str) -> Path | None:
        with suppress(Refusal):  # A History that cannot be read is told of at the first save.
            for path, record in games_going_on([]):
                if stop_of(record) is self and person_key(record.players[0].name) == person_key(
                    name
                ):
                    return path
        return None


@cache
def stops() -> list[Stop]:
    text = Path(__file__).with_suffix(".toml").read_text("utf-8")
    return [Stop(**fields) for fields in tomllib.loads(text)["stop"]]


def stop_of(record: Record) -> Stop | None:
    """A game at a rated stop belongs to the tour only as long as it is rated."""
    here = (stop for stop in stops() if (stop.id, stop.rated) == (record.stop, record.rated))
    return next(here, None) if record.stop else None


def note_result(record: Record) -> str:
    """Open the next stop, if this game ends an evening that was survived. Raises `Refusal`.

    Returns what to tell the player, if the progress had to be mended first.
    """
    if not (stop := _stop_passed(record)):
        return ""
    mended = mend_progress()
    mark_solved(_key(stop))
    return mended


def mend_progress() -> str:
    """Mend a damaged progress file, with the stops that the History shows to have been passed.

    Returns what to tell the player, which is empty if nothing is wrong.
    """
    return mend(_passed_in_history)


class Tour:
    """How far the player has come. `passed` counts the stops that are behind them."""

    def __init__(self) -> None:
        progress = read_solved()
        solved = progress.ids if progress.whole else progress.ids | _passed_in_history()
        self.passed = max((n for n, it in enumerate(stops(), 1) if _key(it) in solved), default=0)

    @property
    def finished(self) -> bool:
        return self.passed == len(stops())

    @property
    def current(self) -> Stop:
        return stops()[self.passed - self.finished]

    @property
    def whereabouts(self) -> str:
        if self.finished:
            return _("Finished! Every table is open.")
        told = _("Stop {n} of {total}: {place}")
        return told.format(n=self.passed + 1, total=len(stops()), place=_(self.current.place))

    def hindrance(self, stop: Stop) -> str:
        """Why the player cannot sit down there yet. Empty if they can."""
        closed = stops().index(stop) > self.passed
        return _("Survive this first: {place}.", place=_(self.current.place)) if closed else ""

    def sit_down(self, stop: Stop, name: str) -> Seating:
        if why := self.hindrance(stop):
            raise Refusal(why)
        return stop.sit_down(name)


def _stop_passed(record: Record) -> Stop | None:
    survived = record.score.decided and record.game.state.loser not in record.people
    return stop_of(record) if survived else None


def _passed_in_history() -> set[str]:
    passed = map(_stop_passed, games_at_stops())
    return {_key(stop) for stop in passed if stop}


def _key(stop: Stop) -> str:
    return f"tour-{stop.id}"
