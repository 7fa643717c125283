"""What stands round the move list: the accuracies, and the buttons that step."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.widget import Widget

from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.table.review import Review
from mustamaija_tui.text.language import _, percent
from mustamaija_tui.text.players import SeatLabel, seat_labels
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of
from mustamaija_tui.ui.drawing.colours import colours_named
from mustamaija_tui.ui.screens.analysis.move_list import grade_badge
from mustamaija_tui.ui.widgets.frame import clickable

_FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
_COUNT_WIDTH = 4


def short(name: str) -> str:
    """A name that leaves room for the words beside it."""
    return fitted_name(name, 12)


class Accuracies(Widget):
    """A line for each player with their faults counted or, short of height, all in two lines."""

    auto_links = False

    def __init__(self, review: Review) -> None:
        super().__init__(classes=f"seats-{len(review.record.players)}")
        self._review = review

    def render(self) -> Content:
        labels, (width, height) = seat_labels(self._review.record.players), self.size
        lines = self._table(labels, width) if height > len(labels) else self._rows(labels)
        return Content("\n").join(lines)

    def _table(self, labels: Sequence[SeatLabel], width: int) -> Iterator[Content]:
        room, colours = width - len(_FAULTS) * _COUNT_WIDTH, colours_named(self.app.theme)
        title = Content.styled(_("Accuracy").rjust(room), "bold $accent")
        yield Content(" ").join([title, *(grade_badge(each, colours) for each in _FAULTS)])
        for label in labels:
            score = self._score(label.seat)
            name = fitted_name(label.name, room - len(score) - 3)
            gap = " " * (room - width_of(name) - len(score) - 2)
            yield self._player(label, name + gap) + self._faults(label.seat)

    def _rows(self, labels: Sequence[SeatLabel]) -> Iterator[Content]:
        """The signs stand alone, since the table shows whose they are."""
        title = Content.styled(_("Accuracy"), "bold $accent")
        each = [title, *(self._player(label, "") for label in labels)]
        return (Content(" ").join(row) for row in (each[:3], each[3:]))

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

    _moves = _length = 0
    _playing = False

    def show(self, moves: int, length: int, playing: bool) -> None:
        self._moves, self._length, self._playing = moves, length, playing
        self.refresh()

    def render(self) -> Content:
        play, pause = _("Play"), _("Pause")
        signs = {
            "first": "|◂",
            "earlier": "←",
            "autoplay": (pause if self._playing else play).center(max(len(play), len(pause))),
            "later": "→",
            "last": "▸|",
        }
        buttons = Content("").join(
            clickable(Content.styled(f" {sign} ", "bold $accent"), f"screen.{action}")
            for action, sign in signs.items()
        )
        room, count = self.size.width - buttons.cell_length - 1, f"{self._moves}/{self._length}"
        return buttons + (count if len(count) <= room else str(self._moves)).rjust(room)
