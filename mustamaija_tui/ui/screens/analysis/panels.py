"""What stands round the move list: the accuracies, and the buttons that step."""

from collections import Counter

from textual.content import Content
from textual.widget import Widget

from mustamaija_tui.coach.grades import Grade
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.ui.drawing.cells import fitted_name
from mustamaija_tui.ui.drawing.colours import colours_named
from mustamaija_tui.ui.screens.analysis.move_list import grade_badge
from mustamaija_tui.ui.screens.analysis.viewing import Viewing
from mustamaija_tui.ui.widgets.frame import clickable

_FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
_COUNT_WIDTH = 4


class Accuracies(Widget):
    """A line for each player with their faults counted or, short of height, two to a line."""

    auto_links = False

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(classes=f"seats-{len(viewing.record.players)}")
        self._viewing = viewing

    def render(self) -> Content:
        seats, (width, height) = range(len(self._viewing.record.players)), self.size
        if height > len(seats):
            room, colours = width - len(_FAULTS) * _COUNT_WIDTH, colours_named(self.app.theme)
            title = Content.styled(_("Accuracy").rjust(room), "bold $accent")
            lines = [Content("  ").join([title, *(grade_badge(each, colours) for each in _FAULTS)])]
            lines += [self._player(seat, room, spread=True) + self._faults(seat) for seat in seats]
        else:
            each = [self._player(seat, (width - 1) // 2, spread=False) for seat in seats]
            lines = [Content(" ").join(each[n : n + 2]) for n in seats[::2]]
        return Content("\n").join(lines)

    def _player(self, seat: int, width: int, spread: bool) -> Content:
        viewing = self._viewing
        label = seat_labels(viewing.record.players)[seat]
        score = viewing.analysis.accuracy(seat) if viewing.may_judge(seat) else None
        shown = "–" if score is None else percent(score / 100)
        name = Content(f"{label.sign} {fitted_name(label.name, width - len(shown) - 3)}")
        ink = colours_named(self.app.theme).seats[seat]
        name = name.stylize(f"{ink} bold" if seat == viewing.subject else ink)
        gap = " " * (width - name.cell_length - len(shown) if spread else 1)
        line = Content.assemble(name, gap, (shown, "bold")).truncate(width, pad=True)
        return clickable(line, f"screen.view_as({seat})")

    def _faults(self, seat: int) -> str:
        viewing = self._viewing
        judged = viewing.analysis.judgements(seat) if viewing.may_judge(seat) else []
        counts = Counter(each.grade for each in judged)
        return "".join(f"{counts[grade] or '·':>{_COUNT_WIDTH}}" for grade in _FAULTS)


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
