"""What a screen may ask of the app: the settings, the keys and the routes to other screens."""

import asyncio
import os
import sys
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, Literal

from textual import events, on
from textual._context import active_message_pump
from textual.app import App
from textual.binding import Binding
from textual.css.query import NoMatches
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.keys import key_to_character
from textual.screen import Screen
from textual.signal import Signal
from textual.widgets import Input
from textual.worker import WorkerFailed

from mustamaija_tui.app.menu import Route
from mustamaija_tui.storage.games import Autosave, Seating
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.encoding import terminal_lacks_unicode
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.cells import AsciiFilter
from mustamaija_tui.ui.drawing.colours import colours_for
from mustamaija_tui.ui.keyboard import ENGLISH_KEYS, without_kitty_protocol
from mustamaija_tui.ui.keymap import Keymap, keycap
from mustamaija_tui.ui.slips import Press, SlipGuard

if sys.platform != "win32":
    from mustamaija_tui.ui.terminal import TerminalDriver

ScreenName = Route | Literal["help", "palette"]

_ASCII = AsciiFilter()
_LONGEST_WAIT = 2  # Seconds that a press waits for a busy widget.


class Shell(App[None]):
    """All input passes through `on_event`, so every screen gets the same guard against slips."""

    ENABLE_COMMAND_PALETTE = False  # Pages open it themselves, with a key that can be remapped.
    ALLOW_SELECT = False

    def __init__(self, settings: Settings) -> None:
        # An empty NO_COLOR means "use colour", but Textual only checks that it is set.
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.settings = settings
        self.keymap = Keymap(settings.keys)
        self.slips = SlipGuard()
        self.input_signal: Signal[Press] = Signal(self, "input")
        self.settings_signal: Signal[Settings] = Signal(self, "settings")
        self._lacks_unicode = terminal_lacks_unicode()
        self._click_was_echo = False
        # Assigning to `theme` would parse the style sheet a second time before the first frame.
        self.set_reactive(App.theme, self._register_colours())
        self.stylesheet.set_variables(self.get_css_variables())

    @abstractmethod
    def go(self, route: ScreenName) -> None:
        """Open a screen over the present one."""

    @abstractmethod
    def play(self, record: Record, autosave: Autosave | None = None) -> None:
        """Sit down at this game, instead of all that is open."""

    @abstractmethod
    def go_to(self, destination: Seating | str | None) -> None:
        """Sit down at a game or open a screen, whichever a model has chosen. None does nothing."""

    @abstractmethod
    def analyse(self, record: Record, seats: Sequence[int] = ()) -> None:
        """Look through a game, as these seats played it."""

    @abstractmethod
    def go_home(self) -> None:
        """Back to the menu, asking first if that affects other people."""

    @property
    def ascii_only(self) -> bool:
        wanted = self.settings.characters
        return wanted == "ascii" or (wanted == "auto" and self._lacks_unicode)

    def key(self, command: str) -> str:
        """The command's first key, as a keyboard shows it."""
        return keycap(next(iter(self.keymap.keys(command)), ""), self.ascii_only)

    def change_settings(self, **changes: Any) -> None:
        # The TOML writer and the file lock would add a tenth to every launch.
        from mustamaija_tui.storage.settings_writer import changed

        self.settings = changed(self.settings, partial(self.notify, markup=False), **changes)
        self.theme = self._register_colours()
        if "characters" in changes:
            self.refresh_css(animate=False)
        self.settings_signal.publish(self.settings)

    def copy(self, text: str) -> str:
        """Ask both the terminal and the system to copy, and return what to tell the player.

        Neither says whether it did, so the message cannot promise that.
        """

        def ask_the_system() -> None:
            import pyperclip

            with suppress(pyperclip.PyperclipException, OSError):
                pyperclip.copy(text)

        self.copy_to_clipboard(text)
        Thread(target=ask_the_system, daemon=True).start()  # xclip hangs if its display has gone.
        return _("Sent to the clipboard. If it is not there, select it with Shift or Fn held.")

    def close_above(self, screen: Screen[Any]) -> None:
        while self.screen is not screen:
            self.pop_screen()

    def open_instead(self, screen: Screen[None]) -> None:
        """Close all that is above the menu, and open this."""
        self.close_above(self.screen_stack[0])
        self.push_screen(screen)

    def is_open(self, screen: Screen[Any]) -> bool:
        """False as soon as a screen is closed, although Textual removes its widgets later."""
        return self.is_running and screen in self.screen_stack

    def get_key_display(self, binding: Binding) -> str:
        return keycap(binding.key, self.ascii_only)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.ascii_only else filters

    def get_driver_class(self) -> type[Driver]:
        driver = super().get_driver_class() if sys.platform == "win32" else TerminalDriver
        return without_kitty_protocol(driver)

    async def run_async(self, **options: Any) -> None:
        """An error that ended the app is raised here, once the terminal has been restored."""
        try:
            await super().run_async(**options)
        finally:
            if self._exception:
                raise self._exception

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        if self._exit:
            return
        super().exit(result, return_code, message)
        if sys.platform != "win32" and isinstance(self._driver, TerminalDriver):
            self._driver.insist_on_exit(return_code)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own prints a traceback with every hand in it, and goes on taking input.

        A late message may find its widgets gone because its screen, or the whole app, is closing.
        That does no harm.
        """
        node = active_message_pump.get(self)
        closed = isinstance(error, NoMatches) and isinstance(node, DOMNode) and node._pruning
        if not (self._exit or closed):
            cause = error.error if isinstance(error, WorkerFailed) else error
            self._exception = cause if isinstance(cause, Exception) else error
            self._exception_event.set()
            self.exit(return_code=1)

    @on(events.Mount)
    def _watch_screens_and_keys(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _new: self.slips.new_position(), True)
        if self.keymap.changes:
            self.set_keymap(self.keymap.changes)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):
            return  # A table that opened behind another window would never get the focus.
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            if isinstance(event, Press) and not self._exit:
                await self._finish_last_press()
            if self._exit or not self._admit(event):  # Input that is queued must not delay leaving.
                return
        await super().on_event(event)

    def _admit(self, event: events.InputEvent) -> bool:
        if isinstance(event, events.Key):
            if not isinstance(self.focused, Input):
                self._read_as_meant(event)
            if self.slips.is_echo(event) and not self._may_repeat(event.key):
                return False
            self.input_signal.publish(event)
        elif isinstance(event, events.MouseDown):
            self._click_was_echo = self.slips.is_echo(event)
            if not self._click_was_echo:
                self.input_signal.publish(event)
        return not (self._click_was_echo and isinstance(event, events.MouseDown | events.MouseUp))

    def _read_as_meant(self, event: events.Key) -> None:
        """Undo what a Cyrillic layout or Caps Lock did to a key, unless it has a use as it is."""
        if event.key in ENGLISH_KEYS and event.key not in self.screen.active_bindings:
            event.key = ENGLISH_KEYS[event.key]
            event.character = key_to_character(event.key)
        capital = len(event.key) == 1 and event.key.isupper()
        if capital and event.key not in self.screen.active_bindings:
            event.key = event.key.lower()

    def _may_repeat(self, key: str) -> bool:
        """Keys that may be held to go several steps back. Esc may not if it answers a question."""
        harmless = ["quit", "undo", "redo", *([] if self.screen.is_modal else ["back"])]
        return key == "ctrl+c" or any(key in self.keymap.keys(command) for command in harmless)

    async def _finish_last_press(self) -> None:
        """Wait until the focused widget and those around it have dealt with their messages.

        Each widget has a queue of its own, so without this a quick player's next key could
        overtake the last one, or reach a new screen before its widgets exist.
        """
        if self.focused and not any(node.message_queue_size for node in self._focus_chain):
            return
        waited_for = None
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                while waited_for is not self.screen:
                    waited_for = self.screen
                    for node in self._focus_chain:
                        done = asyncio.Event()
                        if not self._exit and node.call_later(done.set):
                            await done.wait()

    @property
    def _focus_chain(self) -> list[DOMNode]:
        return (self.focused or self.screen).ancestors_with_self[:-1]

    def _register_colours(self) -> str:
        sixteen = self.console.color_system in ("standard", "windows")
        theme = colours_for(self.settings.theme, self.settings.deck, sixteen).theme
        self.register_theme(theme)
        return theme.name
