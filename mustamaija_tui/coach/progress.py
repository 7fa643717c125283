"""One person's progress: their rating, the levels beaten, their accuracy and their mistakes."""

from dataclasses import dataclass
from statistics import fmean

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.habits import Habits
from mustamaija_tui.coach.rating import PROVISIONAL_BELOW
from mustamaija_tui.storage.outcomes import Study
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.players import level_name

GAMES_STUDIED = 20  # How many of each person's latest games are studied.
GAMES_IN_FORM = 5  # The accuracy that is shown is the mean of this many latest games.


@dataclass(frozen=True, slots=True)
class Rung:
    """One computer level, with a person's wins and losses in rated duels against it."""

    level: str
    wins: int = 0
    losses: int = 0

    @property
    def name(self) -> str:
        return level_name(self.level)

    @property
    def rating(self) -> int:
        return rating(self.level)

    @property
    def beaten(self) -> bool:
        return self.wins > 0

    @property
    def score(self) -> str:
        return f"{self.wins}–{self.losses}" if self.wins or self.losses else ""


@dataclass(frozen=True, slots=True)
class PlayerProgress:
    """One person's statistics."""

    name: str = ""  # As they last spelled it.
    games: int = 0  # How many rated games they have played.
    ratings: tuple[int, ...] = ()  # Before the first rated game and after each. Empty with none.
    ladder: tuple[Rung, ...] = tuple(map(Rung, LEVELS))  # From weak to strong.
    studies: tuple[Study, ...] = ()  # Of the games in which they made a decision, from old to new.
    last_duelled: str | None = None  # The level of the latest opponent that they chose for a duel.

    @property
    def level_to_beat(self) -> str:
        """The level above the strongest one beaten, or the top level once that is beaten."""
        beaten = [index for index, rung in enumerate(self.ladder) if rung.beaten]
        next_index = beaten[-1] + 1 if beaten else 0
        return self.ladder[min(next_index, len(self.ladder) - 1)].level

    @property
    def rating(self) -> int | None:
        return self.ratings[-1] if self.ratings else None

    @property
    def accuracies(self) -> list[float]:
        """The accuracy of each studied game, from 0 to 100."""
        return [study.accuracy for study in self.studies if study.accuracy is not None]

    def rating_line(self) -> str:
        if self.rating is None:
            return _("No rating yet: play a rated game to get one.")
        own = self.rating
        nearest = min(self.ladder, key=lambda rung: abs(rung.rating - own))
        values = {"rating": own, "level": nearest.name}
        if self.games < PROVISIONAL_BELOW:
            return ngettext(
                "Rating {rating}, provisional after {n} game",
                "Rating {rating}, provisional after {n} games",
                self.games,
                **values,
            )
        return _("Rating {rating} after {n} games, nearest to {level}", n=self.games, **values)

    def accuracy_line(self) -> str:
        latest = self.accuracies[-GAMES_IN_FORM:]
        if not latest:
            return _("Accuracy shows here after a game without hints or undo.")
        return ngettext(
            "Accuracy {percent} in the last game",
            "Accuracy {percent} in the last {n} games",
            len(latest),
            percent=percent(fmean(latest) / 100),
        )

    def ladder_line(self) -> str:
        beaten = sum(rung.beaten for rung in self.ladder)
        return _("Levels beaten: {n} of {total}", n=beaten, total=len(self.ladder))

    def habit_lines(self) -> tuple[str, str]:
        """Two lines on the person's recurring mistakes: the commonest one, and a tip for it.

        If no mistake recurs, the first line says so, and the second is praise or is empty.
        """
        habits = Habits.of(self.studies)
        if habits.current:
            habit = habits.current[0]
            return _("A habit to mend: {habit}.", habit=habit.words()), habit.theme.tip()
        if self.studies:
            return _("No mistake recurs in the latest games."), habits.praise()
        return _("Mistakes that recur in your games will show here."), ""
