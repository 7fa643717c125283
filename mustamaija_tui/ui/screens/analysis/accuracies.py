"""Each player's accuracy and faults."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.widget import Widget

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.text.language import _, percent
from mustamaija_tui.text.players import SeatLabel, seat_labels
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of
from mustamaija_tui.ui.drawing.colours import colours_named
from mustamaija_tui.ui.screens.analysis.signs import grade_badge
from mustamaija_tui.ui.widgets.frame import clickable

_FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
_COUNT_WIDTH = 4
_SIGN_WIDTH = 2  # The seat's sign, and the space between it and the name.
_GAP = 1  # The least space between a name and its score.


class Accuracies(Widget):
    """A table of each player's accuracy and number of faults.

    If the widget is too low for the table, it shows only the accuracy of the review's subject.
    """

    auto_links = False

    def __init__(self, review: Review) -> None:
        super().__init__(classes=f"seats-{len(review.record.players)}")
        self._review = review

    def render(self) -> Content:
        labels = seat_labels(self._review.record.players)
        width, height = self.size
        if height > len(labels):
            return Content("\n").join(self._table(labels, width))
        label = labels[self._review.subject]
        title = f"{_('Accuracy')} "
        widest_score = percent(1)
        room = width - width_of(title + widest_score) - _SIGN_WIDTH - _GAP
        name = fitted_name(label.name, room)
        return Content.assemble((title, "bold $accent"), self._player(label, f"{name} "))

    def _table(self, labels: Sequence[SeatLabel], width: int) -> Iterator[Content]:
        """The table's lines: a heading, and then each player's name, accuracy and faults."""
        room = width - len(_FAULTS) * _COUNT_WIDTH
        colours = colours_named(self.app.theme)
        title = Content.styled(_("Accuracy").rjust(room), "bold $accent")
        yield Content(" ").join([title, *(grade_badge(each, colours) for each in _FAULTS)])
        for label in labels:
            score = self._score(label.seat)
            name = fitted_name(label.name, room - len(score) - _SIGN_WIDTH - _GAP)
            gap = " " * (room - width_of(name) - len(score) - _SIGN_WIDTH)
            yield self._player(label, name + gap) + self._faults(label.seat)

    def _player(self, label: SeatLabel, name: str) -> Content:
        """The seat's sign, `name` and score. Clicking it shows the game from that seat."""
        ink = colours_named(self.app.theme).seats[label.seat]
        style = f"{ink} bold" if label.seat == self._review.subject else ink
        line = Content.assemble((f"{label.sign} {name}", style), (self._score(label.seat), "bold"))
        return clickable(line, f"screen.view_as({label.seat})")

    def _score(self, seat: int) -> str:
        """The seat's accuracy as a percentage, or a dash while it is unknown or hidden."""
        score = self._review.analysis.accuracy(seat) if seat in self._review.judged_seats else None
        return "–" if score is None else percent(score / 100)

    def _faults(self, seat: int) -> str:
        """The seat's count of each kind of fault, as columns. Zero is shown as a dot."""
        review = self._review
        judged = review.analysis.judgements(seat) if seat in review.judged_seats else []
        counts = Counter(each.grade for each in judged)
        return "".join(f"{counts[grade] or '·':>{_COUNT_WIDTH - 1}} " for grade in _FAULTS)
