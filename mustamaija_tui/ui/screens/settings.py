"""The settings, with a sample of the cards."""

from textual.app import ComposeResult
from textual.geometry import Region

from mustamaija_tui.app.settings_form import SettingsForm
from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.board.props import draw_near_props
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, draw_back, draw_card
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.screens.forms import FormPage
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.fields import FormView


class Sample(Painted):
    """A few cards and the chosen place's props, to show the look."""

    def paint(self, canvas: Canvas) -> None:
        cards = [*map(Card.of, (7, 10, 14, 13), Suit), MAIJA]
        step = SMALL.width + 1
        left = (canvas.width - step * (len(cards) + 1)) // 2
        draw_near_props(canvas, bottom=canvas.height, cards_width=canvas.width - 2 * left)
        draw_back(canvas, Region(left, 0, *SMALL))
        for index, card in enumerate(cards, 1):
            draw_card(canvas, Region(left + index * step, 0, *SMALL), card, Suit.HEARTS)


class SettingsScreen(FormPage[None]):
    """The settings, each of which takes effect as it is changed."""

    HEADING = N_("Settings")

    def __init__(self) -> None:
        super().__init__()
        self._form = SettingsForm(self.app, full_screen=True)

    def fields(self) -> ComposeResult:
        yield Sample()
        yield FormView(self._form)
        yield Prose(_("Keys can be remapped in the file settings.toml."), "muted")

    def settings_changed(self) -> None:
        super().settings_changed()
        for sample in self.query(Sample):
            sample.repaint()
