"""The verdict on one move, from what its player could know at the time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp, hypot

from mustamaija_tui.coach.chances import ORDINARY, Candidate, choice_of, weigh
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.coach.wording import capitalised
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import N_, _, percent

# A larger stake adds no weight, so that one decisive move does not drown out the rest of a game.
FULL_STAKE = 0.1
TELLING_COST = 0.05  # A move that costs this much scores 1/e of full accuracy.
NEGLIGIBLE = 0.005  # A move that costs less is as good as the best.
STANDARD_ERRORS = 2  # A move is a fault only if its cost exceeds this many standard errors.


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(cost: float, error: float) -> "Grade":
        """The grade of a move that lowers its player's chance by `cost`.

        The cost is estimated from sampled deals, and `error` is its standard error. A cost that
        could be mere sampling noise never counts as a fault.
        """
        if cost < max(NEGLIGIBLE, error):
            return Grade.BEST
        grade = next(grade for grade, least in _LEAST_COST.items() if cost >= least)
        return grade if cost > STANDARD_ERRORS * error else Grade.GOOD

    @staticmethod
    def between(best: Candidate, other: Candidate) -> "Grade":
        """The grade of the `other` move, where `best` could have been played."""
        cost = max(0, best.worth - other.worth)
        error_of_cost = hypot(best.error, other.error)
        return Grade.of(cost, error_of_cost)

    @property
    def approved(self) -> bool:
        """Whether the move was good enough. A move that is not approved is called a fault."""
        return self in (Grade.BEST, Grade.GOOD)

    @property
    def sign(self) -> str:
        """The one-character sign of a fault. It is empty for a good or best move."""
        return {Grade.INACCURACY: "~", Grade.MISTAKE: "?", Grade.BLUNDER: "×"}.get(self, "")

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LEAST_COST = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.08, Grade.INACCURACY: 0.04, Grade.GOOD: 0}
_LABELS = {
    Grade.BEST: N_("Best move"),
    Grade.GOOD: N_("Good move"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}


@dataclass(frozen=True, slots=True)
class Judgement:
    """The coach's verdict on one move."""

    index: int  # How many moves came before this one.
    seat: int
    played: Candidate
    best: Candidate  # The played move itself, if nothing was better.
    grade: Grade
    stake: float  # The gap between the best and the worst move that was weighed.
    # Why the better move is better. If there is no better move, why the played move is good.
    why: Reason
    choices: tuple[Candidate, ...]  # The moves that were weighed, in the coach's style of play.

    @property
    def cost(self) -> float:
        """How much of the chance the move gives up if everyone plays well."""
        return self.best.worth - self.played.worth

    @property
    def mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def better(self) -> Move | None:
        """The move that the player should have made instead. None if none was clearly better."""
        return self.best.move if self.best.outdoes(self.played) else None

    @property
    def forced(self) -> bool:
        """Whether there was no other move."""
        return self.why.that is None  # The reason has no other move to compare this one with.

    @property
    def is_decision(self) -> bool:
        """Whether the player had anything to get wrong: some move was worse than another."""
        return self.stake > 0

    def label(self) -> str:
        """The verdict in a word or two. It does not reveal the better move."""
        if self.forced:
            return _("The only move")
        if self.best.proved and self.best.worth == 0:  # Even the best move loses.
            return _("No forced win")
        return self.grade.label

    def change(self) -> str:
        """The player's chance of escaping before and after the move, such as "61% → 48%".

        If the move did not clearly lower the chance, only the figure after it is given.
        """
        before = percent(self.best.worth)
        after = percent(self.played.worth)
        return f"{before} → {after}" if self.better is not None and before != after else after

    def explanation(self, name: Namer = card_sign) -> str:
        """The better move, or the played one if there is none, and the reason for it."""
        if self.better is None:
            move = move_text(self.played.move, name)
        elif self.grade.approved:
            move = _("A little better: {move}", move=move_text(self.better, name))
        else:
            move = _("Better: {move}", move=move_text(self.better, name))
        return f"{capitalised(move)}. {self.why.sentence(name)}"

    def verdict(self, name: Namer = card_sign) -> str:
        """The whole verdict: the label, the explanation and, for a worse move, the chance."""
        words = f"{self.label()}. {self.explanation(name)}"
        if self.better is None:
            return words
        chance = _("Chance between equals: {chance}.", chance=self.change())
        return f"{words} {chance}"


def judge(view: View, move: Move, advice: str = ORDINARY, ratings: Sequence[int] = ()) -> Judgement:
    """Judge a move from the view of the player who makes it. Raises `IllegalMove`."""
    check_move(view, move)
    assert view.seat is not None
    weighed = weigh(view, [move], advice, ratings=ratings)
    found = choice_of(move, weighed)
    best = weighed[0]
    grade = Grade.between(best, found)
    # If there was a better move, explain that move. Otherwise explain the move that was played.
    why = Reason.of(view, best, [found]) if best.outdoes(found) else Reason.of(view, found, weighed)
    played = replace(found, move=move)  # The candidate may list the same cards in another order.
    if grade is Grade.BEST:  # No move was measurably better, so none is shown as better.
        best = played
    stake = best.worth - min(choice.worth for choice in weighed)
    choices = tuple(each for each in weighed if each is found or not each.off_style)
    return Judgement(len(view.history), view.seat, played, best, grade, stake, why, choices)


def accuracy(judgements: Iterable[Judgement]) -> float | None:
    """How well the moves were played, from 0 to 100. None if no move was a decision.

    It is a weighted mean of the moves' scores. A move weighs more when more was at stake, that is,
    when the best and the worst choice were further apart.
    """
    judged = [each for each in judgements if each.is_decision]
    if not judged:
        return None
    # A move that costs nothing scores 1, and the score falls towards 0 as the cost grows.
    scores = [exp(-each.cost / TELLING_COST) for each in judged]
    weights: list[float] = [min(each.stake, FULL_STAKE) ** 0.5 for each in judged]
    weighted_sum = sum(score * weight for score, weight in zip(scores, weights, strict=True))
    return 100 * weighted_sum / sum(weights)
