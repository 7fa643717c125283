"""Counts cards, plays its likeliest moves out by rules of thumb, and solves short endings."""

from mustamaija_tui.bots.core import Effort
from mustamaija_tui.bots.search import Searcher

strong = Searcher(Effort(moves=4, playouts=600, turns=0, solver_work=20_000))
