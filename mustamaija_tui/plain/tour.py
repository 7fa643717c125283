"""The tour's stops, as a list to choose from."""

from mustamaija_tui.app.tour import MOTTO, Tour, stops
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.questions import KeyedList
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.text.language import _


async def go_on_tour(console: Console) -> None:
    """List the tour's stops, ask until the player picks one that is open, and play there."""
    tour = Tour(playing(console.settings))
    numbered = {str(number): stop for number, stop in enumerate(stops(), 1)}
    labels = {key: tour.line(stop) for key, stop in numbered.items()}
    heading = f"{_('The tour')}. {_(MOTTO)}"
    current = str(stops().index(tour.current) + 1)
    listed = KeyedList(console, heading, lambda: labels, current)
    game = None
    while not game:
        stop = numbered[await listed.answer()]
        with listed.explaining():
            game = tour.sit_down(stop)
    await go_to(console, game)
