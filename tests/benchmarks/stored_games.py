"""A History of many games, for the benchmarks."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.record_file import record_bytes
from tests.positions import random_game

FIRST_GAME = datetime(2024, 1, 1, tzinfo=UTC)
DIFFERENT_GAMES = 48


def fill_history(folder, count):
    """Put `count` finished games, an hour apart, in the `MUSTAMAIJA_HOME` called `folder`."""
    finished = Path(folder, "games", "finished")
    finished.mkdir(parents=True, exist_ok=True)
    records = [_record(number) for number in range(min(count, DIFFERENT_GAMES))]
    for number in range(count):
        started = FIRST_GAME + timedelta(hours=number)
        record = replace(
            records[number % DIFFERENT_GAMES], started=started, game_id=f"{number:016x}"
        )
        name = f"{started:%Y%m%d-%H%M%S-%f}-{record.game_id}.json"
        (finished / name).write_bytes(record_bytes(record))


def _record(number):
    seats = 4 if number % 3 == 0 else 2
    players = [Player("Player"), *[Player("", LEVELS[number % 4])] * (seats - 1)]
    game = random_game(number, seats)
    aided = number % 7 == 0
    return Record(game, with_default_names(players), undo_used=aided, rated=not aided)
