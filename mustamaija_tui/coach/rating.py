"""A rating for each person, on the scale of the levels' own: 400 points are odds of ten to one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp
from operator import mul
from typing import NamedTuple

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.odds import Contender, chance_of_losing
from mustamaija_tui.storage.outcomes import Outcome, Progress, finished_games
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import LADDER, Record, person_key
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import characters, level_name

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
    3: {
        "playful": 670,
        "beginner": 810,
        "learner": 940,
        "casual": 1000,
        "skilled": 1120,
        "strong": 1270,
        "expert": 1430,
        "master": 1580,
        "collector": 1760,
    },
    LADDER: {level: rating(level) for level in LEVELS},
}
FIRST_RATING = 940
FIRST_DOUBT = 300  # The standard deviation of a newcomer's rating.
DRIFT = 10  # The doubt that each game adds, so that a rating follows a player who improves.
POSSIBLE_RATINGS = range(0, 2601, 25)  # The true ratings that a person is thought able to have.
PROVISIONAL_BELOW = 10  # A rating is provisional until it rests on this many games.


class Result(NamedTuple):
    """One person's rated game."""

    escaped: bool
    rivals: tuple[str, ...]  # Each is `LEVEL[:TEMPERAMENT]`, in order of play after the person.
    ladder: int = LADDER  # The edition of the levels.

    @property
    def levels(self) -> list[str]:
        """The rivals' levels, without their temperaments."""
        return [rival.partition(":")[0] for rival in self.rivals]

    @property
    def is_duel(self) -> bool:
        return len(self.rivals) == 1


def result_of(game: Outcome, seat: int) -> Result | None:
    """The result of the person in that seat, or None unless the game is rated for them.

    An old rated game may have had several people. It then counts as if the others were not there,
    and not at all if one of them lost.
    """
    if not game.counts_for_rating or game.loser is None:
        return None
    rated_levels = LEVEL_RATINGS.get(game.ladder, {})
    others_in_turn = [*range(seat + 1, len(game.seats)), *range(seat)]
    computers = [other for other in others_in_turn if game.seats[other].kind in rated_levels]
    if not computers or game.loser not in (seat, *computers):
        return None
    styles = _styles(game)
    rivals = tuple(styles[other] for other in computers)
    return Result(escaped=game.loser != seat, rivals=rivals, ladder=game.ladder)


def _styles(game: Outcome) -> list[str]:
    """Each seat's kind of player, followed by `:TEMPERAMENT` if that affects the odds.

    A temperament is a computer character's own way of playing. It is not used in a duel, and its
    effect has been measured only for the current edition of the levels.
    """
    styles = [seat.kind for seat in game.seats]
    if len(game.seats) > 2 and game.ladder == LADDER:
        for seat, character in enumerate(characters(game.seats)):
            if character and character.temperament:
                styles[seat] += f":{character.temperament}"
    return styles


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
    rarest_first = sorted(old_names, key=lambda name: old_names[name])
    most_used = {person_key(name): name for name in rarest_first}
    results: defaultdict[str, list[Result]] = defaultdict(list)
    people = roster()
    for player, game_id, result in rated:
        if game_id or player.name == most_used[person_key(player.name)]:
            results[people.of(player).id].append(result)
    return dict(results)


def ratings_through(results: Sequence[Result]) -> list[int]:
    """A person's rating before their first game, and after each of these games.

    The ratings are Bayesian estimates. `belief` has a weight for each of the `POSSIBLE_RATINGS`,
    which says how likely it is to be the true one. A game multiplies each weight by the chance of
    its result at that rating. The estimate is the weighted mean.
    """
    # Before any game, the belief is a bell curve around a newcomer's rating.
    belief = [exp(-(((each - FIRST_RATING) / FIRST_DOUBT) ** 2) / 2) for each in POSSIBLE_RATINGS]
    ratings = [FIRST_RATING]
    for result in results:
        pairs = zip(_drifted(belief), _likelihoods(result), strict=True)
        weights = [weight * likelihood for weight, likelihood in pairs]
        total = sum(weights)
        belief = [weight / total for weight in weights]
        mean = sum(map(mul, belief, POSSIBLE_RATINGS))
        ratings.append(round(mean))
    return ratings


def _drifted(belief: list[float]) -> list[float]:
    """The weights of the possible ratings, blurred a little because skill changes over time.

    A small share of each weight moves to the rating below it, and as much to the one above.
    """
    share = (DRIFT / POSSIBLE_RATINGS.step) ** 2 / 2  # This adds a variance of `DRIFT` squared.
    kept = 1 - 2 * share
    # The neighbours of each weight. At either end, the weight stands in for its missing neighbour.
    below = [belief[0], *belief[:-1]]
    above = [*belief[1:], belief[-1]]
    return [
        kept * own + share * (lower + higher)
        for own, lower, higher in zip(belief, below, above, strict=True)
    ]


@lru_cache(1024)
def _likelihoods(result: Result) -> list[float]:
    """The chance of this result for a person of each of the `POSSIBLE_RATINGS`."""
    level_ratings = LEVEL_RATINGS[result.ladder]
    rivals = [
        Contender(level_ratings[level], style)
        for level, style in zip(result.levels, result.rivals, strict=True)
    ]
    losing = [chance_of_losing([Contender(each), *rivals]) for each in POSSIBLE_RATINGS]
    if result.escaped:
        return [1 - chance for chance in losing]
    return losing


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
    """How this finished game changed the rating of each person in it. Empty if it is not rated.

    This reads the whole History, and calls `progress` for the files that are not cached.
    """
    if not record.rated:
        return []
    games, _skipped = finished_games(progress)
    game = next((each for each in games if each.is_of(record)), None)
    if game is None:
        return []
    # This game need not be the newest in the History, since the clock may have been set back.
    # So the change is the rating from all the games, less the rating from all the other games.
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
    """The level to suggest instead of the one just `played`, or None if that one still suits.

    After a win the next stronger level is considered, and after a loss the next weaker. It is
    suggested if enough of the latest games went the same way, and if the person's rating, `own`, is
    at least halfway to that level's.
    """
    escapes = [result.escaped for result in results if played in result.levels]
    latest = escapes[-RUN_TO_JUDGE:]
    climbing = results[-1].escaped
    index = LEVELS.index(played) + (1 if climbing else -1)
    if index not in range(len(LEVELS)):
        return None
    neighbour = LEVELS[index]
    halfway = (rating(played) + rating(neighbour)) / 2
    if climbing:
        is_better_match = latest.count(True) >= WINS_TO_CLIMB and own >= halfway
    else:
        is_better_match = latest.count(False) >= LOSSES_TO_DESCEND and own <= halfway
    return neighbour if is_better_match else None
