"""The form for the settings, and what follows from a change of name."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from mustamaija_tui.app.forms import Line, about_levels, translated
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import Preferences
from mustamaija_tui.storage.take_along import games_to_take_along, take_games_along
from mustamaija_tui.text.language import _, current_language, ngettext
from mustamaija_tui.text.players import (
    LONGEST_SHOWN,
    shown_name,
)
from mustamaija_tui.text.settings import SETTING_TEXTS
from mustamaija_tui.threads import off_thread

# The question is a call, so that it can follow a change of language while it is open.
Confirmation = Callable[[Callable[[], str]], Awaitable[object]]

_FULL_SCREEN_ONLY = ("speed", "theme", "deck", "characters", "hand_order", "card_memory")


class SettingsForm:
    """The settings as a form. A choice takes effect at once, and a name in `keep_name`."""

    def __init__(self, preferences: Preferences, full_screen: bool) -> None:
        self._preferences = preferences
        self._offered = [id for id in SETTING_TEXTS if full_screen or id not in _FULL_SCREEN_ONLY]
        self._name = preferences.settings.name

    def lines(self) -> Iterator[Line]:
        settings = replace(self._preferences.settings, language=current_language())
        for id in self._offered:
            label, names = SETTING_TEXTS[id]
            remarks = about_levels() if id == "opponent" else {}
            yield Line(id, _(label), getattr(settings, id), translated(names), remarks=remarks)
        yield Line("name", _("Your name"), self._name, blank=_("Player"))

    def change(self, id: str, value: Any) -> None:
        if id != "name":
            self._preferences.change_settings(**{id: value})
        elif value != self._name[:LONGEST_SHOWN]:  # The settings file may hold a longer one.
            self._name = value.strip()

    def keep_name(self) -> str | None:
        """Save the typed name. Returns the name that it replaced, or None if it is the same."""
        old = self._preferences.settings.name
        table = self._preferences.settings.last_table
        if self._name == old:
            return None
        self._preferences.change_settings(name=self._name)
        own = Player(old)
        if table and own in table.players:  # The custom table would still deal to the old name.
            players = with_item(table.players, table.players.index(own), Player(self._name))
            self._preferences.change_settings(last_table=replace(table, players=players))
        return old

    async def offer_games(
        self, old: str, confirm: Confirmation, playing: Iterable[Sitting] = ()
    ) -> str:
        """Ask whether the `old` name's games follow, and tell what was done. Raises `Refusal`."""
        new = self._name
        count = await off_thread(partial(games_to_take_along, old, new))

        def question() -> str:
            return ngettext(
                "{old} has played {n} game. Take it along to the name {new}?",
                "{old} has played {n} games. Take them along to the name {new}?",
                count,
                old=shown_name(old or "Player"),
                new=shown_name(new or "Player"),
            )

        if not (count and await confirm(question)):
            return ""
        for sitting in playing:  # Its next save would bring the old name back.
            sitting.act(Action("rename", (old, new)))
        await off_thread(partial(take_games_along, old, new))
        return ngettext("{n} game was taken along.", "{n} games were taken along.", count)
