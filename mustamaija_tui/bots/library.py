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
MOST_SEATS = 6
DECK_SIZE = 52
CERTAIN = 65535  # A chance of 1.0.
# What the solver answers, apart from 0 for a win that is not forced.
WON = 1
UNSOLVED = -1
ANYBODY, EQUALS, THUMBS = range(3)  # What a player takes its rivals to be.
ANY_NUMBER = 31  # Tells the solver that a win may take any number of moves.


class Move(Structure):
    _fields_ = [("cards", c_uint64), ("beaten", c_uint64)]


class Rules(Structure):
    _fields_ = [
        ("hand_size", c_int),
        ("passing", c_int),
        ("lead_limit", c_int),
        ("most_led", c_int),
    ]


class Position(Structure):
    _fields_ = [
        ("hands", c_uint64 * MOST_SEATS),
        ("shown", c_uint64),
        ("live", c_uint64),
        ("table", c_uint64),
        ("stock", POINTER(c_uint8)),
        ("left", c_int),
        ("seats", c_int),
        ("playing", c_int),
        ("to_move", c_int),
        ("trump", c_int),
        ("rules", Rules),
    ]


class Knowledge(Structure):
    _fields_ = [
        ("seen", Position),
        ("hidden", c_uint64),
        ("turned", c_uint64),
        ("draw_turned", c_int),
        ("stock_size", c_int),
        ("sizes", c_int * MOST_SEATS),
        ("history", POINTER(Move)),
        ("moves", c_int),
        ("first_leader", c_int),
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
        ("hero", c_int),
        ("depth", c_int),
    ]


Visitor = CFUNCTYPE(c_bool, c_void_p, Move)

_POSITION = POINTER(Position)
_PLAYER = POINTER(Player)
_KNOWLEDGE = POINTER(Knowledge)
_LIST = POINTER(MoveList)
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
    """The compiled library, with the types of its functions declared."""
    loaded = CDLL(str(FILE))
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype = result
        function.argtypes = arguments
    return loaded


@cache
def networks() -> bytes:
    """The weights of the networks, in this machine's byte order."""
    numbers = array("h", NETWORKS_FILE.read_bytes())  # The file has little-endian 16-bit integers.
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
