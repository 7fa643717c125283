"""Counts cards, tries its likeliest moves in many possible deals, and solves long endings."""

from mustamaija_tui.bots.core import Effort
from mustamaija_tui.bots.search import Searcher

master = Searcher(
    Effort(moves=6, playouts=600, turns=3, solver_work=500_000, playout_solver_work=0)
)
