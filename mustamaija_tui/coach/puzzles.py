"""Endings in which seat 0 is to lead and can win by force."""

import json
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.masks import mask_of, move_of
from mustamaija_tui.bots.python.solver import Ending, Solver
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.notation import parse_cards, parse_suit
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.engine.view import View

PUZZLES = Path(__file__).with_name("puzzles.json")


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`id` spells out the position, so that progress outlives any change to the collection."""

    id: str
    grade: int
    game: Game

    @staticmethod
    def of(grade: int, trump: str, hand: str, defender: str) -> "Puzzle":
        start = Start((parse_cards(hand), parse_cards(defender)), (), None, parse_suit(trump), 0)
        name = "-".join([trump, hand, defender]).replace(" ", "")
        return Puzzle(name, grade, Game(PRESETS["traditional"], start))


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The easiest first."""
    return tuple(Puzzle.of(**entry) for entry in json.loads(PUZZLES.read_text(encoding="utf-8")))


def still_winning(game: Game) -> bool:
    """Whether seat 0 wins by force, or has won."""
    state = game.state
    hero, rival = map(mask_of, state.hands)
    ending = Ending(hero, rival, mask_of(state.table), state.to_move == 0)
    return Solver(game.rules, state.trump).wins(ending)


def perfect_defence(view: View, rng: Random) -> Move:
    """A `Bot` for open endings: it wins if it can, and otherwise holds out the longest."""
    assert view.trump
    knowledge = knowledge_of(view)
    own = mask_of(view.hand)
    other = knowledge.hidden | sum(map(mask_of, view.known)) & ~own
    solver = Solver(view.rules, view.trump)
    ending = Ending(other, own, knowledge.table, heros_turn=False)
    plays = list(solver.plays(ending))
    if escape := next((play for play in plays if not solver.wins(ending.after(play))), None):
        return move_of(escape, view)
    for moves in count():
        lasting = [play for play in plays if not solver.wins(ending.after(play), moves)]
        if not lasting:
            break
        plays = lasting
    return move_of(plays[0], view)
