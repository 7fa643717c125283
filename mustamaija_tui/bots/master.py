"""Counts cards, tries its likeliest moves in many possible deals, and solves long endings."""

from mustamaija_tui.bots.core import Effort
from mustamaija_tui.bots.search import Searcher

master = Searcher(Effort(moves=4, playouts=800, turns=4, solver_work=500_000))
