"""The settings, each taking effect as it is changed."""

from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Region

from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.settings import SETTING_TEXTS
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, draw_back, draw_card
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.fields import Choice, Field, FormLine, translated


class Sample(Painted):
    """A few cards, to show the look."""

    def paint(self, canvas: Canvas) -> None:
        cards = [*map(Card.of, (7, 10, 14, 13), Suit), MAIJA]
        step = SMALL.width + 1
        left = (canvas.width - step * (len(cards) + 1)) // 2
        draw_back(canvas, Region(left, 0, *SMALL))
        for index, card in enumerate(cards, 1):
            draw_card(canvas, Region(left + index * step, 0, *SMALL), card, Suit.HEARTS)


class SettingsScreen(FormPage[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed_name = self.app.settings.name

    @property
    def heading(self) -> str:
        return _("Settings")

    def fields(self) -> ComposeResult:
        yield Sample()
        for name, (label, options) in SETTING_TEXTS.items():
            value = current_language() if name == "language" else getattr(self.app.settings, name)
            yield FormLine(_(label), Choice(translated(options), value, id=name))
        field = Field(self._typed_name, _("Player"), id="name", max_length=LONGEST_SHOWN)
        yield FormLine(_("Your name"), field)
        yield Prose(_("Keys can be remapped in the file settings.toml."), "muted apart")

    def settings_changed(self) -> None:
        super().settings_changed()
        for sample in self.query(Sample):
            sample.repaint()

    @on(Choice.Picked)
    def _change(self, event: Choice.Picked) -> None:
        self.app.change_settings(**{event.id: event.value})

    @on(Field.Changed)
    def _keep_name(self, event: Field.Changed) -> None:
        self._typed_name = event.value.strip()

    @on(Field.Blurred)
    @on(events.ScreenSuspend)
    @on(events.Unmount)
    def _save_name(self) -> None:
        """Once, when the typing is over. A name from the file may be longer than the field."""
        if self._typed_name != self.app.settings.name[:LONGEST_SHOWN].strip():
            self.app.change_settings(name=self._typed_name)
