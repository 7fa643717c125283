"""The first screen."""

from contextlib import suppress
from datetime import date
from functools import partial
from textwrap import wrap
from typing import Literal, NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.daily import DailyStatus, daily_status, open_daily
from mustamaija_tui.storage.games import continue_game, games_folder, latest_unfinished
from mustamaija_tui.storage.record import Player, with_default_names
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.levels import level_about
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.shell import Route
from mustamaija_tui.ui.widgets.banner import Banner
from mustamaija_tui.ui.widgets.controls import ShortList
from mustamaija_tui.ui.widgets.frame import NoteLine, clickable

Game = Literal["continue", "two_people", "duel", "table_of_four", "daily"]


class Entry(NamedTuple):
    key: str
    label: str
    goal: Route | Game


_CONTINUE = Entry("c", N_("Continue the last game"), "continue")
_DUEL = Entry("2", N_("Human against computer"), "duel")
_DAILY = Entry("6", N_("Deal of the day"), "daily")
_TUTORIAL = Entry("4", N_("Learn in five minutes"), "tutorial")
_GROUPS = {
    "play": (
        _CONTINUE,
        Entry("1", N_("Human against human"), "two_people"),
        _DUEL,
        Entry("9", N_("Table of four"), "table_of_four"),
        Entry("3", N_("Custom table"), "custom_table"),
        _DAILY,
    ),
    "learn": (
        _TUTORIAL,
        Entry("t", N_("Strategy lessons"), "lessons"),
        Entry("5", N_("Puzzles"), "puzzles"),
        Entry("r", N_("Rules"), "rules"),
    ),
    "friends": (
        Entry("7", N_("Host a network game"), "host"),
        Entry("8", N_("Join a network game"), "join"),
    ),
    "yours": (
        Entry("h", N_("History"), "history"),
        Entry("s", N_("Statistics"), "statistics"),
        Entry("o", N_("Settings"), "settings"),
    ),
}
_TITLES = {
    "play": N_("Play a game"),
    "learn": N_("Learn"),
    "friends": N_("With friends"),
    "yours": N_("Your games"),
}
_ENTRIES = {entry.key: entry for group in _GROUPS.values() for entry in group}
_QUIT_WORD = N_("quit")
_QUIT_WORDS = ("quit", "lopeta")
_LIST_KEYS = ("up", "down", "home", "end", "pageup", "pagedown", "enter", "space")
_KEY = "bold $accent on $panel"
_INDENT = " " * 4
_ABOUT_WIDTH = 35


