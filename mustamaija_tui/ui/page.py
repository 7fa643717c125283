"""What every screen shares: the title bar, the footer, and the commands that work everywhere."""

from collections.abc import Callable
from contextvars import copy_context
from dataclasses import replace
from typing import Any, TypeVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import ActiveBinding
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Button

from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.errors import Refusal, explain, os_reason
from mustamaija_tui.text.language import LANGUAGES, _, current_language
from mustamaija_tui.ui.keymap import ARROWS, bind, shortcut
from mustamaija_tui.ui.shell import Shell
from mustamaija_tui.ui.textual_internals import is_being_removed
from mustamaija_tui.ui.widgets.controls import ActionButton
from mustamaija_tui.ui.widgets.frame import CommandBar, NoteLine, TitleBar, TooSmall

T = TypeVar("T")
N = TypeVar("N")


class Page(Screen[T]):
    """A whole screen.

    A subclass yields its widgets from `content`. It keeps its state outside those widgets,
    because a change of language makes them anew.
    """

    HEADING = ""  # Untranslated. A page whose heading changes overrides `heading` instead.
    BINDINGS = bind("help language palette quit")
    # The commands that the title bar shows in its corner, if they are available.
    CORNER: tuple[str, ...] = ("help", "language", "menu", "quit")
    HAS_FOOTER = True
    HELP_OPENS_ON_RULES = False  # Help opens on the rules anyway where `rules` are in force.

    app = getters.app(Shell)
    note = ""  # What `say` last showed.
    _composed_in = ("", False)  # The `_language_and_ascii` that the widgets were made in.

    @property
    def heading(self) -> str:
        return _(self.HEADING)

    @property
    def stop(self) -> str:
        """The id of the place on the tour where this page's game is played, or "" if none.

        While the page is open, the app has that place's colours and scenery.
        """
        return ""

    @property
    def mid_game(self) -> bool:
        """Whether this page has a game in progress, so that quitting should ask first."""
        return False

    @property
    def saved(self) -> bool:
        """Whether this page has a game that is saved in the History."""
        return False

    @property
    def leaving_question(self) -> str:
        """The question to ask before closing this page, or "" if nobody else is affected."""
        return ""

    @property
    def rules(self) -> Rules | None:
        """The rules of this page's game, which the help shows. None if the page has no game."""
        return None

    def content(self) -> ComposeResult:
        """The widgets between the title bar and the footer."""
        raise NotImplementedError

    def other_keys(self) -> list[tuple[str, str]]:
        """The help's extra rows, for keys that are not commands. Each is a key and its use."""
        return [("↑ ↓ ← → Tab", _("Move")), ("Enter", _("Choose"))]

    def label(self, command: str) -> str:
        """The command's label in the player's language. The language command names the next one."""
        if command == "language":
            return LANGUAGES[_next_language()]
        return _(shortcut(command).label)

    def ready(self, command: str) -> bool:
        """Whether the command can be done now.

        A command that is not ready is shown dimmed. Pressing its key tells the player why.
        """
        return True

    def button(self, command: str) -> ActionButton:
        """Make a button that does the command."""
        return ActionButton(self.label(command), command)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The bindings that work now, with their labels in the player's language."""
        active = super().active_bindings
        for key, (node, binding, enabled, _tooltip) in active.items():
            if binding.id:  # Only a command's binding has an id, which is the command's name.
                labelled = replace(binding, description=self.label(binding.id))
                active[key] = ActiveBinding(node, labelled, enabled and self.ready(binding.id))
        return active

    @property
    def commands(self) -> dict[str, ActiveBinding]:
        """The commands that are available now, by name. Each has the binding of its first key."""
        commands: dict[str, ActiveBinding] = {}
        for active in self.active_bindings.values():
            if active.binding.id:
                commands.setdefault(active.binding.id, active)
        return commands

    def refresh_commands(self) -> None:
        """Bring the title bar and the footer up to date.

        Call this when the heading, a label or what is on offer may have changed.
        """
        commands = self.commands
        corner = [commands[name].binding for name in self.CORNER if name in commands]
        for bar in self.query_children(TitleBar):
            bar.show(self.heading, corner)
        for footer in self.query_children(CommandBar):
            footer.show([each for each in commands.values() if each.binding.show])

    def refresh_bindings(self) -> None:
        """Refresh the commands soon. Textual calls this when the focus moves."""
        self.call_later(self.refresh_commands)

    def while_open(self, listener: Callable[[N], None]) -> Callable[[N], None]:
        """Wrap `listener` so that it is called only while this page is open.

        The listener runs with this page's context variables. Textual needs them to find the app,
        and the network task that sends the updates does not have them.
        """
        context = copy_context()
        app = self.app

        def hear(news: N) -> None:
            if app.is_open(self):
                context.copy().run(listener, news)

        return hear

    def say(self, note: str) -> None:
        """Show a message until the next key or click."""
        self.note = note
        for line in self.query(NoteLine):
            line.update(note)

    def attempt(self, request: Callable[[], object]) -> bool:
        """Do something that may be refused, and return whether it worked. If not, say why."""
        try:
            request()
        except IllegalMove as error:
            self.say(explain(error))
        except Refusal as refusal:
            self.say(str(refusal))
        except OSError as error:
            self.say(_("That did not work: {why}.", why=os_reason(error)))
        else:
            return True
        return False

    def settings_changed(self) -> None:
        """Update the page for new settings. A new language or character set rebuilds it."""
        if self._composed_in != self._language_and_ascii:
            self._composed_in = self._language_and_ascii
            self.call_next(self.recompose)
        self.refresh_commands()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield from self.content()
        if self.HAS_FOOTER:
            yield CommandBar()
        yield TooSmall(self.app.key("quit"), self.app.size)

    async def recompose(self) -> None:
        """Rebuild the widgets. The new widget with the focused one's id gets the focus."""
        selector = self.AUTO_FOCUS
        if self.focused and self.focused.id:
            selector = f"#{self.focused.id}"
        await super().recompose()
        self.refresh_commands()
        if selector:
            focusable = (widget for widget in self.query(selector) if widget.focusable)
            self.set_focus(next(focusable, None))

    def set_focus(self, widget: Widget | None, *args: Any, **options: Any) -> None:
        """Move the focus, unless the widget has been removed.

        A removed widget can still be clicked until the next frame. If it got the focus, it would
        swallow every key.
        """
        if widget is None or (widget.is_attached and not is_being_removed(widget)):
            super().set_focus(widget, *args, **options)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close this page if it is on top. A second press must not close the screen below."""
        if not self.is_active:
            return AwaitComplete()
        return super().dismiss(result)

    @on(events.Mount)
    def _subscribe_to_the_app(self) -> None:
        """Listen for changes of the settings, and for keys and clicks, which clear the note."""
        self._composed_in = self._language_and_ascii
        self.app.settings_signal.subscribe(
            self, lambda _new: self.settings_changed(), immediate=True
        )
        self.app.input_signal.subscribe(self, lambda _press: self._clear_note(), immediate=True)
        self.refresh_commands()

    @on(events.ScreenSuspend)
    def _free_memory_if_closed(self) -> None:
        """Free the memory that a closed page would go on holding."""
        if self.app.is_open(self):
            return
        # The signals would keep the page alive.
        self.app.settings_signal.unsubscribe(self)
        self.app.input_signal.unsubscribe(self)
        # A cache of Textual's would keep each widget's drawn lines. Refreshing drops them.
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()

    @on(events.Resize)
    def _cover_if_too_small(self, event: events.Resize) -> None:
        """Show the notice that the terminal is too small, or hide it if the page fits again."""
        for cover in self.query_children(TooSmall):
            cover.fit(event.size)

    @on(Button.Pressed)
    async def _run_its_action(self, event: Button.Pressed) -> None:
        """Run the command or action that the pressed button's id names.

        Textual's `Button.action` is not used, because it runs on the top screen, which may have
        changed since the press.
        """
        name = event.button.id
        if self.is_active and name:
            command = self.commands.get(name)
            await self.run_action(command.binding.action if command else name)

    @property
    def _language_and_ascii(self) -> tuple[str, bool]:
        """How text is written now: its language, and whether it is in ASCII only."""
        return current_language(), self.app.ascii_only

    def _clear_note(self) -> None:
        if self.note and self.is_active:
            self.say("")

    def action_help(self) -> None:
        self.app.go("help")

    def action_palette(self) -> None:
        self.app.go("palette")

    def action_settings(self) -> None:
        self.app.go("settings")

    def action_language(self) -> None:
        self.app.change_settings(language=_next_language())

    def action_menu(self) -> None:
        self.app.go_home()

    def action_back(self) -> None:
        self.dismiss()

    async def action_quit(self) -> None:
        await self.app.action_quit()


class Dialog(Page[T], ModalScreen[T]):
    """A box over the screen below. Closed without an answer, it returns None."""

    BINDINGS = bind("back", footer=True) + ARROWS

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Vertical(id="dialog"):
            yield from self.content()
        yield CommandBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable every action except the help and the palette, which do not open over a dialog."""
        return action not in ("help", "palette")

    def close_and_do(self, page: Page[Any], name: str) -> None:
        """Close this dialog, and run the command called `name` on `page`.

        The app runs the command, not this dialog. The command may ask a question, and the answer
        could not be delivered to a closed dialog.
        """
        if not self.is_active:
            return
        if command := page.commands.get(name):
            self.dismiss()
            self.app.call_next(self.app.run_action, command.binding.action, command.node)


def _next_language() -> str:
    """The language that the language command changes to."""
    languages = list(LANGUAGES)
    return languages[(languages.index(current_language()) + 1) % len(languages)]
