"""The menu's entries, with their keys and texts."""

from typing import Literal, NamedTuple

from mustamaija_tui.app.destination import Route
from mustamaija_tui.app.tour import MOTTO
from mustamaija_tui.text.language import N_

GameKind = Literal["continue", "duel", "rated", "evening", "daily"]


class Entry(NamedTuple):
    """One line of the menu. Its texts are untranslated."""

    key: str
    # What the entry does: it starts a game, opens a screen, or switches between rated and practice
    # games ("stakes"). It is None for a group, which only opens the entries `inside` it.
    goal: GameKind | Route | Literal["stakes"] | None
    label: str
    about: str = ""
    inside: tuple["Entry", ...] = ()

    @property
    def searches_history(self) -> bool:
        """Whether choosing this entry reads all the stored games, which can take a moment."""
        return self.goal == "daily"

    @property
    def follows_the_level(self) -> bool:
        """Whether this entry's computer players depend on the level that the player has chosen."""
        return self.goal in ("duel", "rated", "evening")

    @property
    def follows_the_stakes(self) -> bool:
        """Whether the player's choice between rated and practice games applies to this entry."""
        return self.goal in ("duel", "evening")


PEOPLE_KEY = "9"
STAKES_KEY = "0"  # It switches the duel and the evening between rated and practice games.
_EVENING = N_("Be left with Maija twice, and you lose. ← and → change the company.")
_OTHER_GAMES = (
    Entry("n", "host", N_("Host a network game")),
    Entry("j", "join", N_("Join a network game")),
    Entry("m", "custom_table", N_("Custom table")),
    Entry(STAKES_KEY, "stakes", N_("Switch to rated games")),
    Entry("g", "rated", N_("Rated duel")),
)
_LEARNING = (
    Entry("a", "tutorial", N_("Learn in five minutes")),
    Entry("t", "lessons", N_("Strategy lessons")),
    Entry("p", "puzzles", N_("Puzzles")),
    Entry("r", "rules", N_("Rules")),
)
_YOURS = (
    Entry("h", "history", N_("Guest book and History")),
    Entry("s", "statistics", N_("Statistics")),
    Entry("o", "settings", N_("Settings")),
    Entry(PEOPLE_KEY, "people", N_("People")),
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
