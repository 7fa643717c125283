"""Puzzles from the clear mistakes in the player's own games."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from mustamaija_tui.coach.lessons import THEMES
from mustamaija_tui.coach.progress import LONGEST_STUDIED, study
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.storage.outcome import Outcome
from mustamaija_tui.storage.outcome_cache import OutcomeCache
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal

GAMES_SEARCHED = 30


def own_puzzles() -> list[Puzzle]:
    """From the latest games that have been studied, newest first. Blocks, and raises `Refusal`."""
    found: list[Puzzle] = []
    for game in _latest_games():
        mistakes = [m for it in game.studies for m in zip(it.moves, it.mistakes, strict=False)]
        if mistakes:
            with suppress(Refusal):  # The file has been moved or changed since it was listed.
                record = read_record(Path(game.path))
                found += (Puzzle.of_mistake(record, n, THEMES[theme]) for n, theme in mistakes)
    return list({puzzle.id: puzzle for puzzle in found}.values())


def study_another() -> bool:
    """Study the newest game that is still waiting, if there is one. Blocks; raises `Refusal`."""
    waiting = (it for it in _latest_games() if not it.studies and it.moves <= LONGEST_STUDIED)
    if game := next(waiting, None):
        study(game)
    return game is not None


def _latest_games() -> list[Outcome]:
    with OutcomeCache() as cache:
        games = (game for game in cache.newest_first() if game.people and game.loser is not None)
        return list(islice(games, GAMES_SEARCHED))
