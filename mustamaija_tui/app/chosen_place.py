"""The "place" setting: which of the tour's places gives the screen its look in every game."""

from mustamaija_tui.app.tour import Tour, stops
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.storage.settings import USUAL_PLACE, Settings


def open_places(settings: Settings) -> list[str]:
    """The ids of the places whose look the player may choose for their games.

    They are the usual table and each stop of the tour that the player has passed.
    """
    passed = stops()[: Tour(playing(settings)).passed]
    return [USUAL_PLACE, *(stop.id for stop in passed)]


def chosen_place(settings: Settings) -> str:
    """The id of the place whose look the player's games have.

    It is the place in the settings if the player has passed that stop of the tour, and otherwise
    the usual table.
    """
    if settings.place != USUAL_PLACE and settings.place in open_places(settings):
        return settings.place
    return USUAL_PLACE
