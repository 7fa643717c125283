"""What every screen shares: the title bar, the footer, and the commands that work everywhere."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen

from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.errors import Refusal, explain, os_reason
from mustamaija_tui.text.language import LANGUAGES, _, current_language
from mustamaija_tui.ui.commands import COMMANDS, bind
from mustamaija_tui.ui.widgets.bars import Footer, NoteLine, TitleBar, TooSmall
from mustamaija_tui.ui.widgets.painted import Restyled

if TYPE_CHECKING:
    from mustamaija_tui.ui.app import MustamaijaApp


class Scene(Screen[None]):
    """Text is looked up when it is drawn, so a change of language needs only `restyle`."""

    BINDINGS = bind("help language palette quit")
    HEADING: ClassVar[str] = ""
    CORNER: ClassVar[str] = "help language quit"
    FOOTER: ClassVar[str] = ""
    REFUSED_ALOUD: ClassVar[tuple[str, ...]] = ()  # Commands that say why they are not on offer.

    note = ""

    @cached_property
    def mustamaija(self) -> "MustamaijaApp":
        return cast("MustamaijaApp", self.app)

    @property
    def heading(self) -> str:
        return _(self.HEADING) if self.HEADING else ""

    @property
    def mid_game(self) -> bool:
        """Whether quitting should ask first."""
        return False

    @property
    def leaving_question(self) -> str:
        """What to ask before this screen is closed for another, if that affects other people."""
        return ""

    @property
    def rules(self) -> Rules | None:
        """The rules in force, for the help."""
        return None

    @property
    def commands(self) -> list[str]:
        """The ids of the commands that are on offer now, this screen's own first."""
        bindings = [b for cls in type(self).__mro__ for b in vars(cls).get("BINDINGS", ())]
        ids = (b.id for b in bindings if isinstance(b, Binding) and b.id in COMMANDS)
        return [name for name in dict.fromkeys(filter(None, ids)) if self.offers(name)]

    def offers(self, command: str) -> bool:
        """Whether a command exists in the screen's present state."""
        return not (self.mustamaija.kiosk and command in ("palette", "menu", "settings"))

    def ready(self, command: str) -> bool:
        """Whether an offered command has anything to do. If not, it is drawn dim."""
        return True

    def label(self, command: str) -> str:
        if command == "language":
            return LANGUAGES[_other_language()]
        return _(COMMANDS[command].label)

    def key(self, command: str) -> str:
        return self.mustamaija.key(command)

    def other_keys(self) -> list[tuple[str, str]]:
        """For the help: keys that are not commands, and what they do."""
        return [("↑ ↓ ← → Tab", _("Move")), ("Enter", _("Choose"))]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Input can come before this screen is built, or after another has covered it.
        live = self.is_mounted and self.is_active
        return live and (
            action not in COMMANDS or action in self.REFUSED_ALOUD or self.offers(action)
        )

    def say(self, note: str) -> None:
        """Show a message until the next key or click."""
        self.note = note
        for line in self.query(NoteLine):
            line.repaint()

    def announce(self, message: str) -> None:
        """Like `say`, for a message that must be seen whole however long it is."""
        self.say(message)

    def attempt(self, request: Callable[[], object]) -> bool:
        """Do something that may be refused, and if it is, say why."""
        try:
            request()
        except IllegalMove as error:
            self.say(explain(error))
        except Refusal as refusal:
            self.announce(str(refusal))
        except OSError as error:
            self.announce(_("That did not work: {why}.", why=os_reason(error)))
        else:
            return True
        return False

    def before_input(self) -> None:
        """Called ahead of every key and click."""
        if self.note:
            self.say("")

    def restyle(self) -> None:
        """Draw everything again, after a change of settings or of what is shown."""
        for widget in self.walk_children():
            if isinstance(widget, Restyled):
                widget.restyle()

    @on(events.Mount)
    def _follow_the_app(self) -> None:
        def pressed(press: events.Key | events.MouseDown) -> None:
            self.mustamaija.input_time = press.time
            self.before_input()

        self.mustamaija.settings_signal.subscribe(self, lambda _new: self.restyle(), True)
        self.mustamaija.input_signal.subscribe(self, pressed, True)

    @on(events.Unmount)
    def _free_drawn_lines(self) -> None:
        # A cache in Textual would keep the drawn lines of a thousand closed widgets: 200 kB a game.
        with suppress(AttributeError):
            self._styles_cache.get_inner_outer.cache_clear()

    def action_help(self) -> None:
        self.mustamaija.go("help")

    def action_palette(self) -> None:
        self.mustamaija.go("palette")

    def action_settings(self) -> None:
        from mustamaija_tui.ui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def action_language(self) -> None:
        self.mustamaija.change_settings(language=_other_language())

    def action_menu(self) -> None:
        self.mustamaija.go_home()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    async def action_quit(self) -> None:
        await self.app.action_quit()


class Page(Scene):
    """A whole screen. Subclasses yield their `content`."""

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield from self.content()
        yield Footer()
        yield TooSmall()

    def on_resize(self, event: events.Resize) -> None:
        for cover in self.query(TooSmall):
            cover.fit(event.size)


class Dialog(Scene, ModalScreen[None]):
    """A box over the screen below. Subclasses yield their `content`."""

    BINDINGS = [
        *bind("back"),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]
    DEFAULT_CLASSES = "dialog"
    CORNER = "language quit"
    FOOTER = "back"

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Vertical(id="dialog"):
            yield from self.content()
        yield Footer()

    def offers(self, command: str) -> bool:
        return command not in ("help", "palette") and super().offers(command)


def _other_language() -> str:
    return next(language for language in LANGUAGES if language != current_language())
