"""The form for the settings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mustamaija_tui.app.chosen_place import chosen_place, open_places
from mustamaija_tui.app.forms import Line, about_levels, translated
from mustamaija_tui.storage.playing import remember_language
from mustamaija_tui.storage.settings import USUAL_PLACE, Preferences, Settings
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.settings import SETTING_TEXTS

_FULL_SCREEN_ONLY = (
    "speed",
    "motion",
    "theme",
    "place",
    "deck",
    "characters",
    "hand_order",
    "card_memory",
)


class SettingsForm:
    """The settings as a form. A choice takes effect at once."""

    def __init__(self, preferences: Preferences, full_screen: bool) -> None:
        self._preferences = preferences
        self._offered = [id for id in SETTING_TEXTS if full_screen or id not in _FULL_SCREEN_ONLY]

    def lines(self) -> Iterator[Line]:
        settings = replace(self._preferences.settings, language=current_language())
        for id in self._offered:
            if id == "place":
                yield _place_line(settings)
                continue
            label, names = SETTING_TEXTS[id]
            remarks = about_levels() if id == "opponent" else {}
            yield Line(id, _(label), getattr(settings, id), translated(names), remarks=remarks)

    def change(self, id: str, value: Any) -> None:
        self._preferences.change_settings(**{id: value})
        if id == "language":
            remember_language(self._preferences.settings)


def _place_line(settings: Settings) -> Line:
    """The line for choosing the table's look. It offers the tour's places that have been passed."""
    label, names = SETTING_TEXTS["place"]
    choices = {place: _(names[place]) for place in open_places(settings)}
    remarks = {}
    if len(choices) < len(names):
        remarks[USUAL_PLACE] = _("Each place that you pass on the tour can be chosen here.")
    return Line("place", _(label), chosen_place(settings), choices, remarks=remarks)
