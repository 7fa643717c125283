"""One seat's chance through the game, over a timeline with that seat's faults."""

from textual.geometry import Region

from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.table.review import Review
from mustamaija_tui.text.language import _, percent
from mustamaija_tui.text.players import SEAT_SIGNS
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import width_of
from mustamaija_tui.ui.screens.analysis.move_list import grade_colours
from mustamaija_tui.ui.screens.analysis.panels import short
from mustamaija_tui.ui.widgets.charts import Chart, Series


class ChanceChart(Chart):
    """A click's spot stands for the screen's action `jump`."""

    def __init__(self, review: Review, id: str) -> None:
        super().__init__(Series(), id)
        self._review = review
        self._faults: list[tuple[int, Grade]] = []

    def catch_up(self) -> None:
        """Call this when the analysis has gone on, or the subject has changed."""
        review = self._review
        faults = sorted(review.faults().items(), key=lambda fault: fault[1].cost)
        self._faults = [(move, judged.grade) for move, judged in faults]
        chances = [review.analysis.chance(review.subject, n) for n in range(review.length + 1)]
        self.show(Series(chances, guides={0.5: f" {percent(0.5)}"}))

    def paint(self, canvas: Canvas) -> None:
        review, colours = self._review, canvas.colours
        name, own_ink = short(review.names[review.subject]), colours.seats[review.subject]
        area = self.paint_guides(canvas, range(1, canvas.height - 1))
        title = _("{name}: chance of escaping Maija", name=name)
        title = title if width_of(title) < canvas.width - 2 else _("{name}: chance", name=name)
        canvas.write(1, 0, f"{SEAT_SIGNS[review.subject]} {title}", own_ink)
        last, length = max(area.width - 2, 1), max(review.length, 1)
        knob, line = round(review.move * last / length), area.bottom
        # Where several faults share a column, the costliest comes last and stays.
        marks = {round(move * last / length): (move, grade) for move, grade in self._faults}
        for x in range(last + 1) if self.series.values else ():
            ink = colours.accent if x == knob else own_ink
            self.paint_column(canvas, area, x, self.value_at(x / last), ink)
            move = marks[x][0] if x in marks else round(x * length / last)
            canvas.spot(Region(area.x + x, 0, 1, canvas.height), f"jump({move})")
        canvas.write(area.x, line, "─" * (last + 1), colours.line)
        canvas.write(area.x, line, "━" * knob + "●", colours.accent)
        for x, (_move, grade) in sorted(marks.items()):
            sign = "●" if x == knob else grade.sign
            canvas.write(area.x + x, line, sign, *grade_colours(grade, colours), "bold")
