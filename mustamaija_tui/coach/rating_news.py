"""What a finished game did to its players' ratings, and whom to play next."""

from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.rating import (
    PROVISIONAL_BELOW,
    Result,
    ratings_through,
    result_of,
    results_by_person,
)
from mustamaija_tui.storage.outcome_cache import Progress, finished_games
from mustamaija_tui.storage.record import Record, person_key
from mustamaija_tui.text.language import _
from mustamaija_tui.text.levels import level_name

RUN_TO_JUDGE = 5
WINS_TO_CLIMB = 3
LOSSES_TO_DESCEND = 4


@dataclass(frozen=True, slots=True)
class RatingNews:
    """`played` is the strongest level at the table, and `suggested` one to try instead.

    `games` counts the person's rated games up to and including this one.
    """

    seat: int
    before: int
    after: int
    played: str
    suggested: str | None
    games: int = PROVISIONAL_BELOW

    def line(self) -> str:
        if self.games == 1:  # There was no rating before, so there is no change to tell.
            return _("Your first rating: {rating}, provisional", rating=self.after)
        change = f"{self.after - self.before:+}"
        if self.games < PROVISIONAL_BELOW:
            return _("Rating {rating} ({change}), provisional", rating=self.after, change=change)
        return _("Rating {rating} ({change})", rating=self.after, change=change)

    def suggestion(self) -> str:
        """Empty while the level suits."""
        if self.suggested is None:
            return ""
        level = level_name(self.suggested)
        if LEVELS.index(self.suggested) > LEVELS.index(self.played):
            return _("You are ready for the next level: {level}.", level=level)
        return _("For a more even game, try an easier level: {level}.", level=level)


def rating_news(record: Record, progress: Progress | None = None) -> list[RatingNews]:
    """For each person whose game was rated. Reads the History as `overview` does."""
    if not record.rated:
        return []
    games, _skipped = finished_games(progress)
    while games and not games[-1].is_of(record):
        games.pop()
    if not games:
        return []
    game, results = games[-1], results_by_person(games)
    played = max((seat.kind for seat in game.seats if seat.kind in LEVELS), key=LEVELS.index)
    news = []
    for seat in game.people:
        if result_of(game, seat):
            own = results[person_key(game.seats[seat].name)]
            *_earlier, before, after = ratings_through(own)
            suggested = next_level(own, after, played)
            news.append(RatingNews(seat, before, after, played, suggested, len(own)))
    return news


def next_level(results: Sequence[Result], own: int, played: str) -> str | None:
    """A neighbour of the level just played, once both the rating and the latest games favour it."""
    run = [result.escaped for result in results if played in result.levels][-RUN_TO_JUDGE:]
    step = LEVELS.index(played) + (1 if results[-1].escaped else -1)
    if step not in range(len(LEVELS)):
        return None
    halfway = (rating(played) + rating(LEVELS[step])) / 2
    if results[-1].escaped:
        return LEVELS[step] if run.count(True) >= WINS_TO_CLIMB and own >= halfway else None
    return LEVELS[step] if run.count(False) >= LOSSES_TO_DESCEND and own <= halfway else None