class MenuScreen(Page[None]):
    """An entry is also a binding, with its key for an id, so the help and the palette list it."""

    BINDINGS = [
        *(Binding(key, f"enter({key!r})", show=False, priority=True, id=key) for key in _ENTRIES),
        *bind("palette settings", footer=True),
        Binding("left", "sideways(-1)", show=False, priority=True),
        Binding("right", "sideways(1)", show=False, priority=True),
    ]

    _typed = ""
    _can_continue = False
    _today: DailyStatus | None = None

    def content(self) -> ComposeResult:
        with Container(id="menu"):
            yield Banner()
            with HorizontalGroup():
                yield VerticalGroup(self._group("play"), self._group("friends"), id="left")
                yield VerticalGroup(self._group("learn"), self._group("yours"))
        yield NoteLine()

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", _("Move")), ("← →", _("Change the level")), ("Enter", _("Choose"))]

    def label(self, command: str) -> str:
        return _(_ENTRIES[command].label) if command in _ENTRIES else super().label(command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "enter":
            return True
        spells_quit = self._typed and _begins_quit(f"{self._typed}{parameters[0]}")
        return not spells_quit and (self._can_continue or parameters[0] != _CONTINUE.key)

    def settings_changed(self) -> None:
        """Only words change, and composing anew would lose the player's place."""
        for name in _GROUPS:
            self._fill(self.query_one(f"#{name}", ShortList))
        self.query_one(Banner).repaint()
        self.refresh_commands()

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        unfinished, damaged = latest_unfinished()
        self._can_continue = unfinished is not None
        self._fill(self.query_one("#play", ShortList))
        self.call_after_refresh(self._look_up_today)
        if damaged and damaged[0] not in self.note:
            self.say(f"{self.note} {damaged[0]}".strip())
        if unfinished:
            self._point_at(_CONTINUE)
        elif self.app.settings.offer_tutorial and not games_folder(finished=True).exists():
            self._point_at(_TUTORIAL)
            self.say(
                self.note or _("New here? Press 4 for a short tutorial, or just start playing.")
            )
        elif self._pointed is None or self.focused is self.query_one("#play"):
            self._point_at(_DUEL)

    @on(OptionList.OptionSelected)
    def _enter_chosen(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            self.action_enter(event.option_id)

    def on_key(self, event: events.Key) -> None:
        if event.key in (*_LIST_KEYS, "tab", "shift+tab"):
            return
        letter = (event.character or event.key).lower()
        self._typed = next(filter(_begins_quit, (self._typed + letter, letter)), "")
        if self._typed in (*_QUIT_WORDS, _(_QUIT_WORD)):
            self.app.exit()
        elif self._typed:
            self.say(_("To leave, type quit or press {key}.", key=self.app.key("quit")))
        else:
            keys = " ".join(sorted(key for key in self.commands if key in _ENTRIES))
            self.say(_("Choose with {keys}, the arrows and Enter, or the mouse.", keys=keys))

    def action_enter(self, key: str) -> None:
        app, self._typed = self.app, ""
        me, computer = Player(app.settings.name), Player("", app.settings.opponent)
        match goal := _ENTRIES[key].goal:
            case "continue":
                self.attempt(self._continue)
            case "two_people":
                app.play(new_game([me, Player("")]))
            case "duel":
                app.play(new_game([me, computer]))
            case "table_of_four":
                app.play(new_game([me, computer, computer, computer]))
            case "daily":
                self.attempt(lambda: app.play(*open_daily(date.today(), me.name)))
            case _:
                app.go(goal)
        if app.settings.offer_tutorial and key.isdigit():
            app.change_settings(offer_tutorial=False)
            self._point_at(_DUEL)

    def action_sideways(self, by: int) -> None:
        if self._pointed == _DUEL.key:
            self.action_level(by)
        else:
            self._point_at(_TUTORIAL if by > 0 else _DUEL)

    def action_level(self, by: int) -> None:
        level = LEVELS[(LEVELS.index(self.app.settings.opponent) + by) % len(LEVELS)]
        self.app.change_settings(opponent=level)
        self._point_at(_DUEL)

    @work(exclusive=True)
    async def _look_up_today(self) -> None:
        with suppress(Refusal):  # The note on unreadable folders is up already.
            self._today = await off_thread(partial(daily_status, date.today()))
            for group in self.query("#play").results(ShortList):  # Gone, if the app is closing.
                self._fill(group)

    def _continue(self) -> None:
        path, _damaged = latest_unfinished()
        if path is None:
            self.say(_("There is no unfinished game to continue."))
        else:
            self.app.play(*continue_game(path))

    @property
    def _pointed(self) -> str | None:
        option = isinstance(self.focused, ShortList) and self.focused.highlighted_option
        return option.id if option else None

    def _point_at(self, entry: Entry) -> None:
        name = next(name for name, entries in _GROUPS.items() if entry in entries)
        group = self.query_one(f"#{name}", ShortList)
        group.highlighted = group.get_option_index(entry.key)
        self.set_focus(group)

    def _group(self, name: str) -> ShortList:
        return self._fill(ShortList(id=name))

    def _fill(self, group: ShortList) -> ShortList:
        name = str(group.id)
        group.border_title = _(_TITLES[name])
        entries = (entry for entry in _GROUPS[name] if entry != _CONTINUE or self._can_continue)
        group.show({entry.key: self._prompt(entry) for entry in entries})
        return group

    def _prompt(self, entry: Entry) -> Content:
        lines = [Content.assemble((f" {entry.key} ", _KEY), " ", _(entry.label))]
        if entry == _DUEL:
            lines += self._opponent()
        elif entry == _DAILY and self._today and (result := self._today.note()):
            lines.append(Content.styled(_INDENT + result, "not bold"))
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


def _begins_quit(typed: str) -> bool:
    return any(word.startswith(typed) for word in (*_QUIT_WORDS, _(_QUIT_WORD)))
