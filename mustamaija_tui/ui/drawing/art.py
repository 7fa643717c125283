"""Draws the pictures that are in art.txt: faces, court cards and headline letters."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from textual.color import Color
from textual.geometry import Size

from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.drawing.canvas import Canvas

PORTRAIT = Size(8, 4)

# An eye is one dot, too small to show a feeling, so a mood writes a sign in each eye's cell.
_EYES = {"blink": "━━", "startled": "●●", "worried": "◢◣", "smug": "><", "happy": "^^", "sad": "┳┳"}
_EYE_AND_SKIN = (2, 3), (5, 4)  # The column of each eye, and of the dot that gives its background.


@cache
def pictures() -> Mapping[str, tuple[str, ...]]:
    """The rows of each picture, by its name."""
    found: dict[str, tuple[str, ...]] = {}
    for block in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("\n\n"):
        lines = (line.split() for line in block.splitlines() if not line.startswith("#"))
        found |= {column[0]: column[1:] for column in zip(*lines, strict=True)}
    return found


@cache
def _paints() -> dict[str, str]:
    letters, colours = pictures()["paint"], pictures()["colour"]
    return {letter: f"#{colour}" for letter, colour in zip(letters, colours, strict=True)}


def draw_picture(
    canvas: Canvas, x: int, y: int, name: str, own: str = "", veil: str = "", scale: int = 1
) -> None:
    """`own` is the colour of the letter c. A `veil` of some colour makes the picture paler."""
    paints = _paints() | {".": "", "c": own}
    if veil:
        paints = {dot: paint and blend(paint, veil, 0.6) for dot, paint in paints.items()}
    rows = ([paints[dot] for dot in row for _ in range(scale)] for row in pictures()[name])
    canvas.pixels(x, y, [row for row in rows for _ in range(scale)])


def portrait_name(label: SeatLabel) -> str:
    return label.animal or (f"person-{label.seat}" if label.human else "program")


def draw_portrait(canvas: Canvas, x: int, y: int, label: SeatLabel, mood: str = "") -> None:
    name = portrait_name(label)
    draw_picture(canvas, x, y, name, canvas.colours.seats[label.seat])
    if mood:
        row, dots = next((n, dots) for n, dots in enumerate(pictures()[name]) if "K" in dots)
        draw_picture(canvas, x, y + row // 2, mood)
        for sign, (eye, skin) in zip(_EYES[mood], _EYE_AND_SKIN, strict=True):
            paper = _paints()["w" if mood == "startled" else dots[skin]]
            canvas.write(x + eye, y + row // 2, sign, _paints()["K"], paper, "bold")


def lettering(text: str) -> list[str]:
    """The text in capitals three lines high, or nothing if one of its letters is not drawn."""
    names = ["space" if letter == " " else letter for letter in text.upper()]
    if not all(name in pictures() for name in names):
        return []
    rows = zip(*(pictures()[name] for name in names), strict=True)
    return ["".join(row).replace(".", " ") for row in rows]


@cache
def blend(ink: str, paper: str, share: float) -> str:
    return Color.parse(ink).blend(Color.parse(paper), share).hex
