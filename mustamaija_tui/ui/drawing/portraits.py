"""Small pictures in square dots. Each letter is a colour; `c` and `a` differ from seat to seat."""

from functools import lru_cache

from textual.geometry import Size

from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import Colours

PORTRAIT = Size(8, 4)

_PAINTS = {
    ".": "",
    "b": "#96633a",  # brown
    "d": "#5e3d22",  # dark brown
    "e": "#6cc04a",  # green
    "f": "#f3c9a0",  # face
    "g": "#a5abb1",  # grey
    "h": "#3d2a52",  # Maija's hair
    "k": "#17120f",  # black
    "o": "#ee8a3c",  # orange
    "p": "#f2a0a8",  # pink
    "r": "#c8502a",  # rust
    "s": "#626a73",  # slate
    "t": "#dcb57e",  # tan
    "v": "#7a4bb0",  # violet
    "w": "#f6f0e2",  # white
    "y": "#ffd24a",  # yellow
    "z": "#c9962b",  # dark gold
}

_HAIR = "dzrbgo"  # By seat, so that people do not all look alike.

# Every face is the same on both sides, so only its left half is here, row by row.
_FACES = {
    "Bunny": ".ww. .wp. .wp. .www wwkw wwww wwwp .www",
    "Squirrel": "r... rr.. .rrr rrkr rrrr rttd .ttw ..tt",
    "Hedgehog": ".d.d ddbd dbdb bdtt dtkt bttt .ttt ..tk",
    "Fox": "o... od.. oooo ooko wooo wwoo .wwk ..ww",
    "Badger": "ww.. gksw gssw wkkw wssw wwsw .www ..wk",
    "Lynx": "k... tt.. ttbt tttt tekt tttt wwwd w.ww",
    "Wolf": "s... sg.. sggs gykg gggg wggw .wwk ..ww",
    "Owl": "b... bbbb wwwb wykb wwwo bbbo btbt .btb",
    "Hamster": ".pp. .ttt ttkt tttt wwwp wwww wwww .ww.",
    "Bear": "bb.. bdbb .bbb bbkb bbbb bbtk bbtt .bbt",
    "Moose": "t.t. ttt. .tdd bddd .dkd ..bb ..bb ..kb",
    "Frog": ".ww. .wke eeee eeee ekee eekk .eee ..tt",
    "Mouse": "gg.. gpg. gggg .gkg .ggg sggg ..gg ...p",
    "Beaver": ".d.. .bbb bbkb bbbb bbtk bttt .bbw ...w",
    "Otter": ".... dddd .ddd ddkd dddd wttk .ttt ..tt",
    "person": "..aa .aaa .fff .fkf .fff ..ff .ccf cccc",
    "program": "...c ...s .ggg sgcg sggg .gks .ggg ..ss",
}
MAIJA_PICTURE = """
    ...y...y ...yy.yy ...yyyyy ...yryzv ..hhhhhh .hhhhhhh .hhhffff .hhfkkff
    .hhffwkf hhhfffff hhhpffff hhhffffr hhhhffff hhhh.fff hvvvvwww vvvvvvvy
    vvvvvvvv vvvvvvvv
"""
SUN_PICTURE = """
    .......y ..y....y ...y.... .....yyy ....yyyy ...yyyyy ...yykyy ...yykyy
    yy.yyyyy yy.ypyyy ...yykyy ...yyykk ....yyyy .....yyy ...y.... ..y....y
    .......y ........
"""
CUP_PICTURE = """
    ........ ...yyyyy yyywyyyy y..wyyyy y..wyyyy yy.wyyyy .yyyyyyy ...zyyyy
    ....zyyy ......zy .......y .......y ......zy ....zyyy ...ddddd ...ddyyy
    ...ddddd ........
"""


def draw_picture(canvas: Canvas, x: int, y: int, halves: str, own: str = "") -> None:
    paints = _PAINTS | {"c": own}
    canvas.pixels(x, y, [[paints[dot] for dot in half + half[::-1]] for half in halves.split()])


def draw_portrait(canvas: Canvas, x: int, y: int, label: SeatLabel, paper: str) -> None:
    canvas.stamp(x, y, _portrait(label, canvas.colours, paper))


@lru_cache(16)
def _portrait(label: SeatLabel, colours: Colours, paper: str) -> Canvas:
    canvas = Canvas(PORTRAIT, colours, paper)
    face = _FACES[label.animal or ("person" if label.human else "program")]
    draw_picture(canvas, 0, 0, face.replace("a", _HAIR[label.seat]), colours.seats[label.seat])
    return canvas
