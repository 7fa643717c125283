"""Draws the pictures that are in art.txt: faces, court cards and headline letters.

A picture is rows of letters. Each letter gives the colour of one dot, and a screen line holds two
rows of dots.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from textual.geometry import Size

from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import blend

PORTRAIT = Size(8, 4)

# An eye is one dot, too small to show a feeling, so a mood writes a sign in each eye's cell.
_EYES = {"blink": "━━", "startled": "●●", "worried": "◢◣", "smug": "><", "happy": "^^", "sad": "┳┳"}
_EYE_AND_SKIN = (2, 3), (5, 4)  # The column of each eye, and of the dot that gives its background.

# Letters that stand for colours in art.txt.
_CLEAR = "."
_OWN_COLOUR = "c"
_EYE = "K"
_WHITE = "w"

_FADED_SHARE = 0.6  # How far each colour of a faded picture goes towards its background.
_VEIL_ABOVE_EYES = {1: 2, 2: 3}  # The lines of Maija's veil above the eyes, at each scale.


@cache
def pictures() -> Mapping[str, tuple[str, ...]]:
    """The rows of each picture, by its name."""
    found: dict[str, tuple[str, ...]] = {}
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    # A block of the file has several pictures side by side, each below its name.
    for block in text.split("\n\n"):
        lines = [line.split() for line in block.splitlines() if not line.startswith("#")]
        # `zip` turns the block's lines into its columns, and each column is one picture.
        for name, *rows in zip(*lines, strict=True):
            found[name] = tuple(rows)
    return found


@cache
def paints_by_letter() -> dict[str, str]:
    """The colour that each letter of a picture stands for."""
    # art.txt has the palette as two columns, which are read like any other pictures.
    letters = pictures()["paint"]
    colours = pictures()["colour"]
    return {letter: f"#{colour}" for letter, colour in zip(letters, colours, strict=True)}


def draw_picture(
    canvas: Canvas, x: int, y: int, name: str, own: str = "", fade_to: str = "", scale: int = 1
) -> None:
    """Draw the picture with this name.

    Dots marked c in art.txt get the colour `own`. If `fade_to` is a colour, every dot is blended
    towards it.
    """
    draw_dots(canvas, x, y, pictures()[name], own, fade_to, scale)


def draw_dots(
    canvas: Canvas,
    x: int,
    y: int,
    picture: Sequence[str],
    own: str = "",
    fade_to: str = "",
    scale: int = 1,
) -> None:
    """Like `draw_picture`, but the picture is given as its rows of letters."""
    paints = paints_by_letter() | {_CLEAR: "", _OWN_COLOUR: own}
    if fade_to:
        for letter, paint in paints.items():
            if paint:
                paints[letter] = blend(paint, fade_to, _FADED_SHARE)
    # Each dot is repeated `scale` times, both across and down.
    rows: list[list[str]] = []
    for letters in picture:
        row = [paints[letter] for letter in letters for _ in range(scale)]
        rows += [row] * scale
    canvas.pixels(x, y, rows)


def portrait_name(label: SeatLabel) -> str:
    """The name of the picture that is a player's face."""
    if label.animal:
        return label.animal
    if not label.human:
        return "program"
    number = label.seat if label.portrait is None else label.portrait
    return f"person-{number}"


def draw_portrait(
    canvas: Canvas, x: int, y: int, label: SeatLabel, mood: str = "", lines: int = PORTRAIT.height
) -> None:
    """Draw the top `lines` of a player's face, in their seat's colour."""
    face = pictures()[portrait_name(label)][: 2 * lines]
    draw_dots(canvas, x, y, face, canvas.colours.seats[label.seat])
    if mood:
        _draw_mood(canvas, x, y, face, mood)


def draw_veiled(canvas: Canvas, x: int, y: int, name: str, own: str, scale: int = 1) -> None:
    """Draw the face called `name` weeping under Maija's veil, as an evening's loser is shown.

    The veil's top left corner is at x, y. `own` is the player's colour.
    """
    face = pictures()[name]
    eye_row = next(index for index, row in enumerate(face) if _EYE in row)
    # All above the forehead is blanked, so that no ears or hat stick out of the veil.
    rows_to_blank = max(eye_row - 1, 0)
    cropped_face = [_CLEAR * PORTRAIT.width] * rows_to_blank + list(face[rows_to_blank:])
    # Faces have their eyes at different heights, so the face is moved to fit the veil.
    lines_above_eyes = eye_row * scale // 2
    face_y = y + _VEIL_ABOVE_EYES[scale] - lines_above_eyes
    draw_dots(canvas, x + 1, face_y, cropped_face, own, scale=scale)
    draw_picture(canvas, x, y, f"veil-{scale}")
    if scale == 1:  # The large veil has the tears in its own picture.
        _draw_mood(canvas, x + 1, face_y, face, "sad")


def _draw_mood(canvas: Canvas, x: int, y: int, face: tuple[str, ...], mood: str) -> None:
    """Draw a mood over a face: first the mood's picture, and then a sign on each eye.

    The mood's picture starts on the line that has the face's eyes.
    """
    eye_row = next(row for row in face if _EYE in row)
    eye_line = y + face.index(eye_row) // 2  # A line holds two rows of dots.
    draw_picture(canvas, x, eye_line, mood)
    paints = paints_by_letter()
    for sign, (eye_column, skin_column) in zip(_EYES[mood], _EYE_AND_SKIN, strict=True):
        background = _WHITE if mood == "startled" else eye_row[skin_column]
        canvas.write(x + eye_column, eye_line, sign, paints[_EYE], paints[background], "bold")


def lettering(text: str) -> list[str]:
    """The text in big capitals, as three lines. Empty if art.txt lacks one of the letters."""
    names = ["space" if letter == " " else letter for letter in text.upper()]
    if not all(name in pictures() for name in names):
        return []
    letters = [pictures()[name] for name in names]
    return ["".join(row).replace(_CLEAR, " ") for row in zip(*letters, strict=True)]
