"""The place of the tour whose table the player has chosen for all their games."""

from mustamaija_tui.app.tour import Tour, stops
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.storage.settings import USUAL_PLACE, Settings


def open_places(settings: Settings) -> list[str]:
    """The places that the person who is playing can choose: the usual one, and those passed."""
    passed = stops()[: Tour(playing(settings)).passed]
    return [USUAL_PLACE, *(stop.id for stop in passed)]


def chosen_place(settings: Settings) -> str:
    """The place in the settings, or the usual one if the person has not passed it."""
    if settings.place != USUAL_PLACE and settings.place in open_places(settings):
        return settings.place
    return USUAL_PLACE
