"""The few moves that tell one player's game: the costliest faults, and a move to be proud of."""

from collections.abc import Sequence

from mustamaija_tui.coach.chances import obvious_move, same_move
from mustamaija_tui.coach.counting import Effect
from mustamaija_tui.coach.judgement import Grade, Judgement

MOST_TURNING_POINTS = 3


def turning_points(judgements: Sequence[Judgement]) -> list[Judgement]:
    """Up to three of one player's moves that are most worth showing in a review.

    The bad moves come first, the costliest of them first of all. If the player made a move that
    deserves praise, the best such move takes the last place.
    """
    # A game can repeat the same move in the same position. Only the last of those is kept.
    distinct = {(each.why.view, each.played.move): each for each in judgements}.values()
    faults = [each for each in distinct if not each.grade.approved]
    # Of two faults that cost the same, the later comes first: the player recovered from the other.
    faults.sort(key=lambda each: (each.cost, each.index), reverse=True)
    # The costliest fault is always kept. The others are kept only if the coach can explain them.
    faults = faults[:1] + [each for each in faults[1:] if each.why.claim()]
    fine = [each for each in distinct if _is_fine(each)]
    if not fine:
        return faults[:MOST_TURNING_POINTS]
    return [*faults[: MOST_TURNING_POINTS - 1], max(fine, key=_merit)]


def _is_fine(judged: Judgement) -> bool:
    """Whether the move deserves praise.

    It does if it was the best move, the coach has a simple reason for it, and the likeliest
    alternative would have been a bad move.
    """
    why = judged.why
    if judged.grade is not Grade.BEST or why.that is None or not why.claim():
        return False
    if Effect.of(why.view, judged.played.move).goes_out:  # Nobody needs praise for seeing that.
        return False
    grade_of_alternative = Grade.between(why.this, why.that)
    return not grade_of_alternative.approved


def _merit(judged: Judgement) -> tuple[bool, float]:
    """The sort key for moves that deserve praise. The highest is the most impressive.

    A move that was not the obvious one ranks higher. After that, the larger gain does.
    """
    is_obvious = same_move(judged.played.move, obvious_move(judged.why.view))
    return not is_obvious, judged.why.gain
