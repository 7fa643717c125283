"""The settings, each taking effect as it is changed."""

from typing import Any

from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Region

from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.language import LANGUAGES, N_, _, current_language
from mustamaija_tui.text.levels import LEVEL_NAMES
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, draw_back, draw_card
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.fields import Choice, Field, FormLine, translated

_ON_OFF = {True: N_("on"), False: N_("off")}
_SETTINGS: dict[str, tuple[str, dict[Any, str]]] = {
    "language": (N_("Language"), LANGUAGES),
    "speed": (
        N_("Speed"),
        {"instant": N_("instant"), "fast": N_("fast"), "normal": N_("normal"), "slow": N_("slow")},
    ),
    "theme": (
        N_("Theme"),
        {"felt": N_("green felt"), "light": N_("light"), "contrast": N_("high contrast")},
    ),
    "deck": (N_("Deck"), {"two_colour": N_("two colours"), "four_colour": N_("four colours")}),
    "characters": (
        N_("Characters"),
        {"auto": N_("automatic"), "unicode": "Unicode", "ascii": "ASCII"},
    ),
    "hand_order": (
        N_("Hand order"),
        {"suit": N_("by suit"), "trumps_last": N_("trumps last"), "rank": N_("by rank")},
    ),
    "hints": (N_("Hints"), _ON_OFF),
    "advice": (
        N_("The coach advises"),
        {"ordinary": N_("the ordinary game"), "collector": N_("as the collector")},
    ),
    "card_memory": (N_("Card memory panel"), _ON_OFF),
    "turn_alert": (N_("Bell on a network turn"), _ON_OFF),
    "opponent": (N_("Computer opponent"), LEVEL_NAMES),
}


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
        for name, (label, options) in _SETTINGS.items():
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
