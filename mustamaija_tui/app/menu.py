"""The menu: what it offers now, and what each entry starts or opens."""

from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from mustamaija_tui.app.daily import OPPONENT, DailyStatus, daily_status, open_daily
from mustamaija_tui.app.tour import MOTTO, Tour, stop_of, stops
from mustamaija_tui.bots.levels import rating
from mustamaija_tui.storage.games import (
    Autosave,
    Seating,
    continue_game,
    games_folder,
    latest_unfinished,
    waiting_rated_game,
)
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import Preferences
from mustamaija_tui.table.dealing import EVENING, mixed_company, new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import level_about, player_names

Game = Literal["continue", "duel", "rated", "evening", "daily"]
Route = Literal[
    "two_people",
    "tour",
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
    """The texts are untranslated. An entry with no `goal` only opens the entries `inside` it."""

    key: str
    goal: Game | Route | None
    label: str
    about: str = ""
    inside: tuple["Entry", ...] = ()

    @property
    def follows_the_level(self) -> bool:
        return self.goal in ("duel", "rated", "evening")


_EVENING = N_("Be left with Maija twice, and you lose. ← and → change the company.")
_OTHER_GAMES = (
    Entry("n", "host", N_("Host a network game")),
    Entry("j", "join", N_("Join a network game")),
    Entry("m", "custom_table", N_("Custom table")),
    Entry("g", "rated", N_("Rated duel")),
)
_LEARNING = (
    Entry("a", "tutorial", N_("Learn in five minutes")),
    Entry("t", "lessons", N_("Strategy lessons")),
    Entry("p", "puzzles", N_("Puzzles")),
    Entry("r", "rules", N_("Rules")),
)
_YOURS = (
    Entry("h", "history", N_("History")),
    Entry("s", "statistics", N_("Statistics")),
    Entry("o", "settings", N_("Settings")),
)
# To change the menu in both front ends, change this. A letter works without opening its group.
MENU = (
    Entry("c", "continue", N_("Continue the last game")),
    Entry("1", "two_people", N_("Human against human"), N_("Take turns at this screen.")),
    Entry("2", "duel", N_("Human against computer")),
    Entry("3", "evening", N_("An evening with the animals"), _EVENING),
    Entry("4", "tour", N_("The tour"), MOTTO),
    Entry("5", "daily", N_("Deal of the day"), N_("Everyone gets the same cards today.")),
    Entry("6", None, N_("Network and other games"), inside=_OTHER_GAMES),
    Entry("7", None, N_("Learn"), inside=_LEARNING),
    Entry("8", None, N_("Your games and settings"), inside=_YOURS),
)
ENTRIES = {entry.key: entry for first in MENU for entry in (first, *first.inside)}


class Welcome:
    """The two questions of a first launch."""

    WHO = N_("What is your name?")
    WHETHER_TO_LEARN = N_("Shall we go through the rules first? It takes five minutes.")

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.name = preferences.settings.name
        self.due = preferences.settings.offer_tutorial and not games_folder(True).parent.exists()

    def let_in(self, learns: bool | None) -> Route | Seating | None:
        """Where the newcomer goes. One who did not say whether to learn first gets the menu."""
        level = {"opponent": "beginner"} if learns else {}
        self._preferences.change_settings(offer_tutorial=False, name=self.name.strip(), **level)
        if learns is None:
            return None
        return "tutorial" if learns else stops()[0].sit_down(self.name)


class Menu:
    """It knows the stored games and the tour as they were when it last looked.

    `damaged` has a message for each file that could not be read.
    """

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._today: DailyStatus | None = None
        self._rated_game_waits = False
        self._left: Record | None = None
        self.look_for_unfinished()

    def look_for_unfinished(self) -> None:
        self._unfinished, self.damaged = latest_unfinished()
        self._tour = Tour()

    def look_through_history(self) -> None:
        """This takes longer as the History grows, so the full screen does it in the background."""
        with suppress(Refusal):  # Choosing one of these games tells the cause.
            self._left = read_record(self._unfinished) if self._unfinished else None
            self._today = daily_status(date.today())
            self._rated_game_waits = bool(waiting_rated_game(self._preferences.settings.name))

    @property
    def suggested(self) -> Game | Route:
        if self._unfinished:
            return "continue"
        return "evening" if self._tour.finished else "tour"

    def offers(self, entry: Entry) -> bool:
        return entry.goal != "continue" or self._unfinished is not None

    def label(self, entry: Entry) -> str:
        waits = entry.goal == "rated" and self._rated_game_waits
        return _("Continue the rated game") if waits else _(entry.label)

    def note(self, entry: Entry) -> str:
        """A few words to stand beside the label, if there is something to tell."""
        if entry.goal == "tour":
            return self._tour.whereabouts
        return self._today.note() if entry.goal == "daily" and self._today else ""

    def about(self, entry: Entry) -> str:
        level = self._preferences.settings.opponent
        if entry.goal == "duel":
            return _("{about} Rating {rating}.", about=level_about(level), rating=rating(level))
        if entry.goal == "continue" and (record := self._left):
            stop, names = stop_of(record), ", ".join(player_names(record.players))
            return f"{_(stop.place)}: {names}" if stop else names
        return _(entry.about)

    def company(self, entry: Entry) -> list[Player]:
        """The computer players whom it would bring to the table."""
        level = self._preferences.settings.opponent
        match entry.goal:
            case "duel" | "rated":
                return [Player("", level)]
            case "evening":
                return mixed_company(level, date.today())
            case "tour":
                return self._tour.current.players
            case "daily":
                return [Player("", OPPONENT)]
        return []

    def choose(self, entry: Entry) -> Route | Seating:
        """A place to go to, or a game to sit down at. Raises `Refusal`."""
        assert entry.goal
        name = self._preferences.settings.name
        players = [Player(name), *self.company(entry)]
        match entry.goal:
            case "continue":
                if path := latest_unfinished()[0]:  # Another copy may have played on meanwhile.
                    return continue_game(path)
                raise Refusal(_("There is no unfinished game to continue."))
            case "duel":
                return new_game(players), Autosave()
            case "rated":
                if path := waiting_rated_game(name):
                    return continue_game(path)
                return rated_game(players), Autosave()
            case "evening":
                return new_game(players, target=EVENING), Autosave()
            case "daily":
                return open_daily(date.today(), name)
            case place:
                return place
