"""The kinds of mistake that a person keeps making, and those that they have stopped making."""

from collections.abc import Sequence
from typing import NamedTuple

from mustamaija_tui.coach.lessons import THEMES, Theme
from mustamaija_tui.storage.outcomes import Study
from mustamaija_tui.text.language import _

RECENT_GAMES = 10  # Habits are looked for in so many games.
LEAST_CASES = 3
LEAST_GAMES = 2  # One bad game makes no habit.
MOST_HABITS = 2
CLEAN_GAMES = 5  # A habit is over when it has not shown in so many of the latest games.
# A habit counts as mended only if it had so many cases a game. A rarer one could miss the latest
# games by mere chance.
LEAST_MENDED_RATE = 0.5
_UNEXPLAINED = "other"  # The theme of the mistakes that no principle explains.
# Pairs of themes whose tips pull in opposite directions.
_OPPOSITES = (
    {"beating", "taking"},
    {"beating", "trumps"},
    {"beating", "high_cards"},
    {"lead", "trumps"},
    {"lead", "high_cards"},
    {"maija", "maija_kept"},
    {"shedding", "suits"},
)


class Habit(NamedTuple):
    """A kind of mistake that recurs."""

    theme: Theme
    cases: int
    games: int  # How many games were looked at.

    def words(self) -> str:
        return _(
            "{habit}, {n} times in {games} games",
            habit=self.theme.habit(),
            n=self.cases,
            games=self.games,
        )


class Habits(NamedTuple):
    """What a person's recent games show."""

    current: tuple[Habit, ...] = ()  # The commonest first.
    mended: Theme | None = None

    @staticmethod
    def of(studies: Sequence[Study]) -> "Habits":
        """Find a person's habits from the analyses of their games, which are given oldest first.

        A current habit is a kind of mistake that recurs in recent games and has been made lately. A
        mended habit is one that was frequent before, but has not been made lately.
        """
        made_lately = {kind for study in studies[-CLEAN_GAMES:] for kind in study.mistakes}
        recent = _recurring(studies[-RECENT_GAMES:])
        current = _without_opposites([each for each in recent if each.theme.id in made_lately])
        older_studies = studies[:-CLEAN_GAMES]
        earlier = _recurring(older_studies[-RECENT_GAMES:])
        mended = [
            each.theme
            for each in earlier
            if each.theme.id not in made_lately
            and each.cases >= LEAST_MENDED_RATE * each.games
            # A player who has swung to the opposite fault has mended nothing.
            and not any(_are_opposite(each, other) for other in current)
        ]
        return Habits(tuple(current[:MOST_HABITS]), mended[0] if mended else None)

    def praise(self) -> str:
        """A sentence on the habit that has been mended. Empty if none has."""
        if not self.mended:
            return ""
        return _(
            "Mended: {habit} has not shown in the last {n} games.",
            habit=self.mended.habit(),
            n=CLEAN_GAMES,
        )


def _recurring(studies: Sequence[Study]) -> list[Habit]:
    """The kinds of mistake that have enough cases in these games, the commonest first."""
    found = []
    for kind, theme in THEMES.items():
        cases_by_game = [study.mistakes.count(kind) for study in studies if kind in study.mistakes]
        recurs = sum(cases_by_game) >= LEAST_CASES and len(cases_by_game) >= LEAST_GAMES
        if recurs and kind != _UNEXPLAINED:
            found.append(Habit(theme, sum(cases_by_game), len(studies)))
    return sorted(found, key=lambda habit: -habit.cases)


def _without_opposites(habits: Sequence[Habit]) -> list[Habit]:
    """The habits, less any that is no commoner than an opposite habit.

    Opposite habits, such as beating too readily and taking too readily, would get contradictory
    tips.
    """
    return [
        habit
        for habit in habits
        if all(habit.cases > other.cases for other in habits if _are_opposite(habit, other))
    ]


def _are_opposite(habit: Habit, other: Habit) -> bool:
    return {habit.theme.id, other.theme.id} in _OPPOSITES
