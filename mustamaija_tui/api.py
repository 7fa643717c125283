"""The Python API for bot writers. These names keep working from release to release."""

from mustamaija_tui.bots.levels import LEVELS, Bot, level
from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Suit, beats
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Answer, Lead, Move, Turn
from mustamaija_tui.engine.notation import parse_card, parse_move
from mustamaija_tui.engine.rules import PRESETS, Rules
from mustamaija_tui.engine.view import View

__all__ = [
    "DECK",
    "LEVELS",
    "MAIJA",
    "PRESETS",
    "Answer",
    "BadNotation",
    "Bot",
    "Card",
    "Game",
    "IllegalMove",
    "Lead",
    "Move",
    "Rules",
    "Suit",
    "Turn",
    "View",
    "beats",
    "cheapest_defence",
    "check_move",
    "level",
    "parse_card",
    "parse_move",
]
