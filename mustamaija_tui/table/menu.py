"""The menu: what it offers now, and what each entry starts or opens."""

from contextlib import suppress
from datetime import date
from typing import Any, Literal, NamedTuple, Protocol, get_args

from mustamaija_tui.coach.daily import DailyStatus, daily_status, open_daily
from mustamaija_tui.storage.games import (
    Autosave,
    continue_game,
    games_folder,
    latest_unfinished,
    waiting_rated_game,
)
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.table.dealing import new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _

Game = Literal["continue", "two_people", "duel", "rated", "table_of_four", "daily"]
Place = Literal[
    "custom_table",
    "tutorial",
    "lessons",
    "puzzles",
    "rules",
    "host",
    "join",
    "history",
    "statistics",
    "settings",
]


class Entry(NamedTuple):
    key: str
    goal: Game | Place
    label: str


# To change the menu in both front ends, change this. The titles and labels are untranslated.
GROUPS = {
    N_("Play a game"): (
        Entry("c", "continue", N_("Continue the last game")),
        Entry("1", "two_people", N_("Human against human")),
        Entry("2", "duel", N_("Human against computer")),
        Entry("g", "rated", N_("Rated game against this level")),
        Entry("9", "table_of_four", N_("Table of four")),
        Entry("3", "custom_table", N_("Custom table")),
        Entry("6", "daily", N_("Deal of the day")),
    ),
    N_("Learn"): (
        Entry("4", "tutorial", N_("Learn in five minutes")),
        Entry("t", "lessons", N_("Strategy lessons")),
        Entry("5", "puzzles", N_("Puzzles")),
        Entry("r", "rules", N_("Rules")),
    ),
    N_("With friends"): (
        Entry("7", "host", N_("Host a network game")),
        Entry("8", "join", N_("Join a network game")),
    ),
    N_("Your games"): (
        Entry("h", "history", N_("History")),
        Entry("s", "statistics", N_("Statistics")),
        Entry("o", "settings", N_("Settings")),
    ),
}
ENTRIES = {entry.key: entry for group in GROUPS.values() for entry in group}


class Preferences(Protocol):
    """A front end's settings. A change takes effect at once, and is remembered if it can be."""

    @property
    def settings(self) -> Settings: ...

    def change_settings(self, **changes: Any) -> None: ...


class Menu:
    """It knows the stored games as they were when it last looked.

    `damaged` has a message for each file that could not be read.
    """

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._today: DailyStatus | None = None
        self._rated_game_waits = False
        self.look_for_unfinished()

    def look_for_unfinished(self) -> None:
        self._unfinished, self.damaged = latest_unfinished()

    def look_through_history(self) -> None:
        """This takes longer as the History grows, so the full screen does it in the background."""
        with suppress(Refusal):  # Choosing one of these games tells the cause.
            self._today = daily_status(date.today())
            self._rated_game_waits = bool(waiting_rated_game(self._preferences.settings.name))

    @property
    def suggested(self) -> Game | Place:
        if self._unfinished:
            return "continue"
        is_new = self._preferences.settings.offer_tutorial and not games_folder(True).exists()
        return "tutorial" if is_new else "duel"

    def offers(self, entry: Entry) -> bool:
        return entry.goal != "continue" or self._unfinished is not None

    def label(self, entry: Entry) -> str:
        waits = entry.goal == "rated" and self._rated_game_waits
        return _("Continue the rated game") if waits else _(entry.label)

    def note(self, entry: Entry) -> str:
        """A few words to stand beside the label, if there is something to tell."""
        return self._today.note() if entry.goal == "daily" and self._today else ""

    def choose(self, entry: Entry) -> Place | tuple[Record, Autosave]:
        """A place to go to, or a game to sit down at. Raises `Refusal`."""
        settings = self._preferences.settings
        if settings.offer_tutorial and entry.goal in (*get_args(Game), "tutorial"):
            self._preferences.change_settings(offer_tutorial=False)
        me, computer = Player(settings.name), Player("", settings.opponent)
        match entry.goal:
            case "continue":
                if path := latest_unfinished()[0]:  # Another copy may have played on meanwhile.
                    return continue_game(path)
                raise Refusal(_("There is no unfinished game to continue."))
            case "two_people":
                return new_game([me, Player("")]), Autosave()
            case "duel":
                return new_game([me, computer]), Autosave()
            case "rated":
                if path := waiting_rated_game(me.name):
                    return continue_game(path)
                return rated_game([me, computer]), Autosave()
            case "table_of_four":
                return new_game([me, computer, computer, computer]), Autosave()
            case "daily":
                return open_daily(date.today(), me.name)
            case place:
                return place
