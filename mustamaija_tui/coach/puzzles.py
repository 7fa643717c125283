"""Endings in which seat 0 is to move and can win by force."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mustamaija_tui.coach.endings import other_hand, quickest_win, wins_by_force
from mustamaija_tui.coach.hints import winning_reason
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.notation import parse_cards, parse_suit
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.text.cards import Namer, card_list, card_sign, move_text, suit_name
from mustamaija_tui.text.language import N_, _

PUZZLES = Path(__file__).with_name("puzzles.json")
MOST_WORK = 6_000  # For the solver, so that the defence is quick in Python.
OWN = 0  # In place of a grade, for an ending from the player's own game.
_GRADES = {OWN: N_("your own"), 1: N_("easy"), 2: N_("medium"), 3: N_("hard")}


@dataclass(frozen=True, slots=True)
class Puzzle:
    grade: int
    game: Game

    @staticmethod
    def of(grade: int, trump: str, hand: str, defender: str) -> "Puzzle":
        start = Start((parse_cards(hand), parse_cards(defender)), (), None, parse_suit(trump), 0)
        return Puzzle(grade, Game(PRESETS["traditional"], start))

    @property
    def id(self) -> str:
        """It spells out the position, so that progress outlives any change to the collection."""
        state = self.game.state
        groups = ("".join(map(str, cards)) for cards in (*state.hands, state.table) if cards)
        return "-".join([state.trump, *groups])

    @property
    def record(self) -> Record:
        """Play it with `Computers(perfect_defence)`."""
        return Record(self.game, with_default_names([Player(""), Player("", "master")]))

    def grade_name(self) -> str:
        return _(_GRADES[self.grade])

    def size(self) -> str:
        own, other = map(len, self.game.state.hands)
        return _("{own} against {other}", own=own, other=other)


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The easiest first."""
    return tuple(Puzzle.of(**entry) for entry in json.loads(PUZZLES.read_text(encoding="utf-8")))


class Attempt:
    """The coach's side of one go at a puzzle. Every view is that of seat 0."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._shown = False

    def is_won(self, view: View) -> bool:
        return view.loser == 1

    def title(self, view: View) -> str:
        if not self.is_won(view):
            return _("You to move and win")
        return _("That is the solution") if self._shown else _("Solved!")

    def task(self, view: View, name: Namer = card_sign) -> str:
        if self.is_won(view) and self._shown:
            return _("It counts as solved when you win it without the solution.")
        if self.is_won(view):
            return _("You left your opponent with Maija.")
        return _(
            "Nothing is left to draw, so every card is known. Your opponent holds {cards}.",
            cards=card_list(other_hand(view), name) or "–",
        )

    def remark(self, view: View) -> str:
        """Empty while all is well."""
        return "" if wins_by_force(view) else _("The win has slipped away. Undo, or start over.")

    def hint(self, view: View) -> str:
        """A nudge that stops short of the move, on the player's turn."""
        move = quickest_win(view)
        if move is None:
            return self.remark(view)
        if isinstance(move, Lead):
            return _nudge_to_lead(view, move)
        if len(move.pairs) == len(view.table):
            return _("You need the lead now. Think which cards you can spare.")
        return _("You do not need the lead yet. Think which cards you want to hold.")

    def solution(self, view: View, name: Namer = card_sign) -> tuple[Move | None, str]:
        """The next move of the quickest win, and its words, on the player's turn."""
        move = quickest_win(view)
        if move is None:
            return None, self.remark(view)
        self._shown = True
        reason = winning_reason(view, move).words(name)
        return move, _("Solution: {move} ({reason}).", move=move_text(move, name), reason=reason)

    def note_result(self, view: View) -> None:
        """Call this as the game changes, to keep a win. Raises `Refusal`."""
        if self.is_won(view) and not self._shown:
            mark_solved(self.puzzle.id)


def _nudge_to_lead(view: View, lead: Lead) -> str:
    suit = lead.cards[0].suit
    if MAIJA in lead.cards:
        return _("This is the moment for Maija.")
    if len(lead.cards) < sum(card.suit == suit for card in view.hand):
        return _("Look at your {suit}, but do not lead them all.", suit=suit_name(suit))
    return _("Look at your {suit}.", suit=suit_name(suit))
