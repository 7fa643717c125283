"""Three people and two computers: what one person does leaves the others' things alone."""

import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest

from mustamaija_tui.app.menu import Menu
from mustamaija_tui.app.menu_entries import ENTRIES
from mustamaija_tui.app.people import People
from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.app.tour import Tour
from mustamaija_tui.bots.levels import level
from mustamaija_tui.coach.rating import results_by_person
from mustamaija_tui.storage import games
from mustamaija_tui.storage.evenings import Ledger
from mustamaija_tui.storage.outcomes import OutcomeCache, finished_games
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.table import dealing
from mustamaija_tui.text.errors import Refusal
from tests.people import Launched, answer
from tests.sitting.behind import table_of

NAMES = ("Aino", "Eero", "Mummo")


class Belongings(NamedTuple):
    games: list
    rating_results: list
    solved: set
    level: str
    stops_passed: int


class Clock(datetime):
    behind = timedelta()

    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) - cls.behind


class Family:
    def __init__(self, rng, folders, monkeypatch):
        self.rng = rng
        self.folders = folders
        self.monkeypatch = monkeypatch
        self.numbers = count()
        self.ended = set()  # The ids of the games that have ended and have not been deleted.
        self.deleted = set()  # A copy of the folder may bring these back.
        for folder in folders:
            for name in NAMES:
                self.go_to(folder, name)

    def go_to(self, folder, name=None):
        self.monkeypatch.setenv("MUSTAMAIJA_HOME", str(folder))
        if name:
            save_settings(name=name)
        self.program = Launched()

    @property
    def me(self):
        return playing(self.program.settings)

    def belongings(self):
        people = roster()
        finished, damaged = finished_games()
        assert not damaged
        assert len({game.game_id for game in finished}) == len(finished)
        results = results_by_person(finished)
        assert results.keys() <= {person.id for person in people.people}
        return {
            person.id: Belongings(
                [game.game_id for game in finished if people.sits_among(person, game.seats)],
                results.get(person.id, []),
                read_solved(person).ids,
                person.level,
                Tour(person).passed,
            )
            for person in people.people
        }

    def on_the_page(self, *answers):
        answer(People(self.program), *answers)

    def some_other(self):
        others = [person for person in roster().people if person.id != self.me.id]
        return self.rng.sample(others, min(len(others), 1))

    def play(self):
        """Sit down, and then play on, resign, or be killed in the middle of a game."""
        key = self.rng.choice("cc23g45")
        with suppress(Refusal):
            if key == "4":
                seating = Tour(self.me).sit_down(Tour(self.me).current)
            else:
                seating = Menu(self.program).choose(ENTRIES[key])
            table = table_of(sit_down(*seating))
            assert roster().sits_in(self.me, table.record)
            try:
                table.open()
                for _game in range(self.rng.randint(1, 4)):
                    if table.game.over and table.record.goes_on:
                        table.grant("again", [0])
                    self.play_game(table)
            finally:
                table.close()  # It only lets go of the lock, as the system does after a kill.

    def play_game(self, table):
        for _move in range(2):
            if (seat := table.game.state.to_move) is not None:
                table.play(seat, level("casual")(table.game.view(seat), self.rng))
        if not table.game.over and self.rng.random() < 0.8:
            table.grant("resign", [self.rng.choice([0, 1])])
        if table.game.over:
            self.ended.add(table.record.game_id)

    def solve_a_puzzle(self):
        mark_solved(self.me, f"puzzle-{next(self.numbers)}")

    def choose_a_level(self):
        Menu(self.program).turn_level(1)

    def switch(self):
        for other in self.some_other():
            self.on_the_page(other.name)

    def rename(self):
        before = self.belongings()
        with suppress(Refusal):
            self.on_the_page("Edit", "Rename", self.rng.choice([*NAMES, "Ukki", "Täti"]))
        assert self.belongings() == before

    def be_killed_while_saving(self):
        with patch.object(Path, "unlink"):
            self.solve_a_puzzle()
        self.program = Launched()

    def start_the_tour_afresh(self):
        self.on_the_page("Edit", "Start the tour", "Yes")

    def merge_and_undo(self):
        for other in self.some_other():
            before = self.belongings()
            self.on_the_page("Edit", "Merge", other.name, "Yes")
            both = before[self.me.id].games + before[other.id].games
            assert sorted(self.belongings()[self.me.id].games) == sorted(both)
            self.on_the_page("Edit", "Undo", other.name)
            assert self.belongings() == before

    def delete_a_game(self):
        own = [game for game in finished_games()[0] if roster().sits_among(self.me, game.seats)]
        for game in own[-1:]:
            with suppress(Refusal):
                games.delete_game(Path(game.path))
                self.deleted.add(game.game_id)

    def set_the_clock_back(self):
        self.monkeypatch.setattr(Clock, "behind", Clock.behind + timedelta(minutes=20))

    def copy_both_ways(self):
        """Copy the data over each other, and go on at either computer. Nothing may be lost."""
        solved_before = []
        for folder in self.folders:
            self.go_to(folder)
            solved_before += [(id, own.solved) for id, own in self.belongings().items()]
        first, second = self.rng.sample(self.folders, 2)
        for source, target in ((first, second), (second, first)):
            skipped = shutil.ignore_patterns("cache", "settings.toml", "playing.json")
            shutil.copytree(source, target, ignore=skipped, dirs_exist_ok=True)
        seen = []
        for folder in (first, second):
            self.go_to(folder)
            with OutcomeCache() as cache:
                evenings = [each.id for each in Ledger(cache.newest_first()).finished_evenings]
            assert len(set(evenings)) == len(evenings)
            seen.append((self.belongings(), evenings))
        assert seen[0] == seen[1]
        everyone, _evenings = seen[0]
        assert len(everyone) == len(NAMES)
        assert all(solved <= everyone[id].solved for id, solved in solved_before)
        counted = [game for own in everyone.values() for game in own.games]
        assert len(set(counted)) == len(counted)
        assert self.ended - self.deleted <= set(counted) <= self.ended


DEEDS = {
    Family.play: 8,
    Family.switch: 4,
    Family.solve_a_puzzle: 1,
    Family.choose_a_level: 1,
    Family.rename: 2,
    Family.be_killed_while_saving: 1,
    Family.start_the_tour_afresh: 1,
    Family.merge_and_undo: 1,
    Family.delete_a_game: 1,
    Family.set_the_clock_back: 1,
}


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_one_does_changes_anothers_things(seed, tmp_path, monkeypatch):
    rng = Random(seed)
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    monkeypatch.setattr(dealing, "SystemRandom", lambda: rng)
    for module in (dealing, games):
        monkeypatch.setattr(module, "datetime", Clock)
    family = Family(rng, [tmp_path / "town", tmp_path / "cottage"], monkeypatch)
    for _visit in range(3):
        for folder in family.folders:
            family.go_to(folder)
            for deed in rng.choices(list(DEEDS), list(DEEDS.values()), k=7):
                doer = family.me.id
                before = family.belongings()
                deed(family)
                assert family.belongings() | {doer: None} == before | {doer: None}
        family.copy_both_ways()
