"""Plays by the network, tries its moves out in sampled deals, and solves long endings."""

from mustamaija_tui.bots.core import Effort
from mustamaija_tui.bots.search import Searcher

master = Searcher(
    Effort(moves=4, playouts=800, turns=4, solver_work=500_000),
    late=Effort(moves=8, playouts=100, turns=40, solver_work=500_000),
)
