"""The History: a tab with the guest book, one with all games, and one for each person."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from mustamaija_tui.app.daily import DailyStatus, daily_status
from mustamaija_tui.app.history import (
    NO_GAMES,
    WHAT_AIDED_MEANS,
    History,
    history_if_quick,
    read_history,
)
from mustamaija_tui.app.stored_games import GAME_COMMANDS, HistoryRow, StoredMatch
from mustamaija_tui.storage.person import Person
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.dialogs.confirm import ask
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.history.book import OpenBook
from mustamaija_tui.ui.screens.history.games import GameList, column_headings, with_opened_games
from mustamaija_tui.ui.widgets.controls import LazyRow, PointingList, Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

# The indexes of the tabs. Each person's follows these.
_BOOK = 0
_ALL_GAMES = 1
_FIRST_PERSON = 2

_FILES_BETWEEN_REPORTS = 20
# The screen's commands that act on a game, each with the name that the game's row has for it.
_ON_A_GAME = {name: name for name in GAME_COMMANDS} | {"replay": "review"}


class HistoryScreen(Page[None]):
    """The screen of stored games. It opens on the guest book, or on the list if that is empty."""

    CSS_PATH = "history.tcss"
    AUTO_FOCUS = "#entries, #games"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]
    BINDINGS = [
        *bind("back", action="step_back", footer=True),
        *bind("open continue review export delete", footer=True),
        *bind("replay menu"),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
        Binding("right,tab", "turn(1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._history: History | None = None
        self._today: DailyStatus | None = None
        self._tab = _BOOK
        self._rows: list[HistoryRow] = []  # The open tab's matches and single games.
        self._listed: list[HistoryRow] = []  # Those, with the games of the opened matches.
        self._opened: set[str] = set()  # The ids of the matches whose games are listed.
        self._cursor = 0  # In the list of games.
        self._entry = 0  # The cursor in the guest book.
        self._came_from_book = False  # Whether the open list was reached through an entry.
        self._reader = playing(self.app.settings)  # The person who is looking at the History.
        self._readable = self.attempt(self._read_short_history)

    @property
    def heading(self) -> str:
        if not self._history:
            return _("History")
        if self._tab == _BOOK:
            return self._history.book.heading
        return self._history.heading(self._person)

    def content(self) -> ComposeResult:
        if history := self._history:
            labels = [_("Guest book"), _("All games")]
            labels += [shown_name(person.name) for person in self._people]
            tabs = [Tab(Content(label), id=f"tab-{n}") for n, label in enumerate(labels)]
            tab_bar = Tabs(*tabs, active=f"tab-{self._tab}")
            tab_bar.can_focus = False  # The keys stay with the list.
            yield tab_bar
            with Vertical(classes="page"):
                if self._tab == _BOOK:
                    yield OpenBook(history.book, self._entry)
                else:
                    yield from self._list_of_games()
        else:
            yield Prose(_("Reading the games…") if self._readable else "", "empty")
        yield NoteLine(self.note)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("← → Tab", _("Another tab")), ("↑ ↓", _("Move"))]

    def label(self, command: str) -> str:
        """The command's label. "Open" becomes "Close" on a match that is already unfolded."""
        if command != "open":
            return super().label(command)
        row = self._row
        if isinstance(row, StoredMatch) and row.match.id in self._opened:
            return _("Close")
        return _("Open")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable the commands on a game or an entry only if the cursor is on one."""
        if action == "open" and self._tab == _BOOK:
            return bool(self._history and self._history.book.entries)
        if action == "open" or action in _ON_A_GAME:
            return self._row is not None
        return True

    def ready(self, command: str) -> bool:
        """Whether the row under the cursor allows the command. Other commands are always ready."""
        row = self._row
        if row and command in _ON_A_GAME:
            return _ON_A_GAME[command] in row.offers
        return True

    @work
    async def on_mount(self) -> None:
        """Read the History if it was too long to read at once. Then look up the deal of the day."""
        if self._readable and not self._history:
            await self._read_long_history()
        with suppress(Refusal):  # Reading the History has already reported this failure.
            self._today = await off_thread(partial(daily_status, date.today(), self._reader))
            for line in self.query("#above").results(Prose):
                line.update(self._line_above_the_list())

    # What is shown.

    @property
    def _people(self) -> list[Person]:
        """The people who have a tab. Someone who plays alone needs none."""
        people = self._history.people if self._history else []
        return people if len(people) > 1 else []

    @property
    def _person(self) -> Person | None:
        """The person whose tab is open, if it is a person's."""
        return self._people[self._tab - _FIRST_PERSON] if self._tab >= _FIRST_PERSON else None

    @property
    def _row(self) -> HistoryRow | None:
        """The row under the cursor. None in the guest book, and in an empty list."""
        return self._listed[self._cursor] if self._listed else None

    def _list_of_games(self) -> ComposeResult:
        if not self._listed:
            yield Prose(_(NO_GAMES), "empty")
            return
        yield Prose(self._line_above_the_list(), "heading", id="above")
        yield Static(LazyRow(column_headings), id="headings")
        yield GameList(self._listed, self._opened, self._cursor)
        yield Prose(_(WHAT_AIDED_MEANS), "muted")

    def _line_above_the_list(self) -> str:
        """A line about the tab's person or, on the tab of all games, about the deal of the day."""
        if self._history and (person := self._person):
            return self._history.about(person)
        return self._today.line() if self._today else ""

    def _take_history(self, history: History | None) -> None:
        """Keep a History that has been read, and select its first tab with something to show.

        None means that it has not been read yet.
        """
        self._history = history
        if history:
            self.note = history.warning
            self._select_tab(_BOOK if history.book.entries else _ALL_GAMES)

    def _select_tab(self, tab: int, cursor: int = 0) -> None:
        """Make this the current tab, with the cursor on that row. The caller redraws the screen."""
        assert self._history
        self._tab = tab
        self._rows = [] if tab == _BOOK else self._history.rows(self._person)
        self._listed = with_opened_games(self._rows, self._opened)
        self._cursor = max(min(cursor, len(self._listed) - 1), 0)

    def _read_short_history(self) -> None:
        """Read the History before the screen opens, if that is quick.

        Keys that the player types ahead then act on the right game.
        """
        self._take_history(history_if_quick(self._reader))

    async def _read_long_history(self) -> None:
        """Read the History in a thread, showing the progress, and then redraw the screen."""
        try:
            history = await off_thread(partial(read_history, self._reader, self._report_progress))
            self._take_history(history)
        except Refusal as refusal:
            self._readable = False
            self.say(str(refusal))
        self.call_next(self.recompose)

    def _report_progress(self, done: int, total: int) -> None:
        """Show the reading's progress now and then. This is called from the reading thread."""
        if done % _FILES_BETWEEN_REPORTS == 0:
            self.call_later(self._show_progress, done, total)

    def _show_progress(self, done: int, total: int) -> None:
        if not self._history:
            told = _("Reading the games: {done} of {total}", done=done, total=total)
            self.query_one(".empty", Prose).update(told)

    # Moving about.

    async def action_turn(self, by: int) -> None:
        """Go to the next tab, or with -1 to the previous one. After the last comes the first."""
        if self._history:
            self._came_from_book = False
            self._select_tab((self._tab + by) % (_FIRST_PERSON + len(self._people)))
            await self.recompose()

    @on(Tabs.TabActivated)
    async def _show_clicked_tab(self, event: Tabs.TabActivated) -> None:
        tab = int(event.tabs.active.removeprefix("tab-"))
        if event.tabs.is_attached and tab != self._tab:
            self._came_from_book = False
            self._select_tab(tab)
            await self.recompose()

    @on(PointingList.OptionHighlighted, "#entries")
    def _follow_cursor_in_book(self, event: PointingList.OptionHighlighted) -> None:
        self._entry = event.option_index

    @on(PointingList.OptionHighlighted, "#games")
    def _follow_cursor(self, event: PointingList.OptionHighlighted) -> None:
        """Remember the row under the cursor, and warn if its file is damaged."""
        if event.option_list.is_attached and event.option_index < len(self._listed):
            self._cursor = event.option_index
            if damage := self._listed[self._cursor].damage:
                self.say(damage)
            self.refresh_commands()

    @on(PointingList.OptionSelected)
    async def _open_chosen(self) -> None:
        if self.is_active:
            await self.action_open()

    async def action_open(self) -> None:
        """Open what is under the cursor."""
        row = self._row
        if self._tab == _BOOK:
            await self._show_games_of_entry()
        elif isinstance(row, StoredMatch):
            self._opened ^= {row.match.id}  # It opens if it was closed, and closes if it was open.
            self._listed = with_opened_games(self._rows, self._opened)
            self.query_one(GameList).show(self._listed, self._cursor)
            self.refresh_commands()
        elif row:
            await self.run_action(row.usual_command)

    async def _show_games_of_entry(self) -> None:
        """Switch to the list of all games, with the chosen entry's evening unfolded in it."""
        assert self._history
        evening = self._history.book.entries[self._entry].evening
        self._opened.add(evening.id)
        self._came_from_book = True
        self._select_tab(_ALL_GAMES)
        for index, row in enumerate(self._listed):
            if isinstance(row, StoredMatch) and row.match is evening:
                self._cursor = index
        await self.recompose()

    async def action_step_back(self) -> None:
        """Return to the guest book if the player came from it. Otherwise close the screen."""
        if self._came_from_book:
            self._came_from_book = False
            self._select_tab(_BOOK)
            await self.recompose()
        else:
            self.action_back()

    # The commands on a game or a match.

    def action_continue(self) -> None:
        self._do_on_row("continue", lambda row: self.app.go_to(row.resume()))

    def action_review(self) -> None:
        self._do_on_row("review", lambda row: self.app.review(row.open()))

    def action_replay(self) -> None:
        # A replay is allowed whenever a review is.
        self._do_on_row("review", lambda row: self.app.analyse(row.open()))

    def action_export(self) -> None:
        self._do_on_row("export", lambda row: self.say(row.export()))

    def action_delete(self) -> None:
        self._do_on_row("delete", self._ask_to_delete)

    def _do_on_row(self, command: str, action: Callable[[HistoryRow], object]) -> None:
        """Call `action` with the row under the cursor, or say why it does not allow `command`."""
        row = self._row
        assert row
        if why_not := row.why_not(command):
            self.say(why_not)
        elif self.attempt(partial(action, row)):
            for games in self.query(GameList):  # Reviewing an unfinished game marks it as aided.
                games.redraw(self._cursor)

    def _ask_to_delete(self, row: HistoryRow) -> None:
        ask(self.app, lambda: row.whether_to_delete, partial(self._change, row.delete))

    def _change(self, change: Callable[[], object]) -> None:
        """Make a change to the games or the people, and show the History as it is after that."""
        self.attempt(change)
        self.attempt(self._read_again)
        self.call_later(self.recompose)

    def _read_again(self) -> None:
        """Read the History, and stay on the same person's tab if they still have one."""
        person = self._person
        self._history = read_history(self._reader)
        self._entry = 0
        ids = [each.id for each in self._people]
        if person and person.id in ids:
            self._select_tab(_FIRST_PERSON + ids.index(person.id), self._cursor)
        else:
            self._select_tab(_ALL_GAMES, self._cursor)
