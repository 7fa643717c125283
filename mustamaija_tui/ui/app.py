"""The app: its settings, its look and the way from one screen to another."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset
from textual.screen import Screen

from mustamaija_tui.storage.settings import Settings, save_settings
from mustamaija_tui.text.language import set_language
from mustamaija_tui.ui.ascii import AsciiFilter, terminal_lacks_unicode
from mustamaija_tui.ui.colours import Colours, colours_for
from mustamaija_tui.ui.commands import checked_keymap
from mustamaija_tui.ui.screens.scene import Scene

if TYPE_CHECKING:
    from mustamaija_tui.storage.record import Record
    from mustamaija_tui.table.table import Saver

_ASCII = AsciiFilter()


class MustamaijaApp(App[None]):
    """Opens on the menu, with the `first` screen on top of it if there is one.

    A `kiosk` has the first screen alone, and never touches a file.
    """

    TITLE = "Mustamaija"
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False  # Textual's own speaks English only; see screens/palette.py.
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "offer_quit", show=False, priority=True)]

    def __init__(
        self,
        settings: Settings | None = None,
        first: Callable[[], Scene] | None = None,
        *,
        notices: Sequence[str] = (),
        kiosk: bool = False,
    ) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.settings = settings or Settings()
        self.kiosk = kiosk
        self.keymap, key_problems = checked_keymap(self.settings.keys)
        self.input_time = 0.0
        self.clicked_at: Offset | None = None
        self._first = first
        self._notices = [*notices, *key_problems]
        self._lacks_unicode = terminal_lacks_unicode()
        self._use_colours()
        # Assigning to `theme` would parse the style sheet a second time before the first frame.
        self.set_reactive(App.theme, self.colours.name)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def scenes(self) -> list[Scene]:
        return [screen for screen in self.screen_stack if isinstance(screen, Scene)]

    @property
    def ascii_only(self) -> bool:
        wanted = self.settings.characters
        return wanted == "ascii" or (wanted == "auto" and self._lacks_unicode)

    def get_default_screen(self) -> Screen[Any]:
        if self.kiosk and self._first:
            return self._first()
        from mustamaija_tui.ui.screens.menu import MenuScreen

        return MenuScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.ascii_only else filters

    async def on_mount(self) -> None:
        if self.keymap:
            self.set_keymap(self.keymap)
        if self._first and not self.kiosk:
            await self.push_screen(self._first())
        if self._notices:
            scene = self.scenes[-1]
            scene.announce(" ".join([*self._notices, scene.note]).strip())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded:
            self.input_time = event.time
            self.clicked_at = event.screen_offset if isinstance(event, events.MouseDown) else None
            for scene in self.scenes[-1:]:
                scene.before_input()
        await super().on_event(event)

    def change_settings(self, **changes: Any) -> None:
        """Apply the changes at once, and remember them if that is possible."""
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            set_language(changes["language"])
        self._use_colours()
        self.theme = self.colours.name
        for scene in self.scenes:
            scene.restyle()
        if not self.kiosk:
            self.scenes[-1].attempt(partial(save_settings, **changes))

    def is_open(self, scene: Scene) -> bool:
        """A closed screen is taken apart only later, and must hear nothing in between."""
        return self.is_running and scene in self.screen_stack

    def close_above(self, screen: Screen[Any]) -> None:
        while self.screen is not screen:
            self.pop_screen()

    def go_home(self) -> None:
        self.close_above(self.screen_stack[0])

    def leave_for(self, elsewhere: Callable[[], None]) -> None:
        """Go at once, unless a screen that would be closed has a question about it."""
        from mustamaija_tui.ui.screens.confirm import Confirm

        if asking := next((scene for scene in self.scenes if scene.leaving_question), None):
            question = asking.leaving_question
            self.push_screen(Confirm(lambda: asking.leaving_question or question, elsewhere))
        else:
            elsewhere()

    def open(self, scene: Scene) -> None:
        """Close all that is above the menu, and open this instead."""
        self.go_home()
        self.push_screen(scene)

    def play(self, record: "Record", saver: "Saver | None" = None) -> None:
        from mustamaija_tui.storage.games import Autosave
        from mustamaija_tui.table.client import LocalClient
        from mustamaija_tui.table.table import Table
        from mustamaija_tui.ui.screens.table import TableScreen

        table = Table(record, [saver or Autosave()])
        self.leave_for(lambda: self.open(TableScreen(LocalClient(table))))

    async def action_quit(self) -> None:
        if self._mid_game:
            self.action_offer_quit()
        else:
            self.exit()

    def action_offer_quit(self) -> None:
        from mustamaija_tui.ui.screens.confirm import ConfirmQuit

        if isinstance(self.screen, ConfirmQuit):  # Asking twice is answer enough.
            self.exit()
        else:
            self.push_screen(ConfirmQuit(self._mid_game))

    @property
    def _mid_game(self) -> bool:
        return any(scene.mid_game for scene in self.scenes)

    def _use_colours(self) -> None:
        sixteen = self.console.color_system in ("standard", "windows")
        self.colours: Colours = colours_for(self.settings.theme, self.settings.deck, sixteen)
        filters = self.get_line_filters()
        self.canvas_filters = [each for each in filters if not isinstance(each, ANSIToTruecolor)]
        self.register_theme(self.colours.theme)
