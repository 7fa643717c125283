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

_SAMPLE_RANKS = (7, 10, 14, 13)


class Sample(Painted):
    """A preview of the settings: a few cards, between objects from the chosen scenery."""

    def paint(self, canvas: Canvas) -> None:
        one_of_each_suit = map(Card.of, _SAMPLE_RANKS, Suit)
        cards = [*one_of_each_suit, MAIJA]
        step = SMALL.width + 1
        row_width = step * (len(cards) + 1)  # The row begins with a card's back.
        left = (canvas.width - row_width) // 2
        draw_near_props(canvas, bottom=canvas.height, cards_width=canvas.width - 2 * left)
        draw_back(canvas, Region(left, 0, *SMALL))
        for index, card in enumerate(cards, 1):
            draw_card(canvas, Region(left + index * step, 0, *SMALL), card, trump=Suit.HEARTS)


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
