"""The statistics of the whole History, and the games that are still to be studied."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.coach.progress import GAMES_STUDIED, PlayerProgress, Rung
from mustamaija_tui.coach.rating import Result, ratings_through, results_by_person
from mustamaija_tui.coach.studies import awaits_study, study_some
from mustamaija_tui.storage.outcomes import Outcome, Progress, finished_games
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.stats import Row, names_by_id, rows_of


@dataclass(frozen=True, slots=True)
class Overview:
    """All of the statistics."""

    games: int  # How many are finished.
    rows: tuple[Row, ...]
    skipped: tuple[str, ...]  # A message for each damaged file.
    people: tuple[PlayerProgress, ...]  # Whoever played last is first. It is never empty.
    unstudied: tuple[Outcome, ...]  # The games for `study` to look at, newest first.

    def person(self, name: str) -> PlayerProgress:
        """The progress of the person with this name, which is empty if they have no games."""
        return next((each for each in self.people if each.name == name), PlayerProgress(name))


def overview(progress: Progress | None = None) -> Overview:
    """The statistics of all finished games. Raises `Refusal`.

    `progress` is called while files that are not in the cache yet are being read.
    """
    games, skipped = finished_games(progress)
    results = results_by_person(games)
    unaided = _unaided_games(games)
    names = names_by_id(games)
    last_duelled = _last_duelled(games)
    people = []
    latest: set[str] = set()  # The paths of each person's latest games. Only these are studied.
    for id, newest_first in unaided.items():
        oldest_first = newest_first[::-1]
        people.append(_progress(names[id], results.get(id, []), oldest_first, last_duelled.get(id)))
        latest.update(game.path for game, _seat in newest_first[:GAMES_STUDIED])
    unstudied = (game for game in reversed(games) if game.path in latest and awaits_study(game))
    return Overview(
        games=len(games),
        rows=rows_of(games),
        skipped=tuple(skipped),
        people=tuple(people) or (PlayerProgress(),),
        unstudied=tuple(unstudied),
    )


def with_latest_studied(found: Overview, progress: Progress | None = None) -> Overview:
    """Analyse a few of the overview's unanalysed games, and return it updated. Takes seconds."""
    study_some(found.unstudied, progress)
    return overview() if found.unstudied else found


def _unaided_games(games: Sequence[Outcome]) -> dict[str, list[tuple[Outcome, int]]]:
    """For each person, their games without hints or undo and their seat in each, newest first.

    A person with no such game gets an empty list. A game in which the computer stood in for them
    is included, because only their own moves are judged.
    """
    unaided: dict[str, list[tuple[Outcome, int]]] = {}
    people = roster()
    for game in reversed(games):
        for seat in game.people:
            own = unaided.setdefault(people.of(game.seats[seat]).id, [])
            if not game.assisted:
                own.append((game, seat))
    return unaided


def _last_duelled(games: Sequence[Outcome]) -> dict[str, str]:
    """For each person, the level that they met in their latest duel against the computer.

    The deal of the day and the tour are left out, since nobody chooses the opponent there.
    """
    levels = {}
    people = roster()
    for game in games:
        if len(game.seats) == 2 and game.day is None and game.stop is None:
            for seat in game.people:
                opponent = game.seats[1 - seat]
                if opponent.kind in LEVELS:
                    levels[people.of(game.seats[seat]).id] = opponent.kind
    return levels


def _progress(
    name: str,
    results: Sequence[Result],
    games: Sequence[tuple[Outcome, int]],
    last_duelled: str | None,
) -> PlayerProgress:
    """One person's statistics, from their rated results and their unaided (game, seat) pairs."""
    # Only duels count on the ladder. To escape from a larger table is not to beat anyone at it.
    duels = [result for result in results if result.is_duel]
    wins = Counter(duel.levels[0] for duel in duels if duel.escaped)
    losses = Counter(duel.levels[0] for duel in duels if not duel.escaped)
    studies = [each for game, seat in games for each in game.studies if each.seat == seat]
    return PlayerProgress(
        name=name,
        games=len(results),
        ratings=tuple(ratings_through(results)) if results else (),
        ladder=tuple(Rung(level, wins[level], losses[level]) for level in LEVELS),
        studies=tuple(each for each in studies if each.accuracy is not None),
        last_duelled=last_duelled,
    )
