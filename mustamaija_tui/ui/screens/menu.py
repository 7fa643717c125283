"""The first screen. All that it leads to is imported only when chosen."""

from datetime import date
from importlib import import_module
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mustamaija_tui.storage.games import continue_game, games_folder, latest_unfinished
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.commands import COMMANDS, bind
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.banner import Banner
from mustamaija_tui.ui.widgets.bars import NoteLine
from mustamaija_tui.ui.widgets.rows import Column, Rows


class Entry(NamedTuple):
    key: str
    label: str
    action: str


_CONTINUE = Entry("c", N_("Continue the last game"), "continue")
_COMPUTER = Entry("2", N_("Human against computer"), "one_person")
_TUTORIAL = Entry("4", N_("Learn in five minutes"), "open('screens.lesson', 'LessonScreen')")
_ENTRIES = (
    Entry("1", N_("Human against human"), "two_people"),
    _COMPUTER,
    Entry("3", N_("Custom table"), "open('screens.setup', 'SetupScreen')"),
    _TUTORIAL,
    Entry("5", N_("Puzzles"), "open('screens.puzzles', 'PuzzleList')"),
    Entry("6", N_("Deal of the day"), "daily"),
    Entry("7", N_("Host a network game"), "open('network', 'host_screen')"),
    Entry("8", N_("Join a network game"), "open('network', 'join_screen')"),
    Entry("h", N_("History"), "open('screens.history', 'HistoryScreen')"),
    Entry("s", N_("Statistics"), "open('screens.statistics', 'StatisticsScreen')"),
    Entry("o", N_("Settings"), "settings"),
    Entry("r", N_("Rules"), "open('screens.help', 'Help')"),
    Entry("", N_("Quit"), "quit"),
)
_BY_ACTION = {entry.action: entry for entry in _ENTRIES if entry.action not in COMMANDS}
_LIST_KEYS = ("up", "down", "home", "end", "pageup", "pagedown", "enter", "space")
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_lock")  # Some terminals report these too.
_QUIT_WORDS = ("quit", "lopeta")


class MenuScreen(Page):
    BINDINGS = bind("settings")
    FOOTER = "settings palette"

    def __init__(self) -> None:
        super().__init__()
        self._typed = ""
        self._entries: tuple[Entry, ...] = _ENTRIES
        self._rows = Rows(
            [Column(2, accent=True), Column()],
            lambda: len(self._entries),
            self._cells,
            one_click=True,
        )

    def content(self) -> ComposeResult:
        with Horizontal(id="menu"):
            yield Banner()
            yield Vertical(self._rows, id="entries")
        yield NoteLine()

    @property
    def commands(self) -> list[str]:
        """The entries too, so that the help and the palette have them."""
        own = [entry.action for entry in self._entries]
        return list(dict.fromkeys(own + super().commands))

    def label(self, command: str) -> str:
        return _(_BY_ACTION[command].label) if command in _BY_ACTION else super().label(command)

    def key(self, command: str) -> str:
        return _BY_ACTION[command].key if command in _BY_ACTION else super().key(command)

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        unfinished, damaged = latest_unfinished()
        self._entries = (_CONTINUE, *_ENTRIES) if unfinished else _ENTRIES
        self._rows.styles.height = len(self._entries)
        if damaged and damaged[0] not in self.note:
            self.say(f"{self.note} {damaged[0]}".strip())
        if unfinished:
            self._rows.move_to(0)
        elif self.mustamaija.settings.offer_tutorial and not games_folder(finished=True).exists():
            self._rows.move_to(self._entries.index(_TUTORIAL))
            self.say(
                self.note or _("New here? Press 4 for a short tutorial, or just start playing.")
            )
        self._rows.repaint()

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        await self._choose(self._entries[min(event.index, len(self._entries) - 1)])

    async def on_key(self, event: events.Key) -> None:
        if event.key in _LIST_KEYS or event.key.endswith(_MODIFIERS):
            return
        letter = (event.character or event.key).lower()
        self._typed = next(filter(_starts_quit, (self._typed + letter, letter)), "")
        if self._typed in _QUIT_WORDS:
            self.app.exit()
        elif self._typed:
            self.say(_("To leave, type quit or press {key}.", key=self.key("quit")))
        elif entry := next((entry for entry in self._entries if entry.key == letter), None):
            await self._choose(entry)
        else:
            keys = " ".join(entry.key for entry in self._entries if entry.key)
            self.say(_("Choose with {keys}, the arrows and Enter, or the mouse.", keys=keys))

    def action_open(self, module: str, screen: str) -> None:
        self.app.push_screen(getattr(import_module(f"mustamaija_tui.ui.{module}"), screen)())

    def action_two_people(self) -> None:
        self._deal(Player(""))

    def action_one_person(self) -> None:
        self._deal(Player("", self.mustamaija.settings.opponent))

    def action_daily(self) -> None:
        from mustamaija_tui.table.dealing import deal_of_the_day

        self.mustamaija.play(deal_of_the_day(date.today(), self.mustamaija.settings.name))

    def action_continue(self) -> None:
        path, _damaged = latest_unfinished()
        if path is None:
            self.say(_("There is no unfinished game to continue."))
        else:
            self.attempt(lambda: self.mustamaija.play(*continue_game(path)))

    async def _choose(self, entry: Entry) -> None:
        await self.run_action(entry.action)
        if self.mustamaija.settings.offer_tutorial and entry.key.isdigit():
            self.mustamaija.change_settings(offer_tutorial=False)
            self._rows.move_to(self._entries.index(_COMPUTER))

    def _deal(self, opponent: Player) -> None:
        from mustamaija_tui.table.dealing import new_game

        self.mustamaija.play(new_game([Player(self.mustamaija.settings.name), opponent]))

    def _cells(self, row: int) -> tuple[str, str]:
        entry = self._entries[row]
        return entry.key or self.key("quit"), _(entry.label)


def _starts_quit(typed: str) -> bool:
    return any(word.startswith(typed) for word in _QUIT_WORDS)
