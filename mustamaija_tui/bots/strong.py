"""Counts cards and trusts its judgement, looking ahead only a little."""

from mustamaija_tui.bots.core import Effort
from mustamaija_tui.bots.search import Searcher

strong = Searcher(Effort(moves=2, playouts=32, turns=2, solver_work=5_000, playout_solver_work=0))
