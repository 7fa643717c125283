"""Measuring a player's style."""

from dataclasses import dataclass

from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.view import View


@dataclass(slots=True)
class Conduct:
    """How one player went about one game, while there were cards to draw.

    A run is of challenges taken whole though something could be beaten. Only beating ends it.
    """

    largest_hand: int
    run: int = 0
    longest_run: int = 0
    leads: int = 0
    passes: int = 0

    def note(self, view: View, move: Move) -> None:
        if not view.left_to_draw:
            return
        if isinstance(move, Lead):
            self.leads += 1
            self.passes += not move.cards
            return
        held = len(view.hand) + len(view.table) - 2 * len(move.pairs)
        self.largest_hand = max(self.largest_hand, held)
        if move.pairs:
            self.run = 0
        elif cheapest_defence(view.table, view.hand, view.trump).pairs:
            self.run += 1
            self.longest_run = max(self.longest_run, self.run)
