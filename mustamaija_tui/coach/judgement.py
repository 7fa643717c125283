"""The verdict on one move, from what its player could know at the time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp, hypot

from mustamaija_tui.coach.chances import ORDINARY, Choice, choice_of, weigh
from mustamaija_tui.coach.reasons import Reason, capitalised
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import N_, _, percent

FULL_STAKE = 0.1  # So that one decisive move does not drown out the rest of a game.
TELLING_COST = 0.05  # A move that costs this much scores 1/e of full accuracy.
NEGLIGIBLE = 0.005
STANDARD_ERRORS = 2


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(cost: float, error: float) -> "Grade":
        """A cost that may well be the luck of the sampled deals is not held against anyone."""
        if cost < max(NEGLIGIBLE, error):
            return Grade.BEST
        grade = next(grade for grade, least in _LEAST_COST.items() if cost >= least)
        return grade if cost > STANDARD_ERRORS * error else Grade.GOOD

    @property
    def approved(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)

    @property
    def sign(self) -> str:
        """One character, so that signs side by side stay apart. Empty unless it is a fault."""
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
    """`index` counts the moves before this one.

    `best` is the played move if nothing was better. `stake` is the gap between the best and the
    worst move that was weighed. `why` is what the better move gains over this one or, if there is
    none, this one over its rival.
    """

    index: int
    seat: int
    played: Choice
    best: Choice
    grade: Grade
    stake: float
    why: Reason

    @property
    def cost(self) -> float:
        """Against the best play, whoever the players are."""
        return self.best.worth - self.played.worth

    @property
    def mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def better(self) -> Move | None:
        """The move to show beside the played one, if any."""
        return self.best.move if self.best.outdoes(self.played) else None

    @property
    def forced(self) -> bool:
        return self.why.that is None

    def label(self) -> str:
        """It gives no better move away."""
        if self.forced:
            return _("The only move")
        return _("No forced win") if self.best.proved and not self.best.worth else self.grade.label

    def change(self) -> str:
        """What the move did to its player's chance, such as "61% → 48%"."""
        before, after = percent(self.best.chance), percent(self.played.chance)
        return f"{before} → {after}" if self.better is not None and before != after else after

    def explanation(self, name: Namer = card_sign) -> str:
        move = move_text(self.played.move if self.better is None else self.better, name)
        if self.better is not None:
            told = _("A little better: {move}") if self.grade.approved else _("Better: {move}")
            move = told.format(move=move)
        return f"{capitalised(move)}. {self.why.sentence(name)}"

    def verdict(self, name: Namer = card_sign) -> str:
        chance = _("Your chance of escaping Maija: {chance}.", chance=self.change())
        return f"{self.label()}. {self.explanation(name)} {chance}"


def judge(view: View, move: Move, advice: str = ORDINARY, ratings: Sequence[int] = ()) -> Judgement:
    """The view must be that of the player to move. Raises `IllegalMove`."""
    check_move(view, move)
    assert view.seat is not None
    weighed = weigh(view, [move], advice, ratings=ratings)
    found, best = choice_of(move, weighed), weighed[0]
    grade = Grade.of(max(0, best.worth - found.worth), hypot(best.error, found.error))
    why = Reason.of(view, best, [found]) if best.outdoes(found) else Reason.of(view, found, weighed)
    played = replace(found, move=move)
    best = played if grade is Grade.BEST else best
    stake = best.worth - min(choice.worth for choice in weighed)
    return Judgement(len(view.history), view.seat, played, best, grade, stake, why)


def accuracy(judgements: Iterable[Judgement]) -> float:
    """From 0 to 100. A move counts for as much as there was to get wrong."""
    scores = [
        (exp(-each.cost / TELLING_COST), min(each.stake, FULL_STAKE) ** 0.5) for each in judgements
    ]
    total = sum(weight for _score, weight in scores)
    return 100 * sum(score * weight for score, weight in scores) / total if total else 100
