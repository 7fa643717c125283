"""How the analysis board's panels show a grade and a name."""

from textual.content import Content

from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.ui.drawing.cells import fitted_name
from mustamaija_tui.ui.drawing.colours import Colours

_NAME_WIDTH = 12
# The lesser faults borrow two of the theme's seat colours. These are their indexes.
_MISTAKE_COLOUR = 1
_INACCURACY_COLOUR = 2


def grade_colours(grade: Grade, colours: Colours) -> tuple[str, str]:
    """The text and background colours for the sign of an inaccuracy, a mistake or a blunder."""
    if grade is Grade.BLUNDER:
        return colours.face, colours.red
    if grade is Grade.MISTAKE:
        return colours.panel, colours.seats[_MISTAKE_COLOUR]
    return colours.panel, colours.seats[_INACCURACY_COLOUR]


def grade_badge(grade: Grade, colours: Colours) -> Content:
    ink, paper = grade_colours(grade, colours)
    return Content.styled(f" {grade.sign} ", f"bold {ink} on {paper}")


def short(name: str) -> str:
    """The name, cut short enough to leave room for other words on its line."""
    return fitted_name(name, _NAME_WIDTH)
