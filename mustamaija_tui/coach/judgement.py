"""The verdict on one move, from what its player could know at the time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import exp, hypot

from mustamaija_tui.coach.chances import ORDINARY, Option, option_of, weigh
from mustamaija_tui.coach.grades import Grade
from mustamaija_tui.coach.reasons import Reason, capitalised, reason_for
from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent

FULL_STAKE = 0.1  # So that one decisive move does not drown out the rest of a game.
TELLING_COST = 0.05  # A move that costs this much scores 1/e of full accuracy.


@dataclass(frozen=True, slots=True)
class Judgement:
    """`index` counts the moves before this one. Chances are of escaping Maija.

    `best` is the move itself if nothing was better. `stake` is the gap between the best and the
    worst move that was weighed.
    """

    index: int
    seat: int
    played: Option
    best: Move
    best_chance: float
    grade: Grade
    stake: float
    why: Reason

    @property
    def move(self) -> Move:
        return self.played.move

    @property
    def chance(self) -> float:
        return self.played.chance

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def better(self) -> Move | None:
        """The move to show beside the played one, if any."""
        return None if self.grade is Grade.BEST else self.best

    @property
    def forced(self) -> bool:
        return self.why.that is None

    @property
    def theme(self) -> Theme:
        return self.why.theme

    def reason(self, name: Namer = card_sign) -> str:
        """What the better move gains over this one or, for a best move, this over its rival."""
        return self.why.words(name)

    def headline(self) -> str:
        """The grade and what the move did to the chance, which gives no better move away."""
        if self.forced:
            return _("The only move ({chance}).", chance=percent(self.chance))
        if self.played.proved and not self.best_chance:
            return _("No forced win was found.")
        if percent(self.chance) == percent(self.best_chance) or not self.better:
            return f"{self.grade.label} ({percent(self.chance)})."
        return f"{self.grade.label} ({percent(self.best_chance)} → {percent(self.chance)})."

    def explanation(self, name: Namer = card_sign) -> str:
        """One sentence, within two lines of 80 columns."""
        reason = self.reason(name)
        if not self.better:
            return f"{capitalised(move_text(self.move, name))}: {reason}."
        move = move_text(self.better, name)
        if self.grade.approved:
            return _("A little better: {move} ({reason}).", move=move, reason=reason)
        return _("Better: {move} ({reason}).", move=move, reason=reason)

    def verdict(self, name: Namer = card_sign) -> str:
        return f"{self.headline()} {self.explanation(name)}"


def judge(view: View, move: Move, advice: str = ORDINARY) -> Judgement:
    """The view must be that of the player to move. Raises `IllegalMove`."""
    check_move(view, move)
    assert view.seat is not None
    weighed = weigh(view, [move], advice)
    played, best = option_of(move, weighed), weighed[0]
    grade = Grade.of(max(0, best.chance - played.chance), hypot(best.error, played.error))
    if grade is Grade.BEST:
        best, why = replace(played, move=move), reason_for(view, played, weighed)
    else:
        why = Reason.of(view, best, played)
    return Judgement(
        index=len(view.history),
        seat=view.seat,
        played=replace(played, move=move),
        best=best.move,
        best_chance=best.chance,
        grade=grade,
        stake=best.chance - min(option.chance for option in weighed),
        why=why,
    )


def accuracy(judgements: Iterable[Judgement]) -> float:
    """From 0 to 100. A move counts for as much as there was to get wrong."""
    scores = [
        (exp(-each.cost / TELLING_COST), min(each.stake, FULL_STAKE) ** 0.5) for each in judgements
    ]
    total = sum(weight for _score, weight in scores)
    return 100 * sum(score * weight for score, weight in scores) / total if total else 100
