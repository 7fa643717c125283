"""Whatever a person does, every rated game counts exactly once, and no other game counts."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from mustamaija_tui.bots.levels import level
from mustamaija_tui.coach.rating import results_by_person
from mustamaija_tui.storage import games
from mustamaija_tui.storage.outcomes import finished_games
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table import dealing
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from tests.people import called

NAMES = ("", "Aino", "aino", "Bo")


def person(name):
    return called(name).id


class Evening:
    """A person with several running copies of the program, and a ledger of what ought to count."""

    def __init__(self, rng):
        self.rng = rng
        self.name = rng.choice(NAMES)
        self.tables = []  # One for each running copy.
        self.rated = {}  # Whose each rated game is, by its id.
        self.escaped = {}  # Each game's first result by its id, in the order of ending.

    def waits(self, game_id):
        return game_id in self.rated and game_id not in self.escaped

    def sit_down(self, record, autosave=None):
        table = Table(record, [autosave or games.Autosave()])
        table.listeners.append(lambda _update: self.note_result(table))
        table.open()
        self.tables.append(table)
        return table

    def note_result(self, table):
        if table.game.over:
            self.escaped.setdefault(table.record.game_id, table.game.state.loser != 0)

    def deal_rated(self, name, deal):
        if any(self.waits(game) and owner == person(name) for game, owner in self.rated.items()):
            with pytest.raises(Refusal, match="unfinished rated game"):
                deal()
        else:
            self.rated[deal().record.game_id] = person(name)

    def some_table(self, over):
        tables = [table for table in self.tables if table.game.over == over]
        return self.rng.sample(tables, min(len(tables), 1))

    def some_file(self):
        return self.rng.sample(games.stored_games(), min(len(games.stored_games()), 1))

    def start_rated(self):
        players, target = [Player(self.name), Player("", "casual")], self.rng.choice([None, 2])
        rated_game = partial(dealing.rated_game, players, target=target)
        self.deal_rated(self.name, lambda: self.sit_down(rated_game()))

    def start_practice(self):
        self.sit_down(dealing.new_game([Player(self.name), Player("", "casual")], number=3))

    def play(self):
        for table in self.some_table(over=False):
            for _move in range(self.rng.choice([2, 500])):
                if (seat := table.game.state.to_move) is not None:
                    table.play(seat, level("casual")(table.game.view(seat), self.rng))

    def ask_for_help(self):
        for table in self.some_table(over=False):
            request = self.rng.choice(["hint", "undo"])
            if self.waits(table.record.game_id):
                with pytest.raises(Refusal, match="rated game"):
                    table.grant(request, [0])
            elif not table.hindrance(request, [0]):
                table.grant(request, [0])

    def play_again(self):
        for table in self.some_table(over=True):
            if table.record.rated:
                name = table.record.players[0].name
                self.deal_rated(name, lambda table=table: table.grant("again", [0]) or table)

    def undo_the_ending_or_repeat_the_deal(self):
        for table in self.some_table(over=True):
            request = self.rng.choice(["undo", "same_deal", "swap_seats"])
            if not table.hindrance(request, [0]):
                table.grant(request, [0])

    def quit(self):
        self.tables = self.tables[1:]

    def resume_in_another_copy(self):
        if path := games.latest_unfinished(called(self.name))[0]:
            record, autosave = games.continue_game(path)
            if not record.game.over:
                self.sit_down(record, autosave)

    def resign(self):
        if path := games.waiting_rated_game(self.name):
            table = self.sit_down(*games.continue_game(path))
            assert self.waits(table.record.game_id)
            table.grant("resign", [0])
            assert self.escaped[table.record.game_id] is False

    def review_and_export_into_the_history(self):
        """A hint, a replay and --from open a file in this same way."""
        for path in self.some_file():
            if self.waits(read_record(path).game_id):
                with pytest.raises(Refusal, match="unfinished rated game"):
                    games.open_for_review(path)
            else:
                record = games.open_for_review(path)
                games.export_game(record, games.games_folder(record.game.over))
                self.sit_down(dealing.play_on(record, 0))

    def delete(self):
        for path in self.some_file():
            with suppress(Refusal):
                games.delete_game(path)

    def switch_person(self):
        self.name = self.rng.choice(NAMES)
        self.tables = []

    def check(self):
        expected = defaultdict(list)
        for game, escaped in self.escaped.items():
            if game in self.rated:
                expected[self.rated[game]].append(escaped)
        counted = results_by_person(finished_games()[0])
        assert {name: [each.escaped for each in own] for name, own in counted.items()} == expected


DEEDS = {
    Evening.start_rated: 4,
    Evening.start_practice: 1,
    Evening.play: 6,
    Evening.play_again: 2,
    Evening.ask_for_help: 2,
    Evening.undo_the_ending_or_repeat_the_deal: 1,
    Evening.quit: 1,
    Evening.resume_in_another_copy: 3,
    Evening.resign: 1,
    Evening.review_and_export_into_the_history: 2,
    Evening.delete: 1,
    Evening.switch_person: 1,
}


@pytest.mark.parametrize("seed", range(15))
def test_every_rated_game_counts_exactly_once_and_no_other_counts(seed, monkeypatch):
    rng = Random(seed)
    monkeypatch.setattr(dealing, "SystemRandom", lambda: rng)
    evening = Evening(rng)
    for deed in rng.choices(list(DEEDS), list(DEEDS.values()), k=50):
        deed(evening)
        evening.check()
    for name in NAMES:  # Every rated game that has not ended is still there to be resigned.
        evening.name = name
        while games.waiting_rated_game(name):
            evening.resign()
    evening.check()
    assert evening.rated and evening.rated.keys() <= evening.escaped.keys()
