"""The buttons that step through a game."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from mustamaija_tui.app.review import Review
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.widgets.frame import clickable


class Stepper(Widget):
    """The buttons that step through the game, and the number of the move on show."""

    auto_links = False

    playing = reactive(False)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review

    def render(self) -> Content:
        """The five buttons, and at the right "move/total", or only the move if that is too wide."""
        play = _("Play")
        pause = _("Pause")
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
        room = self.size.width - buttons.cell_length - 1
        move = self._review.move
        count = f"{move}/{self._review.length}"
        return buttons + (count if len(count) <= room else str(move)).rjust(room)
