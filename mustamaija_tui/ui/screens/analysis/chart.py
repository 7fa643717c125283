"""The chart of one seat's "chance between equals": of not losing, if all were equally skilled."""

from textual.geometry import Region

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.text.language import _, percent
from mustamaija_tui.text.players import SEAT_SIGNS
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of
from mustamaija_tui.ui.screens.analysis.signs import grade_colours, short
from mustamaija_tui.ui.widgets.charts import Chart, Series


class ChanceChart(Chart):
    """A chart of one seat's chance, above a timeline that marks its faults.

    Clicking a column jumps to that move.
    """

    def __init__(self, review: Review, id: str) -> None:
        super().__init__(Series(), id)
        self._review = review
        self._faults: list[tuple[int, Grade]] = []

    def catch_up(self) -> None:
        """Take in the latest chances and faults, as the analysis goes on or the subject changes."""
        review = self._review
        faults = sorted(review.faults().items(), key=lambda fault: fault[1].cost)
        self._faults = [(move, judged.grade) for move, judged in faults]
        self.show(Series(review.chances(), guides={0.5: f" {percent(0.5)}"}))

    def paint(self, canvas: Canvas) -> None:
        """Draw the title, a column for each stretch of moves, and under them the timeline."""
        review = self._review
        colours = canvas.colours
        area = self.paint_guides(canvas, range(1, canvas.height - 1))
        self._paint_title(canvas)
        last_column = max(area.width - 2, 1)
        length = max(review.length, 1)
        knob = round(review.move * last_column / length)  # The column of the move on show.
        # The fault to mark in each column. `_faults` is sorted by cost, so if several fall in
        # the same column, the costliest overwrites the others.
        marks = {round(move * last_column / length): (move, grade) for move, grade in self._faults}
        if self.series.values:
            for x in range(last_column + 1):
                ink = colours.accent if x == knob else colours.seats[review.subject]
                self.paint_column(canvas, area, x, self.value_at(x / last_column), ink)
                move = marks[x][0] if x in marks else round(x * length / last_column)
                canvas.spot(Region(area.x + x, 0, 1, canvas.height), f"screen.jump({move})")
        canvas.write(area.x, area.bottom, "─" * (last_column + 1), colours.line)
        canvas.write(area.x, area.bottom, "━" * knob + "●", colours.accent)
        for x, (_move, grade) in sorted(marks.items()):
            sign = "●" if x == knob else grade.sign
            canvas.write(area.x + x, area.bottom, sign, *grade_colours(grade, colours), "bold")

    def _paint_title(self, canvas: Canvas) -> None:
        """Write the title on the top line. The player's name is left out if it does not fit."""
        seat = self._review.subject
        title = _("{name}: chance between equals", name=short(self._review.names[seat]))
        if width_of(title) >= canvas.width - 2:
            title = _("Chance between equals")
        canvas.write(1, 0, f"{SEAT_SIGNS[seat]} {title}", canvas.colours.seats[seat])
