"""Plays by the network, with playouts at tables of three or more, and solves long endings."""

from mustamaija_tui.bots.core import Effort
from mustamaija_tui.bots.search import Searcher

master = Searcher(Effort(moves=4, playouts=800, turns=4, solver_work=500_000))
