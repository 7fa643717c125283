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
from mustamaija_tui.ui.screens.analysis.move_list import grade_ink
from mustamaija_tui.ui.screens.analysis.viewing import Viewing
from mustamaija_tui.ui.widgets.frame import clickable

_FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


class Accuracies(Widget):
    """A line for each player with their faults counted or, short of height, two to a line."""

    auto_links = False

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(classes=f"seats-{len(viewing.record.players)}")
        self._viewing = viewing

    def render(self) -> Content:
        seats, (width, height) = range(len(self._viewing.record.players)), self.size
        if height >= len(seats):
            title = Content.styled(_("Accuracy"), "bold $accent")
            lines = [title] * (height > len(seats))
            lines += [self._player(seat, width - 11) + self._faults(seat) for seat in seats]
        else:
            each = [self._player(seat, width // 2 - 1) for seat in seats]
            lines = [Content("  ").join(each[n : n + 2]) for n in seats[::2]]
        return Content("\n").join(lines)

    def _player(self, seat: int, width: int) -> Content:
        viewing = self._viewing
        label = seat_labels(viewing.record.players)[seat]
        score = viewing.analysis.accuracy(seat) if viewing.may_judge(seat) else None
        shown = "–" if score is None else percent(score / 100)
        name = Content(f"{label.sign} {fitted_name(label.name, width - len(shown) - 3)}")
        ink = colours_named(self.app.theme).seats[seat]
        name = name.stylize(f"{ink} bold" if seat == viewing.subject else ink)
        line = name.truncate(width - len(shown), pad=True) + Content.styled(shown, "bold")
        return clickable(line, f"screen.view_as({seat})")

    def _faults(self, seat: int) -> Content:
        viewing, colours = self._viewing, colours_named(self.app.theme)
        judged = viewing.analysis.judgements(seat) if viewing.may_judge(seat) else []
        counts = Counter(each.grade for each in judged)
        return Content("").join(
            Content.styled(
                f"{f'{min(counts[grade], 99)}{grade.sign}' if counts[grade] else '':>{width}}",
                grade_ink(grade, colours),
            )
            for grade, width in zip(_FAULTS, (4, 3, 4), strict=True)
        )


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
