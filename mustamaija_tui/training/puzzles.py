"""Mine the puzzles from self-play: `python -m mustamaija_tui.training.puzzles`."""

import json
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any, NamedTuple

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.endings import OpenEnding, OutOfWork, Solver
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import mask_of, play_of
from mustamaija_tui.coach.puzzles import MOST_WORK, PUZZLES, Puzzle
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.engine.state import State

PER_GRADE = 24
HAND_SIZES = range(2, 8)


class Difficulty(NamedTuple):
    """What an ending must be like to be a puzzle of one grade."""

    moves_to_win: range
    cards: range  # In both hands together.
    fewest_choices: int  # Of a first move.


GRADES = {
    1: Difficulty(range(2, 3), cards=range(5, 9), fewest_choices=4),
    2: Difficulty(range(3, 6), cards=range(6, 11), fewest_choices=5),
    3: Difficulty(range(6, 12), cards=range(8, 13), fewest_choices=6),
}


Entry = dict[str, Any]  # The arguments of `Puzzle.of`.


def mine(per_grade: int) -> list[Entry]:
    """Find `per_grade` puzzles of each grade, and return them with the easiest first.

    Each game gives at most one puzzle, so that no puzzle is just a later position of another.
    """
    found: list[Entry] = []
    wanted = dict.fromkeys(GRADES, per_grade)
    games = _self_play()
    while any(wanted.values()):
        for state in next(games):
            entry = _as_puzzle(state)
            if entry and wanted[entry["grade"]]:
                wanted[entry["grade"]] -= 1
                found.append(entry)
                print(f"still wanted, by grade: {wanted}", flush=True)
                break
    return sorted(found, key=_grade_and_size)


def _grade_and_size(entry: Entry) -> tuple[int, int]:
    cards = entry["hand"].split() + entry["defender"].split()
    return entry["grade"], len(cards)


def _self_play() -> Iterator[list[State]]:
    """Play games for ever. For each, yield its positions that are small endings.

    The players are beginners, because better players seldom end with two small hands.
    """
    arena = Arena(("beginner", "beginner"), PRESETS["traditional"], seed=0)
    for number in count():
        played = arena.play(number, [level("beginner")] * 2)
        game = arena.deal(number).play_all(played.moves)
        yield [step.state for step in game.steps if _is_small_ending(step.state)]


def _is_small_ending(state: State) -> bool:
    """Whether someone is about to lead, the pile is gone, and both hands are small."""
    if state.phase != "lead" or state.stock or state.turned:
        return False
    return all(len(hand) in HAND_SIZES for hand in state.hands)


def _as_puzzle(state: State) -> Entry | None:
    """The position as a puzzle, or None if it does not make one.

    Exactly one first move must win, and it must not be the one that the casual level would play.
    The position must also fit one of the `GRADES`.
    """
    assert state.to_move is not None
    hand = state.hands[state.to_move]
    defender = state.hands[1 - state.to_move]
    ending = OpenEnding(mask_of(hand), mask_of(defender), table=0, heros_turn=True)
    solver = Solver(state.rules, state.trump, MOST_WORK)
    try:
        casual_move = level("casual")(state.view(state.to_move), Random(0))
        first_moves = solver.plays(ending)
        if solver.wins(ending.after(play_of(casual_move))):
            return None
        winning_moves = [play for play in first_moves if solver.wins(ending.after(play))]
        if len(winning_moves) != 1:
            return None
        moves_to_win = solver.moves_to_win(ending)
    except OutOfWork:
        return None
    grade = _grade_of(moves_to_win, cards=len(hand + defender), choices=len(first_moves))
    if grade is None:
        return None
    position = {
        "trump": state.trump,
        "hand": " ".join(map(str, hand)),
        "defender": " ".join(map(str, defender)),
    }
    # The theme comes from the solution, so the puzzle is first built with a dummy theme.
    puzzle = Puzzle.of(grade, "other", **position)
    solution = puzzle.solution(puzzle.view)
    if not solution:
        return None
    return {"grade": grade, "theme": solution.theme.id, **position}


def _grade_of(moves_to_win: int | None, cards: int, choices: int) -> int | None:
    """The first of the `GRADES` that an ending fits, or None. `choices` counts its first moves."""
    for grade, difficulty in GRADES.items():
        if (
            moves_to_win in difficulty.moves_to_win
            and cards in difficulty.cards
            and choices >= difficulty.fewest_choices
        ):
            return grade
    return None


if __name__ == "__main__":
    lines = ",\n".join(json.dumps(entry) for entry in mine(PER_GRADE))
    PUZZLES.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
