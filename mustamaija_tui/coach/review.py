"""A finished analysis as JSON fields and as lines of text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.judgement import Judgement, accuracy
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent

WIDTH = 80
INDENT = " " * 6


def review_fields(analysis: Analysis) -> dict[str, object]:
    seats = len(analysis.game.start.hands)
    return {
        "moves": [_fields(each) for each in analysis.judgements()],
        "costliest": [each.index + 1 for each in analysis.costliest()],
        "accuracy": [round(accuracy(analysis.judgements(seat)), 1) for seat in range(seats)],
    }


def _fields(judgement: Judgement) -> dict[str, object]:
    return {
        "number": judgement.index + 1,
        "seat": judgement.seat,
        "move": str(judgement.move),
        "chance": round(judgement.chance, 3),
        "best": str(judgement.best),
        "best_chance": round(judgement.best_chance, 3),
        "mistake": judgement.mistake,
        "grade": judgement.grade,
        "reason": judgement.reason(),
    }


def review_lines(analysis: Analysis, names: Sequence[str]) -> Iterator[str]:
    yield _("Each move, with its player's chance of escaping Maija:")
    for judgement in analysis.judgements():
        yield from _move_lines(judgement, names)
    worst = analysis.costliest()
    yield ""
    yield _("The costliest mistakes:") if worst else _("No move was a clear mistake.")
    for judgement in worst:
        yield from _move_lines(judgement, names)
    yield ""
    for seat, name in enumerate(names):
        yield f"{name}: {analysis.summary(seat) or _('no move to judge')}"


def _move_lines(judgement: Judgement, names: Sequence[str]) -> Iterator[str]:
    played = f"{names[judgement.seat]}: {move_text(judgement.move)} {judgement.grade.sign}"
    chance = f"{percent(judgement.chance):>{len(percent(1))}}"
    yield f"{judgement.index + 1:>4}. {chance}  {played}".rstrip()
    if not judgement.grade.approved:
        yield from wrap(judgement.verdict(), WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)
