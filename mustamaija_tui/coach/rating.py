"""A rating for each person, on the scale of the levels' own: 400 points are odds of ten to one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.storage.outcomes import Outcome, Progress, finished_games
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import LADDER, Record, person_key
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import level_name

# The levels' ratings in each edition of the ladder. A game counts against the opponents as they
# were when it was played, so an edition that has been released is never changed.
LEVEL_RATINGS = {
    2: {
        "playful": 680,
        "beginner": 810,
        "learner": 940,
        "casual": 1000,
        "skilled": 1110,
        "strong": 1230,
        "expert": 1340,
        "master": 1460,
        "collector": 1740,
    },
    LADDER: {level: rating(level) for level in LEVELS},
}
FIRST_RATING = 940
FIRST_DOUBT = 300  # The standard deviation of a newcomer's rating.
DRIFT = 10  # The doubt that each game adds, so that a rating follows a player who improves.
LUCK = 400 / log(10) / 2**0.5  # The model's beta, set so that 400 points are odds of ten to one.
GAMES_COUNTED = 300  # Older ones would move a rating by less than a point or two.
PROVISIONAL_BELOW = 10  # A rating is provisional until it rests on this many games.


class Result(NamedTuple):
    """One person's rated game, counted as duels.

    Escaping is a win over the level that was left with Maija, and being left with her is a loss to
    every level at the table. Among equals that evens out, at a table of any size.
    """

    escaped: bool
    levels: tuple[str, ...]  # The opponents in those duels.
    ladder: int = LADDER  # The edition of the levels.


def result_of(game: Outcome, seat: int) -> Result | None:
    """The result of the person in that seat, or None unless the game is rated for them."""
    if not game.counts_for_rating or game.loser is None:
        return None
    rivals = game.seats if game.loser == seat else [game.seats[game.loser]]
    rated_levels = LEVEL_RATINGS.get(game.ladder, {})
    levels = tuple(rival.kind for rival in rivals if rival.kind in rated_levels)
    return Result(game.loser != seat, levels, game.ladder) if levels else None


def results_by_person(games: Iterable[Outcome]) -> dict[str, list[Result]]:
    """Each person's results, oldest first, by the person's id.

    Before games had ids, "Aino" and "aino" had a rating each. Mixing their games would give a
    rating that neither had, so of those old games only the most used spelling's are counted.
    """
    rated = [
        (game.seats[seat], game.game_id, result)
        for game in games
        for seat in game.people
        if (result := result_of(game, seat))
    ]
    old_names = Counter(player.name for player, game_id, _result in rated if not game_id)
    # Of a person's spellings, the most used one is sorted last and so overwrites the others.
    most_used = {person_key(name): name for name in sorted(old_names, key=old_names.__getitem__)}
    results: defaultdict[str, list[Result]] = defaultdict(list)
    people = roster()
    for player, game_id, result in rated:
        if game_id or player.name == most_used[person_key(player.name)]:
            results[people.of(player).id].append(result)
    return dict(results)


def ratings_through(results: Sequence[Result]) -> list[int]:
    """The rating before the latest games, and after each of them."""
    model = BradleyTerryFull(beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
    player = model.rating(FIRST_RATING, FIRST_DOUBT)
    ratings = [round(player.mu)]
    for escaped, rivals, ladder in results[-GAMES_COUNTED:]:
        ranks: list[float] = [0, 1] if escaped else [1, 0]  # The winner has the lower rank.
        for rival in rivals:
            level = model.rating(LEVEL_RATINGS[ladder][rival], 0)
            # The model rates teams, and here each team has one member.
            [player], _level = model.rate([[player], [level]], ranks=ranks)
        ratings.append(round(player.mu))
    return ratings


# Another level is suggested by the wins or losses in the latest few games against a level.
RUN_TO_JUDGE = 5
WINS_TO_CLIMB = 3
LOSSES_TO_DESCEND = 4


@dataclass(frozen=True, slots=True)
class RatingNews:
    """What a rated game did to one person's rating."""

    seat: int
    before: int
    after: int
    played: str  # The strongest level at the table.
    suggested: str | None  # A level to try instead.
    games: int = PROVISIONAL_BELOW  # The person's rated games, up to and including this one.

    def line(self) -> str:
        if self.games == 1:  # There was no rating before, so there is no change to tell.
            return _("Your first rating: {rating}, provisional", rating=self.after)
        change = f"{self.after - self.before:+}"
        if self.games < PROVISIONAL_BELOW:
            return _("Rating {rating} ({change}), provisional", rating=self.after, change=change)
        return _("Rating {rating} ({change})", rating=self.after, change=change)

    def suggestion(self) -> str:
        """A sentence that suggests another level. It is empty while the level suits."""
        if self.suggested is None:
            return ""
        level = level_name(self.suggested)
        if LEVELS.index(self.suggested) > LEVELS.index(self.played):
            return _("You are ready for the next level: {level}.", level=level)
        return _("For a more even game, try an easier level: {level}.", level=level)


def rating_news(record: Record, progress: Progress | None = None) -> list[RatingNews]:
    """The news for each person whose game was rated. It reads the History, as `overview` does."""
    if not record.rated:
        return []
    games, _skipped = finished_games(progress)
    game = next((each for each in games if each.is_of(record)), None)
    if game is None:
        return []
    # If the clock has been set back, this game is not the last in order. So the rating with it
    # is compared with the rating without it, and the news agrees with the statistics.
    results = results_by_person(games)
    results_without = results_by_person(each for each in games if each is not game)
    played = max((seat.kind for seat in game.seats if seat.kind in LEVELS), key=LEVELS.index)
    news = []
    for seat in game.people:
        if result := result_of(game, seat):
            person = roster().of(game.seats[seat]).id
            own = results[person]
            others = results_without.get(person, [])
            before = ratings_through(others)[-1]
            after = ratings_through(own)[-1]
            suggested = next_level([*others, result], after, played)
            news.append(RatingNews(seat, before, after, played, suggested, len(own)))
    return news


def next_level(results: Sequence[Result], own: int, played: str) -> str | None:
    """A neighbour of the level just played, once both the rating and the latest games favour it."""
    run = [result.escaped for result in results if played in result.levels][-RUN_TO_JUDGE:]
    climbing = results[-1].escaped
    place = LEVELS.index(played) + (1 if climbing else -1)
    if place not in range(len(LEVELS)):
        return None
    neighbour = LEVELS[place]
    halfway = (rating(played) + rating(neighbour)) / 2
    if climbing:
        suits = run.count(True) >= WINS_TO_CLIMB and own >= halfway
    else:
        suits = run.count(False) >= LOSSES_TO_DESCEND and own <= halfway
    return neighbour if suits else None
