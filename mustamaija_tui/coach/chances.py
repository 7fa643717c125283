"""The moves worth a thought, and the chance of escaping Maija after each.

Each move has two figures. Its `worth` is the chance between equals, as if all were experts. Grades,
hints and charts use that. Its `chance` allows for the real players' ratings.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import hypot

from mustamaija_tui.bots.evaluation import Option, options
from mustamaija_tui.bots.levels import move_rng, rating
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.coach.calibration import fair, slope_and_offset
from mustamaija_tui.coach.counting import Effect
from mustamaija_tui.coach.rating import FIRST_RATING, ratings_through, results_by_person
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.outcomes import Outcome, finished_games
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.players import LEVEL_NAMES

ORDINARY = "ordinary"  # The coach's usual style of advice. The other is "collector".
EFFORT = 2  # The coach searches twice as long as `options` does by default.
LEAST_GAIN = 0.01  # Moves that are closer than this are as good as each other.

# With no cache, reading a long History would keep a hint waiting for a minute. The latest games
# give nearly the same rating, and each call reads further back.
MOST_GAMES_READ = 100


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move that the coach has weighed."""

    move: Move
    worth: float  # The chance of escaping after the move, if everyone plays well.
    chance: float  # The same for this player against these opponents.
    error: float = 0  # The standard error of the worth.
    proved: bool = False  # Whether the win or loss is certain, so that the chance is 1 or 0.
    # Whether it scores above the coach's choice, but is outside the style of play being advised.
    off_style: bool = False

    def outdoes(self, other: "Candidate") -> bool:
        """Whether it is better by more than the luck of the sampled deals can explain."""
        error_of_difference = hypot(self.error, other.error)
        return self.worth - other.worth >= max(LEAST_GAIN, error_of_difference)


def weigh(
    view: View,
    extra: Sequence[Move] = (),
    advice: str = ORDINARY,
    seed: int = 0,
    ratings: Sequence[int] = (),
) -> list[Candidate]:
    """Estimate the chance of escaping after each promising move. The coach's choice comes first.

    The `extra` moves are weighed too, but they do not change that choice. `advice` is the style of
    play to advise, and `seed` varies the sampled deals. `ratings` has each seat's rating. Without
    it, everyone is taken to be an expert.
    """
    obvious = obvious_move(view)
    moves = [obvious, _alternative_to(view, obvious), *extra]
    collector = advice == "collector"
    found = options(view, move_rng(seed, view), moves, collector=collector, effort=EFFORT)
    weighed = [_candidate(view, option, ratings) for option in found]
    best = weighed[0]
    obvious_choice = choice_of(obvious, weighed)
    if obvious_choice.worth > best.worth:
        best = obvious_choice
    # The search puts first the best move in the advised style of play. So any move that scores
    # even higher must be outside that style.
    others = [other for other in weighed if other is not best]
    return [best, *(replace(other, off_style=other.worth > best.worth) for other in others)]


def _candidate(view: View, option: Option, ratings: Sequence[int]) -> Candidate:
    """A move that the search has scored, as a `Candidate`.

    The search's chance is calibrated twice: for a table of experts, which gives the `worth`, and
    for these `ratings`, which gives the `chance`. A sure win or loss needs no calibration.
    """
    if Effect.of(view, option.move).goes_out:
        return Candidate(option.move, worth=1, chance=1, proved=True)
    if option.proved:
        return Candidate(option.move, worth=option.chance, chance=option.chance, proved=True)
    experts = [rating("expert")] * len(view.hand_sizes)
    slope, offset = slope_and_offset(view, experts)
    worth = fair(option.chance, slope, offset)
    chance = fair(option.chance, *slope_and_offset(view, ratings or experts))
    return Candidate(option.move, worth, chance, error=option.error * slope)


def ratings_of(players: Sequence[Player]) -> list[int]:
    """Each player's rating. A person's comes from the History, or else is a newcomer's."""
    games: list[Outcome] = []
    if any(player.human for player in players):
        with suppress(Refusal):  # A History that cannot be listed is no reason to withhold advice.
            games, _skipped = finished_games(most_read=MOST_GAMES_READ)
    results = results_by_person(games)

    def rating_of(player: Player) -> int:
        if player.kind in LEVEL_NAMES:
            return rating(player.kind)
        own = results.get(roster().of(player).id) if player.human else None
        return ratings_through(own)[-1] if own else FIRST_RATING

    return list(map(rating_of, players))


def obvious_move(view: View) -> Move:
    """The move that most people would think of first.

    A defender beats as many cards as possible, as cheaply as possible. A leader leads the suit of
    their lowest card.
    """
    if view.phase == "answer":
        return cheapest_defence(view.table, view.hand, view.trump)
    # Any trump counts as higher than any other card.
    lowest = min(view.hand, key=lambda card: (card.suit == view.trump, card.rank))
    same_suit = tuple(card for card in view.hand if card.suit == lowest.suit)
    return Lead(same_suit[: view.largest_lead])


def choice_of(move: Move, weighed: Sequence[Candidate]) -> Candidate:
    """The candidate in `weighed` that stands for `move`."""
    return next(choice for choice in weighed if same_move(choice.move, move))


def same_move(move: Move, other: Move) -> bool:
    """Whether two moves are the same, apart from the order of the cards and which beats which."""
    return play_of(move) == play_of(other)


def _alternative_to(view: View, obvious: Move) -> Move:
    """A legal move to compare with the obvious one, so that the coach can give a reason.

    For a defender it is to take everything. For a leader it is some other lead, if there is any.
    """
    if view.phase == "answer":
        return Answer()
    others = [Lead((card,)) for card in view.hand]
    if view.rules.passing:
        others.append(Lead())
    return next((lead for lead in others if lead != obvious), obvious)
