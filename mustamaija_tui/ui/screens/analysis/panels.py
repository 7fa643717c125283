"""What stands round the table: the moves, the accuracies, the buttons that step and the chart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import OptionList

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.engine.events import Answered, Challenged, Event
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import _, percent
from mustamaija_tui.text.players import SEAT_SIGNS, SeatLabel, seat_labels
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of
from mustamaija_tui.ui.drawing.colours import Colours, colours_named
from mustamaija_tui.ui.widgets.charts import Chart, Series
from mustamaija_tui.ui.widgets.controls import LazyRow
from mustamaija_tui.ui.widgets.frame import clickable

_CONTEXT = 2  # Rows kept in sight on both sides of the move on show.
_FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
_COUNT_WIDTH = 4


def _grade_colours(grade: Grade, colours: Colours) -> tuple[str, str]:
    """Ink and paper for the sign of a fault."""
    if grade is Grade.BLUNDER:
        return colours.face, colours.red
    return colours.panel, colours.seats[1 if grade is Grade.MISTAKE else 2]


def _grade_badge(grade: Grade, colours: Colours) -> Content:
    return Content.styled(
        f" {grade.sign} ", "bold {} on {}".format(*_grade_colours(grade, colours))
    )


class MoveList(OptionList, can_focus=False):
    """Row n is move n, and row 0 the deal. A row is put into words when it comes into sight."""

    def __init__(self, review: Review) -> None:
        super().__init__(*map(self._row, range(review.length + 1)))
        self._review = review

    def reword(self) -> None:
        """Replacing one prompt has the list render them all again."""
        self.replace_option_prompt_at_index(0, self._row(0))

    def point_at(self, move: int) -> None:
        self.highlighted = move
        margin = min(_CONTEXT, (self.size.height - 1) // 2)
        top = min(max(self.scroll_y, move + margin + 1 - self.size.height), move - margin)
        self.scroll_to(y=top, animate=False, immediate=True)

    def _row(self, number: int) -> LazyRow:
        return LazyRow(partial(self._words, number))

    def _words(self, number: int, width: int) -> Content:
        review, colours = self._review, colours_named(self.app.theme)
        start = f" {number or '':>{len(str(review.length))}} "
        if not number:
            return Content.assemble(("   ", f"on {colours.panel}"), start, _("The deal"))
        steps, judged = review.record.game.steps, review.judgement(number)
        seat, event = steps[number - 1].turn.seat, steps[number - 1].events[0]
        # The sign keeps its own paper, since its colour would be lost in the highlighted row.
        who = Content.styled(f" {SEAT_SIGNS[seat]} ", f"{colours.seats[seat]} on {colours.panel}")
        grade = Content()
        if judged and not judged.grade.approved:
            grade = _grade_badge(judged.grade, colours)
        elif judged and judged.grade is Grade.BEST and not judged.forced:
            grade = Content(" ✓")
        room = width - len(start) - 7
        return Content.assemble(
            who, start, _told(event, room, colours).truncate(room, pad=True), grade
        )


def _told(event: Event, room: int, colours: Colours) -> Content:
    """With the cards that were led or taken if they fit, and otherwise their number."""
    if isinstance(event, Challenged):
        words, cards = _("led {n}"), event.cards
    elif isinstance(event, Answered) and event.taken:
        words, cards = _("took {n}"), event.taken
    else:
        return Content(_("beat all") if isinstance(event, Answered) else _("passed"))
    before, _field, after = words.partition("{n}")
    chips = Content(" ").join(
        Content.styled(card_sign(card), "bold {} on {}".format(*colours.of_card(card)))
        for card in cards
    )
    whole = Content.assemble(before, chips, after)
    return whole if whole.cell_length <= room else Content(words.format(n=len(cards)))


def short(name: str) -> str:
    """A name that leaves room for the words beside it."""
    return fitted_name(name, 12)


class Accuracies(Widget):
    """A line for each player with their faults counted or, short of height, the subject alone."""

    auto_links = False

    def __init__(self, review: Review) -> None:
        super().__init__(classes=f"seats-{len(review.record.players)}")
        self._review = review

    def render(self) -> Content:
        labels, (width, height) = seat_labels(self._review.record.players), self.size
        if height > len(labels):
            return Content("\n").join(self._table(labels, width))
        label, title = labels[self._review.subject], f"{_('Accuracy')} "
        name = fitted_name(label.name, width - width_of(title + percent(1)) - 3)
        return Content.assemble((title, "bold $accent"), self._player(label, f"{name} "))

    def _table(self, labels: Sequence[SeatLabel], width: int) -> Iterator[Content]:
        room, colours = width - len(_FAULTS) * _COUNT_WIDTH, colours_named(self.app.theme)
        title = Content.styled(_("Accuracy").rjust(room), "bold $accent")
        yield Content(" ").join([title, *(_grade_badge(each, colours) for each in _FAULTS)])
        for label in labels:
            score = self._score(label.seat)
            name = fitted_name(label.name, room - len(score) - 3)
            gap = " " * (room - width_of(name) - len(score) - 2)
            yield self._player(label, name + gap) + self._faults(label.seat)

    def _player(self, label: SeatLabel, name: str) -> Content:
        ink = colours_named(self.app.theme).seats[label.seat]
        style = f"{ink} bold" if label.seat == self._review.subject else ink
        line = Content.assemble((f"{label.sign} {name}", style), (self._score(label.seat), "bold"))
        return clickable(line, f"screen.view_as({label.seat})")

    def _score(self, seat: int) -> str:
        score = self._review.analysis.accuracy(seat) if seat in self._review.judged_seats else None
        return "–" if score is None else percent(score / 100)

    def _faults(self, seat: int) -> str:
        review = self._review
        judged = review.analysis.judgements(seat) if seat in review.judged_seats else []
        counts = Counter(each.grade for each in judged)
        return "".join(f"{counts[grade] or '·':>{_COUNT_WIDTH - 1}} " for grade in _FAULTS)


class Stepper(Widget):
    auto_links = False

    playing = reactive(False)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review

    def render(self) -> Content:
        play, pause = _("Play"), _("Pause")
        signs = {
            "first": "|◂",
            "earlier": "←",
            "autoplay": (pause if self.playing else play).center(max(len(play), len(pause))),
            "later": "→",
            "last": "▸|",
        }
        buttons = Content("").join(
            clickable(Content.styled(f" {sign} ", "bold $accent"), f"screen.{action}")
            for action, sign in signs.items()
        )
        room, move = self.size.width - buttons.cell_length - 1, self._review.move
        count = f"{move}/{self._review.length}"
        return buttons + (count if len(count) <= room else str(move)).rjust(room)


class ChanceChart(Chart):
    """One seat's chance, over a timeline of its faults. A click's spot is the screen's `jump`."""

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
        title = title if width_of(title) < canvas.width - 2 else _("Chance of escaping")
        canvas.write(1, 0, f"{SEAT_SIGNS[review.subject]} {title}", own_ink)
        last, length = max(area.width - 2, 1), max(review.length, 1)
        knob, line = round(review.move * last / length), area.bottom
        # Where several faults share a column, the costliest comes last and stays.
        marks = {round(move * last / length): (move, grade) for move, grade in self._faults}
        for x in range(last + 1) if self.series.values else ():
            ink = colours.accent if x == knob else own_ink
            self.paint_column(canvas, area, x, self.value_at(x / last), ink)
            move = marks[x][0] if x in marks else round(x * length / last)
            canvas.spot(Region(area.x + x, 0, 1, canvas.height), f"screen.jump({move})")
        canvas.write(area.x, line, "─" * (last + 1), colours.line)
        canvas.write(area.x, line, "━" * knob + "●", colours.accent)
        for x, (_move, grade) in sorted(marks.items()):
            sign = "●" if x == knob else grade.sign
            canvas.write(area.x + x, line, sign, *_grade_colours(grade, colours), "bold")
