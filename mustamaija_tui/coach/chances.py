"""The moves worth a thought, and the chance of escaping Maija after each.

The search takes everyone to play equally well, and is surer than games turn out. So its chances
are fitted to real games by the players' ratings: those of experts for grading, and the real ones
for telling.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, log
from operator import mul
from pathlib import Path
from statistics import fmean

from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.levels import move_rng, rating
from mustamaija_tui.bots.masks import play_of
from mustamaija_tui.coach.counting import LATE, Effect, rivals
from mustamaija_tui.coach.rating import FIRST_RATING, ratings_through, results_by_person
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.outcomes import finished_games
from mustamaija_tui.storage.record import Player, person_key
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.players import LEVEL_NAMES

CALIBRATION = Path(__file__).with_name("calibration.json")
_WEIGHTS: dict[str, list[list[float]]] = json.loads(CALIBRATION.read_text(encoding="utf-8"))
ORDINARY = "ordinary"
EFFORT = 2
LEAST_DOUBT = 0.006
LEAST_SLOPE = 0.1  # A better move must have the better chance, however weak the players are.
LEAST_GAIN = 0.01  # Moves that are closer than this are as good as each other.


@dataclass(frozen=True, slots=True)
class Choice:
    """`worth` is the chance after the move if everyone plays well, and grades go by it.

    `chance` is the one that is told: this player's, against these opponents. Both are 1 or 0
    if that is `proved` by force, and otherwise `error` is the standard error of the worth.
    """

    move: Move
    worth: float
    chance: float
    error: float = 0
    proved: bool = False
    off_style: bool = False  # It does better than the advice, by not being ordinary play.

    def outdoes(self, other: "Choice") -> bool:
        """Whether it is better by more than the luck of the sampled deals can explain."""
        return self.worth - other.worth >= max(LEAST_GAIN, hypot(self.error, other.error))


def weigh(
    view: View,
    extra: Sequence[Move] = (),
    advice: str = ORDINARY,
    seed: int = 0,
    ratings: Sequence[int] = (),
) -> list[Choice]:
    """The coach's choice first. The `extra` moves are weighed too, and do not change it."""
    obvious = obvious_move(view)
    moves, collector = [obvious, _foil(view, obvious), *extra], advice == "collector"
    experts = [rating("expert")] * len(view.hand_sizes)
    for_the_best, for_these = _fitted(view, experts), _fitted(view, ratings or experts)
    weighed = []
    for each in options(view, move_rng(seed, view), moves, collector=collector, effort=EFFORT):
        if Effect.of(view, each.move).goes_out:
            weighed.append(Choice(each.move, 1, 1, proved=True))
        elif each.proved:
            weighed.append(Choice(each.move, each.chance, each.chance, proved=True))
        else:
            worth, chance = fair(each.chance, *for_the_best), fair(each.chance, *for_these)
            weighed.append(Choice(each.move, worth, chance, each.error * for_the_best[0]))
    first, natural = weighed[0], choice_of(obvious, weighed)
    best = natural if natural.worth > first.worth else first
    others = (choice for choice in weighed if choice is not best)
    return [best, *(replace(it, off_style=it.worth > best.worth) for it in others)]


def ratings_of(players: Sequence[Player]) -> list[int]:
    """A person's comes from the History. Anyone without one is taken to be a newcomer."""
    try:
        games = finished_games()[0] if any(player.human for player in players) else []
    except Refusal:  # A History that cannot be listed is no reason to withhold advice.
        games = []
    results = results_by_person(games)

    def rating_of(player: Player) -> int:
        if player.kind in LEVEL_NAMES:
            return rating(player.kind)
        own = results.get(person_key(player.name)) if player.human else None
        return ratings_through(own)[-1] if own else FIRST_RATING

    return list(map(rating_of, players))


def obvious_move(view: View) -> Move:
    """What most people would think of first: beat all that can be, or lead the poorest suit."""
    if view.phase == "answer":
        return cheapest_defence(view.table, view.hand, view.trump)
    lowest = min(view.hand, key=lambda card: (card.suit == view.trump, card.rank))
    return Lead(tuple(card for card in view.hand if card.suit == lowest.suit)[: view.largest_lead])


def choice_of(move: Move, weighed: Sequence[Choice]) -> Choice:
    return next(choice for choice in weighed if same_move(choice.move, move))


def same_move(move: Move, other: Move) -> bool:
    """Neither the order of the cards nor which beats which makes any difference."""
    return play_of(move) == play_of(other)


def stage_of(view: View) -> str:
    """Each stage of a game has a fit of its own. An ending for two is nearly always solved."""
    table = "two" if len(rivals(view)) == 1 else "more"
    time = "early" if view.left_to_draw > LATE else "late" if view.left_to_draw else "ending"
    return "two, late" if (table, time) == ("two", "ending") else f"{table}, {time}"


def circumstances(view: View, ratings: Sequence[int]) -> list[float]:
    """What a fit goes by: a constant, the player's skill, the others', and how few cards remain."""
    # The collector's rating is from duels, and its way of playing does not pay at a larger table.
    most = rating("collector" if len(view.hand_sizes) == 2 else "master")
    skills = [(min(each, most) - rating("skilled")) / 400 for each in ratings]
    others = fmean(skills[seat] for seat in rivals(view))
    return [1, skills[view.seat or 0], others, 4 / (sum(view.hand_sizes) + len(view.table))]


def log_odds(chance: float) -> float:
    return log(_doubted(chance) / (1 - _doubted(chance)))


def fair(chance: float, slope: float, offset: float) -> float:
    return _doubted(1 / (1 + exp(-slope * log_odds(chance) - offset)))


def _fitted(view: View, ratings: Sequence[int]) -> tuple[float, float]:
    """The slope and the offset that make the search's chances `fair`."""
    slope, offset = (
        sum(map(mul, weights, circumstances(view, ratings))) for weights in _WEIGHTS[stage_of(view)]
    )
    return max(slope, LEAST_SLOPE), offset


def _foil(view: View, obvious: Move) -> Move:
    """Another legal move if there is one, so that a reason always has something to compare with."""
    if view.phase == "answer":
        return Answer()
    others = [Lead((card,)) for card in view.hand] + [Lead()] * view.rules.passing
    return next((lead for lead in others if lead != obvious), obvious)


def _doubted(chance: float) -> float:
    return min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)
