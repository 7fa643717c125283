"""The player's `Place` in a game of the tour, and the commands that follow the tour's evenings."""

from collections.abc import Mapping
from dataclasses import replace

from mustamaija_tui.app.tour import Stop
from mustamaija_tui.sitting import wording
from mustamaija_tui.sitting.command import Command
from mustamaija_tui.sitting.news import Departed
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.scene import Result, Scene
from mustamaija_tui.storage.people import roster
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.text.language import N_, _


class TourPlace(Place):
    """A place at a stop of the tour, whose evening has a name and a story, and ends at the map."""

    def __init__(self, client: TableClient, stop: Stop) -> None:
        super().__init__(client)
        self.stop = stop

    @property
    def evening_over(self) -> bool:
        return self.client.score.decided

    @property
    def evening_lost(self) -> bool:
        return self.evening_over and self.view.loser == self.you

    def choose_commands(self, usual: Mapping[str, Command]) -> dict[str, Command]:
        return {**usual, **_AFTER_THE_EVENING}

    def leaves_room_for(self, command: str) -> bool:
        """Whether the named command may begin a new game. None may once the evening is over."""
        return not self.evening_over and super().leaves_room_for(command)

    def adjust(self, scene: Scene) -> Scene:
        """The scene with the stop's name in its heading, and its story in plain mode's opening."""
        stop = self.stop
        heading = wording.heading(self.client, _(stop.place))
        introduction = scene.introduction
        if self.manner.medium == "words":
            introduction = wording.introduction(self.client, heading, _(stop.story), stop.terms)
        return replace(
            scene,
            heading=heading,
            introduction=introduction,
            result=self._result(scene),
            stop=stop.id,
        )

    def _result(self, scene: Scene) -> Result | None:
        """The scene's result, changed for the tour if this game ended the evening.

        The usual buttons are then replaced by the tour's own, and a farewell is added.
        """
        if not (scene.result and self.evening_over):
            return scene.result
        ways_on = tuple(scene.offers[name] for name in _AFTER_THE_EVENING if name in scene.offers)
        if self.evening_lost:
            farewell = _("Your seat is kept for another try.")
        else:
            farewell = _(self.stop.farewell)
        return scene.result._replace(ways_on=ways_on, farewell=farewell)


def _try_again(place: TourPlace) -> None:
    """Leave the table for a new evening at the same stop."""
    person = roster().of(place.client.players[0])
    place.tell(Departed(place.stop.sit_down(person)))


_AFTER_THE_EVENING = {
    "tour": Command(
        N_("To the map"),
        lambda place: place.tell(Departed("tour")),
        belongs=lambda place: place.evening_over,
    ),
    "retry": Command(N_("Try again"), _try_again, belongs=lambda place: place.evening_lost),
}
