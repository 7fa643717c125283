"""The settings, each taking effect as it is changed."""

from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.language import LANGUAGES, N_, _, current_language
from mustamaija_tui.text.players import KIND_NAMES, shown_name
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.card_art import SMALL, draw_back, draw_card
from mustamaija_tui.ui.screens.form import FormPage
from mustamaija_tui.ui.widgets.forms import Choice, Field, Prose
from mustamaija_tui.ui.widgets.painted import Painted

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
    "card_memory": (N_("Card memory panel"), _ON_OFF),
    "opponent": (N_("Computer opponent"), {level: KIND_NAMES[level] for level in LEVELS}),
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


class SettingsScreen(FormPage):
    HEADING = N_("Settings")

    def fields(self) -> ComposeResult:
        yield Sample()
        for name, (label, options) in _SETTINGS.items():
            value, change = partial(self._value, name), partial(self._change, name)
            yield Choice(partial(_, label), options, value, change)
        with Horizontal(classes="line"):
            yield Prose(lambda: _("Your name"))
            yield Field(self.mustamaija.settings.name, lambda: shown_name(KIND_NAMES["human"]))
        yield Prose(lambda: _("Keys can be remapped in the file settings.toml."), "muted apart")

    def on_input_changed(self, event: Field.Changed) -> None:
        if event.value.strip() != self.mustamaija.settings.name:
            self._change("name", event.value.strip())

    def _value(self, name: str) -> Any:
        return current_language() if name == "language" else getattr(self.mustamaija.settings, name)

    def _change(self, name: str, value: Any) -> None:
        self.mustamaija.change_settings(**{name: value})
