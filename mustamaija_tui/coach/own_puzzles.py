"""Puzzles from the player's own games: endings that were won, and thrown away."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from mustamaija_tui.bots.endings import OutOfWork
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.coach.endings import ending_of, other_hand, solver_for
from mustamaija_tui.coach.puzzles import MOST_WORK, OWN, Puzzle
from mustamaija_tui.engine.cards import joined
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.outcome_cache import OutcomeCache
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.errors import Refusal

LOSSES_SEARCHED = 30
MOVES_SEARCHED = 30  # Of a game's last.


def own_puzzles() -> list[Puzzle]:
    """At most one from each of the latest lost games, newest first. Blocks; raises `Refusal`."""
    with OutcomeCache() as cache:
        losses = (game for game in cache.newest_first() if game.loser in game.people)
        paths = [Path(game.path) for game in islice(losses, LOSSES_SEARCHED)]
    found: dict[str, Puzzle] = {}
    for path in paths:
        with suppress(Refusal):  # Moved or changed since it was listed.
            if puzzle := thrown_away(read_record(path).game):
                found.setdefault(puzzle.id, puzzle)
    return list(found.values())


def thrown_away(game: Game) -> Puzzle | None:
    """The loser's last forced win, if it is small enough for the defence to play at once."""
    loser = game.state.loser
    for index in reversed(range(len(game.steps))[-MOVES_SEARCHED:]):
        turn = game.steps[index].turn
        if turn.seat != loser:
            continue
        view = game.after(index).view(loser)
        if not is_open_ending(view):
            break
        puzzle = _as_puzzle(view)
        try:
            if _throws_away(puzzle.game.view(0), turn.move):
                return puzzle
        except OutOfWork:
            break
    return None


def _as_puzzle(view: View) -> Puzzle:
    assert view.trump
    hands = view.hand, joined(other_hand(view), view.table)
    rules = replace(view.rules, passing=False, trump_shown="deal")
    game = Game(rules, Start(hands, (), None, view.trump, leader=int(bool(view.table))))
    return Puzzle(OWN, game.play(Lead(view.table)) if view.table else game)


def _throws_away(view: View, move: Move) -> bool:
    solver, ending = solver_for(view, MOST_WORK), ending_of(view)
    return not solver.wins(ending.after(play_of(move))) and solver.moves_to_win(ending) is not None
