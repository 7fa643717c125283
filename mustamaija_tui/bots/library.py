"""The C library in native/, as ctypes sees it. The headers there describe every name.

The library keeps no state between calls, and ctypes releases the GIL during each.
"""

import sys
from array import array
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_int,
    c_int64,
    c_uint8,
    c_uint64,
    c_void_p,
)
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("native") / ("core.dll" if sys.platform == "win32" else "core.so")
NETWORKS_FILE = Path(__file__).with_name("networks.bin")
MOST_SEATS, DECK_SIZE = 6, 52
CERTAIN = 65535  # A chance of 1.0.
WON, UNSOLVED = 1, -1
ANYBODY, EQUALS, THUMBS = range(3)  # What a player takes its rivals to be.
ANY_NUMBER = 31  # Of moves to a win.


class Move(Structure):
    _fields_ = [("cards", c_uint64), ("beaten", c_uint64)]


class Rules(Structure):
    _fields_ = [(name, c_int) for name in ("hand_size", "passing", "lead_limit", "most_led")]


class Position(Structure):
    _fields_ = [
        ("hands", c_uint64 * MOST_SEATS),
        *((name, c_uint64) for name in ("shown", "live", "table")),
        ("stock", POINTER(c_uint8)),
        *((name, c_int) for name in ("left", "seats", "playing", "to_move", "trump")),
        ("rules", Rules),
    ]


class Knowledge(Structure):
    _fields_ = [
        ("seen", Position),
        *((name, c_uint64) for name in ("hidden", "turned")),
        *((name, c_int) for name in ("draw_turned", "stock_size")),
        ("sizes", c_int * MOST_SEATS),
        ("history", POINTER(Move)),
        *((name, c_int) for name in ("moves", "first_leader")),
    ]


class MoveList(Structure):
    _fields_ = [("moves", Move * 64), ("count", c_int)]


class Player(Structure):
    _fields_ = [("networks", c_char_p), ("ordinary", c_int), ("rivals", c_int)]


class Tally(Structure):
    _fields_ = [("sum", c_int64), ("squares", c_int64)]


class Solver(Structure):
    _fields_ = [
        ("player", POINTER(Player)),
        ("memory", POINTER(c_uint64)),
        ("slots", c_uint64),
        ("work_left", c_int64),
        *((name, c_int) for name in ("hero", "depth")),
    ]


Visitor = CFUNCTYPE(c_bool, c_void_p, Move)

_POSITION, _PLAYER, _KNOWLEDGE, _LIST = map(POINTER, (Position, Player, Knowledge, MoveList))
# The type of each function's result, and then those of its arguments.
_SIGNATURES = {
    "deal_world": (Position, [_KNOWLEDGE, POINTER(c_uint8), POINTER(c_uint64)]),
    "play": (None, [_POSITION, Move]),
    "casual_move": (Move, [_POSITION]),
    "visit_moves": (c_bool, [_POSITION, Visitor, c_void_p]),
    "list_choices": (None, [_PLAYER, _POSITION, c_bool, _LIST]),
    "judge_move": (c_int, [_PLAYER, _POSITION, Move]),
    "play_out": (None, [_PLAYER, _KNOWLEDGE, _LIST, c_int, c_int, c_uint64, POINTER(Tally)]),
    "read_rivals": (c_int, [_PLAYER, _KNOWLEDGE, c_uint64]),
    "solve": (c_int, [POINTER(Solver), _POSITION, c_int, c_int, POINTER(Move)]),
}


@cache
def library() -> CDLL:
    loaded = CDLL(str(FILE))
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded


@cache
def networks() -> bytes:
    """The weights, in this machine's byte order."""
    numbers = array("h", NETWORKS_FILE.read_bytes())
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
