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
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.keys import key_to_character
from textual.screen import Screen
from textual.signal import Signal
from textual.widgets import Input

from mustamaija_tui.app.destination import Destination, Route
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.encoding import terminal_lacks_unicode
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.cells import AsciiFilter
from mustamaija_tui.ui.drawing.colours import colours_for
from mustamaija_tui.ui.keyboard import ENGLISH_KEYS, without_kitty_protocol
from mustamaija_tui.ui.keymap import Keymap, keycap
from mustamaija_tui.ui.slips import Press, SlipGuard
from mustamaija_tui.ui.textual_internals import BaseApp

if sys.platform != "win32":
    from mustamaija_tui.ui.terminal import TerminalDriver

ScreenName = Route | Literal["help", "palette"]

_ASCII = AsciiFilter()
_LONGEST_WAIT = 2  # Seconds that a press waits for a busy widget.


class Shell(BaseApp):
    """The base class of the app, with the methods that its screens can call.

    All input passes through `on_event`, which drops "echoes": accidental repeats of a key or click.
    """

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
        self._follow_motion_setting()

    @property
    @abstractmethod
    def place(self) -> str:
        """The id of the place whose colours and scenery are shown.

        During a game of the tour it is that game's place. Otherwise it is the one in the settings.
        """

    @abstractmethod
    def go(self, route: ScreenName) -> None:
        """Open a screen over the present one."""

    @abstractmethod
    def play(self, record: Record) -> None:
        """Close every screen above the menu, and start a game that is not yet in the History."""

    @abstractmethod
    def go_to(self, destination: Destination | str) -> None:
        """Open the screen that `destination` names, or start its game. None does nothing."""

    @abstractmethod
    def review(self, record: Record, seats: Sequence[int] = ()) -> None:
        """Show a game's turning points (its "story") or, if it has none, the analysis board."""

    @abstractmethod
    def analyse(self, record: Record, seats: Sequence[int] = ()) -> None:
        """Open the analysis board on a game. `seats` are those that the player had in it."""

    @abstractmethod
    def go_home(self) -> None:
        """Go back to the menu, asking first if that affects other people."""

    @property
    def ascii_only(self) -> bool:
        """Whether everything is to be shown in ASCII."""
        wanted = self.settings.characters
        return wanted == "ascii" or (wanted == "auto" and self._lacks_unicode)

    def key(self, command: str) -> str:
        """The command's first key, as a keyboard shows it."""
        first_key = next(iter(self.keymap.keys(command)), "")
        return keycap(first_key, self.ascii_only)

    def change_settings(self, **changes: Any) -> None:
        """Save the changes, put them into effect and tell the screens."""
        # Imported late, as the TOML writer and the file lock would add a tenth to every launch.
        from mustamaija_tui.storage.settings_writer import changed

        self.settings = changed(self.settings, partial(self.notify, markup=False), **changes)
        self.update_look()
        self._follow_motion_setting()
        if "characters" in changes:
            self.refresh_css(animate=False)
        self.settings_signal.publish(self.settings)

    def update_look(self) -> None:
        """Switch to the colour theme for the present settings and `place`."""
        self.theme = self._register_colours()

    def copy(self, text: str) -> str:
        """Copy text to the clipboard, and return a message for the player.

        Both the terminal and the operating system are asked to copy. Neither reports success, so
        the message also tells how to copy by hand.
        """

        def ask_the_system() -> None:
            import pyperclip

            with suppress(pyperclip.PyperclipException, OSError):
                pyperclip.copy(text)

        self.copy_to_clipboard(text)
        # This needs a thread, because xclip hangs if its display has gone.
        Thread(target=ask_the_system, daemon=True).start()
        return _("Sent to the clipboard. If it is not there, select it with Shift or Fn held.")

    def write_to_terminal(self, text: str) -> None:
        """Send the terminal an escape sequence that Textual has no call for, such as a title."""
        if self.terminal_driver:
            self.terminal_driver.write(text)

    def close_above(self, screen: Screen[Any]) -> None:
        """Close every screen that lies over this one."""
        while self.screen is not screen:
            self.pop_screen()

    def open_instead(self, screen: Screen[None]) -> None:
        """Close every screen above the menu, and open `screen`."""
        self.close_above(self.screen_stack[0])
        self.push_screen(screen)

    def is_open(self, screen: Screen[Any]) -> bool:
        """Whether the screen is open. A closed one is not, even while its widgets still exist."""
        return self.is_running and screen in self.screen_stack

    def get_key_display(self, binding: Binding) -> str:
        return keycap(binding.key, self.ascii_only)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's output filters, plus one that converts to ASCII if that is needed."""
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.ascii_only else filters

    def get_driver_class(self) -> type[Driver]:
        driver = super().get_driver_class() if sys.platform == "win32" else TerminalDriver
        return without_kitty_protocol(driver)

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        """End the app, by force if it does not end in time. Only the first call counts."""
        if self.is_exiting:
            return
        super().exit(result, return_code, message)
        if sys.platform != "win32" and isinstance(self.terminal_driver, TerminalDriver):
            self.terminal_driver.insist_on_exit(return_code)

    @on(events.Mount)
    def _watch_screens_and_remap_keys(self) -> None:
        """Have each new screen reported to the guard against echoes, and apply remapped keys."""
        self.screen_change_signal.subscribe(
            self, lambda _screen: self.slips.new_position(), immediate=True
        )
        if self.keymap.changes:
            self.set_keymap(self.keymap.changes)

    async def on_event(self, event: events.Event) -> None:
        """Pass an event on to Textual, keeping presses in order and dropping accidental repeats."""
        if isinstance(event, events.AppBlur):
            # Textual would clear the focus when the terminal window loses it. A table that
            # opened during that time would then be left with no focused widget.
            return
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            if isinstance(event, Press) and not self.is_exiting:
                await self._finish_last_press()
            if self.is_exiting:
                return  # Input that is queued must not delay leaving.
            if not self._admit(event):
                return
        await super().on_event(event)

    def _admit(self, event: events.InputEvent) -> bool:
        """Whether the input should reach the screen.

        A key or click that should is also published on `input_signal`.
        """
        if isinstance(event, events.Key):
            return self._admit_key(event)
        if isinstance(event, events.MouseDown):
            return self._admit_click(event)
        if isinstance(event, events.MouseUp):
            return not self._click_was_echo  # A dropped click's release is dropped too.
        return True

    def _admit_key(self, event: events.Key) -> bool:
        """Publish the key and return True, unless it is an accidental repeat to be dropped."""
        if not isinstance(self.focused, Input):
            self._normalise_key(event)
        if self.slips.is_echo(event) and not self._may_repeat(event.key):
            return False
        self.input_signal.publish(event)
        return True

    def _admit_click(self, event: events.MouseDown) -> bool:
        """Publish the click and return True, unless it is an accidental repeat to be dropped."""
        self._click_was_echo = self.slips.is_echo(event)
        if self._click_was_echo:
            return False
        self.input_signal.publish(event)
        return True

    def _normalise_key(self, event: events.Key) -> None:
        """Turn a Cyrillic or capital key into the lower-case English key in the same place.

        A key that the screen has a binding for is left as it is.
        """
        if event.key in ENGLISH_KEYS and event.key not in self.screen.active_bindings:
            event.key = ENGLISH_KEYS[event.key]
            event.character = key_to_character(event.key)
        is_capital = len(event.key) == 1 and event.key.isupper()
        if is_capital and event.key not in self.screen.active_bindings:
            event.key = event.key.lower()

    def _may_repeat(self, key: str) -> bool:
        """Whether a held key may go on repeating even after it has changed the screen or turn."""
        harmless = ["quit", "undo", "redo"]
        if not self.screen.is_modal:  # In a dialog, going back answers a question.
            harmless.append("back")
        return key == "ctrl+c" or any(key in self.keymap.keys(command) for command in harmless)

    async def _finish_last_press(self) -> None:
        """Wait until the focused widget and its ancestors have handled their queued messages.

        Each widget has its own queue. Without this wait, a quickly typed key could be handled
        before the previous key, or reach a new screen before its widgets exist.
        """
        if self.focused and not any(node.message_queue_size for node in self._nodes_in_focus):
            return
        waited_for = None
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                while waited_for is not self.screen:  # The last press may open another screen.
                    waited_for = self.screen
                    for node in self._nodes_in_focus:
                        await self._wait_for_queue(node)

    async def _wait_for_queue(self, node: DOMNode) -> None:
        """Wait until the node has dealt with the messages that it has now."""
        if self.is_exiting:
            return
        done = asyncio.Event()
        is_queued = node.call_later(done.set)
        if is_queued:
            await done.wait()

    @property
    def _nodes_in_focus(self) -> list[DOMNode]:
        """The focused widget and its ancestors up to the screen. The app is left out."""
        innermost = self.focused or self.screen
        return innermost.ancestors_with_self[:-1]

    def _follow_motion_setting(self) -> None:
        """Turn Textual's own animations, such as smooth scrolling, on or off with the game's."""
        self.animation_level = "full" if self.settings.motion else "none"

    def _register_colours(self) -> str:
        """Give Textual the theme that the settings ask for, and return its name."""
        has_sixteen_colours = self.console.color_system in ("standard", "windows")
        has_256_colours = self.console.color_system == "256"
        settings = self.settings
        colours = colours_for(
            settings.theme, settings.deck, has_sixteen_colours, self.place, has_256_colours
        )
        theme = colours.theme
        self.register_theme(theme)
        return theme.name
