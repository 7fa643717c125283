"""The first screen."""

from datetime import date
from functools import partial
from textwrap import wrap

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.storage.record import Player, with_default_names
from mustamaija_tui.table.menu import ENTRIES, GROUPS, Entry, Game, Menu, Place
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.levels import level_about
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.banner import Banner
from mustamaija_tui.ui.widgets.controls import ShortList
from mustamaija_tui.ui.widgets.frame import NoteLine, clickable

SECONDS_BETWEEN_LOOKS_AT_THE_DATE = 30  # A timer set for midnight would be late after a sleep.
_QUIT_WORD = N_("quit")
_LIST_KEYS = ("up", "down", "home", "end", "pageup", "pagedown", "enter", "space")
_KEY = "bold $accent on $panel"
_INDENT = " " * 4
_ABOUT_WIDTH = 35


class MenuScreen(Page[None]):
    """An entry is also a binding, with its key for an id, so the help and the palette list it."""

    AUTO_FOCUS = ""
    BINDINGS = [
        *(Binding(key, f"enter({key!r})", show=False, priority=True, id=key) for key in ENTRIES),
        *bind("palette settings", footer=True),
        Binding("left", "sideways(-1)", show=False, priority=True),
        Binding("right", "sideways(1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu(self.app)
        # The first list is the left column, and the others stand under each other on the right.
        self._lists = {
            title: ShortList(classes="apart" * (n > 1)) for n, title in enumerate(GROUPS)
        }
        self._typed, self._been_away, self._day = "", False, date.today()

    def content(self) -> ComposeResult:
        self._fill()
        games, *others = self._lists.values()
        with Container(id="menu"):
            yield Banner()
            yield HorizontalGroup(VerticalGroup(games, id="play"), VerticalGroup(*others))
        yield NoteLine()

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", _("Move")), ("← →", _("Change the level")), ("Enter", _("Choose"))]

    def label(self, command: str) -> str:
        return self._menu.label(ENTRIES[command]) if command in ENTRIES else super().label(command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "enter":
            return True
        key = str(parameters[0])
        spells_quit = self._typed and _begins_quit(self._typed + key)
        return not spells_quit and self._menu.offers(ENTRIES[key])

    def settings_changed(self) -> None:
        """Only words change, and composing anew would lose the player's place."""
        self._fill()
        self.query_one(Banner).repaint()
        self.refresh_commands()

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS_AT_THE_DATE, self._follow_the_date)
        self._welcome()

    def on_screen_suspend(self) -> None:
        self._been_away = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """This also comes at launch, when the menu has only just been filled and styled."""
        event.refresh_styles &= self._been_away
        if self._been_away:
            self._menu.look_for_unfinished()
            self._fill()
            self._welcome()

    @on(OptionList.OptionSelected)
    def _enter_chosen(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            self.action_enter(event.option_id)

    def on_key(self, event: events.Key) -> None:
        if event.key in (*_LIST_KEYS, "tab", "shift+tab"):
            return
        letter = (event.character or event.key).lower()
        self._typed = next(filter(_begins_quit, (self._typed + letter, letter)), "")
        if self._typed in _quit_words():
            self.app.exit()
        elif self._typed:
            self.say(_("To leave, type quit or press {key}.", key=self.app.key("quit")))
        else:
            keys = " ".join(sorted(key for key in self.commands if key in ENTRIES))
            self.say(_("Choose with {keys}, the arrows and Enter, or the mouse.", keys=keys))

    def action_enter(self, key: str) -> None:
        self._typed = ""
        if self._menu.suggested == "tutorial":  # A newcomer comes back from it to a first game.
            self._point_at("duel")
        self.attempt(partial(self._open, ENTRIES[key]))

    def action_sideways(self, by: int) -> None:
        pointed = isinstance(self.focused, ShortList) and self.focused.highlighted_option
        if pointed and ENTRIES[str(pointed.id)].goal in ("duel", "rated", "table_of_four"):
            self.action_level(by)
        else:
            self._point_at("tutorial" if by > 0 else "duel")

    def action_level(self, by: int) -> None:
        level = LEVELS[(LEVELS.index(self.app.settings.opponent) + by) % len(LEVELS)]
        self.app.change_settings(opponent=level)

    def _open(self, entry: Entry) -> None:
        chosen = self._menu.choose(entry)
        self.app.go(chosen) if isinstance(chosen, str) else self.app.play(*chosen)

    def _welcome(self) -> None:
        """Someone who comes back from a list on the right keeps their place in it."""
        menu = self._menu
        if menu.damaged and menu.damaged[0] not in self.note:
            self.say(f"{self.note} {menu.damaged[0]}".strip())
        if menu.suggested == "tutorial" and not self.note:
            self.say(_("New here? Press 4 for a short tutorial, or just start playing."))
        if menu.suggested != "duel" or self.focused in (None, self.query_one("#play ShortList")):
            self._point_at(menu.suggested)
        self.call_after_refresh(self._look_through_history)

    def _follow_the_date(self) -> None:
        if self._day != date.today():
            self._look_through_history()

    @work(exclusive=True)
    async def _look_through_history(self) -> None:
        self._day = date.today()
        await off_thread(self._menu.look_through_history)
        self._fill()

    def _point_at(self, goal: Game | Place) -> None:
        for group in self._lists.values():
            for index, option in enumerate(group.options):
                if ENTRIES[str(option.id)].goal == goal:
                    group.highlighted = index
                    self.set_focus(group)

    def _fill(self) -> None:
        for title, group in self._lists.items():
            group.border_title = _(title)
            offered = filter(self._menu.offers, GROUPS[title])
            group.show({entry.key: self._prompt(entry) for entry in offered})

    def _prompt(self, entry: Entry) -> Content:
        lines = [Content.assemble((f" {entry.key} ", _KEY), " ", self._menu.label(entry))]
        if entry.goal == "duel":
            lines += self._opponent()
        elif note := self._menu.note(entry):
            lines += [
                Content.styled(_INDENT + line, "not bold") for line in wrap(note, _ABOUT_WIDTH)
            ]
        return Content("\n").join(lines)

    def _opponent(self) -> list[Content]:
        level = self.app.settings.opponent
        (label,) = seat_labels(with_default_names([Player("", level)]))
        choice = Content.assemble(
            _INDENT,
            clickable(Content.styled(" ◂ ", _KEY), "screen.level(-1)"),
            f"{label.with_level} {rating(level)}".center(_ABOUT_WIDTH - 6),
            clickable(Content.styled(" ▸ ", _KEY), "screen.level(1)"),
        )
        about = [*wrap(level_about(level), _ABOUT_WIDTH), ""][:2]
        return [choice, *(Content.styled(_INDENT + line, "not bold") for line in about)]


def _quit_words() -> tuple[str, ...]:
    return "quit", "lopeta", _(_QUIT_WORD)


def _begins_quit(typed: str) -> bool:
    return any(word.startswith(typed) for word in _quit_words())
