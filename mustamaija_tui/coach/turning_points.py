"""The few moves that tell one player's game: the costliest faults, and a move to be proud of."""

from collections.abc import Sequence

from mustamaija_tui.coach.chances import obvious_move, same_move
from mustamaija_tui.coach.counting import Effect
from mustamaija_tui.coach.judgement import Grade, Judgement

MOST_TURNING_POINTS = 3


def turning_points(judgements: Sequence[Judgement]) -> list[Judgement]:
    """Up to three of one player's moves, the weightiest first.

    The faults come first. The last place goes to the finest move, if there was one.
    """
    # A game that goes round has the same move in the same position many times. One is enough.
    distinct = {(each.why.view, each.played.move): each for each in judgements}.values()
    faults = [each for each in distinct if not each.grade.approved]
    # Of two faults that cost the same, the later is the one that was not forgiven.
    faults.sort(key=lambda each: (each.cost, each.index), reverse=True)
    # After the costliest fault, one that can be explained teaches more than one that cannot.
    faults = faults[:1] + [each for each in faults[1:] if each.why.claim()]
    fine = [each for each in distinct if _is_fine(each)]
    if not fine:
        return faults[:MOST_TURNING_POINTS]
    return [*faults[: MOST_TURNING_POINTS - 1], max(fine, key=_merit)]


def _is_fine(judged: Judgement) -> bool:
    """Whether the move was the best for a simple reason, and the likeliest other was a fault."""
    why = judged.why
    if judged.grade is not Grade.BEST or why.that is None or not why.claim():
        return False
    if Effect.of(why.view, judged.played.move).goes_out:  # Nobody needs praise for seeing that.
        return False
    return not Grade.between(why.this, why.that).approved


def _merit(judged: Judgement) -> tuple[bool, float]:
    """What ranks fine moves: first that a move was not the obvious one, and then its gain."""
    is_obvious = same_move(judged.played.move, obvious_move(judged.why.view))
    return not is_obvious, judged.why.gain
