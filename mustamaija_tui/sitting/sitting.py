"""A front end's only hold on a table: one `Scene` out, and one `act` in."""

from functools import partial
from typing import Self

from mustamaija_tui.sitting.building import BUILDING
from mustamaija_tui.sitting.command import Action, Rest
from mustamaija_tui.sitting.commands import COMMANDS, UNLISTED
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Audience
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.questions import Question
from mustamaija_tui.sitting.scene import Scene
from mustamaija_tui.sitting.staging import scene_of
from mustamaija_tui.storage.settings import Preferences, Settings
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


class Sitting:
    """One person's time at a table, as the screen, plain mode and the page all see it."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._listed = place.choose_commands(COMMANDS)
        self._commands = BUILDING | UNLISTED | self._listed

    @classmethod
    def at(cls, client: TableClient, settings: Settings | None = None) -> Self:
        """A sitting at an ordinary game."""
        return cls(Place(client, settings))

    @property
    def scene(self) -> Scene:
        """What there is to show now, in the language being spoken."""
        return scene_of(self._place, self._listed)

    def act(self, action: Action) -> Rest:
        """Do what the player asks, or raise `Refusal` or `IllegalMove` and change nothing.

        A command that needs confirming only opens its question here, and takes effect on "yes". A
        slow command returns a coroutine, which the caller must await.
        """
        place = self._place
        command = self._commands.get(action.command)
        if not command:
            raise Refusal(_("That cannot be done now."))
        if why_not := command.hindrance(place):
            raise Refusal(why_not)
        effect = partial(command.effect, place)
        if action.subject is not None:
            effect = partial(effect, action.subject)
        if not command.question:
            return effect()
        words = partial(_, command.question)
        place.ask(Question(words, effect, stays_open=lambda: not command.hindrance(place)))
        return None

    def adapt(self, manner: Manner, preferences: Preferences | None = None) -> None:
        """Set the front end's manner, and the preferences from which settings are read."""
        self._place.manner = manner
        if preferences:
            self._place.preferences = preferences

    def listen(self, audience: Audience) -> None:
        """Have the `audience` called with all news, synchronously, as each change happens."""
        self._place.listen(audience)

    def stop_listening(self) -> None:
        """Stop calling the audience. Notices are kept until `listen` is called again."""
        self._place.stop_listening()

    async def run(self) -> None:
        """Keep the game going until it is stopped or this is cancelled, and then leave it."""
        await self._place.run()
