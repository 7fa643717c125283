"""`mustamaija review`: every move of a record, judged."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from textwrap import fill

from mustamaija_tui.app.review import Review
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.storage.games import open_for_review
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import N_, _, percent

SUMMARY = N_("judge every move of a recorded game")
WIDTH = 80
INDENT = " " * 6


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    about = _("judge the other seats too, although the game is unfinished")
    parser.add_argument("--all-hands", action="store_true", help=about)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    review = Review(open_for_review(args.file), seats=(), advice=args.settings.advice)
    if args.all_hands or args.json:
        review.viewer = None  # With no viewer, every hand is shown and judged.
    with progress_bar(_("Reviewing the moves")) as report:
        for judgement in review.analysis.judge_all(review.judged_seats):
            report(judgement.index + 1, review.length)
    if args.json:
        print(json.dumps(_fields(review)))
    else:
        print("\n".join(_text(review)))


def _fields(review: Review) -> dict[str, object]:
    """The review as `--json` prints it. Its moves are numbered from 1."""
    analysis = review.analysis
    moves = [_move_fields(review, judgement) for judgement in analysis.judge_all()]
    seats = range(len(review.names))
    accuracies = [analysis.accuracy(seat) for seat in seats]
    decisions = [sum(judged.is_decision for judged in analysis.judgements(seat)) for seat in seats]
    return {
        "moves": moves,
        "costliest": _move_numbers(analysis.costliest()),
        "turning_points": [_move_numbers(analysis.turning_points(seat)) for seat in seats],
        "decisions": decisions,
        # A seat that made no real decision has no accuracy. Programs rely on a number, so it gets
        # 100. They can see from `decisions` that the number means nothing.
        "accuracy": [100 if accuracy is None else round(accuracy, 1) for accuracy in accuracies],
    }


def _move_numbers(judgements: Iterable[Judgement]) -> list[int]:
    """The numbers of the judged moves, counted from 1."""
    return [judgement.index + 1 for judgement in judgements]


def _move_fields(review: Review, judgement: Judgement) -> dict[str, object]:
    """One move's entry in the output of `--json`."""
    number = judgement.index + 1
    fields: dict[str, object] = {
        "number": number,
        "seat": judgement.seat,
        "move": str(judgement.played.move),
        "chance": round(judgement.played.chance, 3),
        "even_chance": round(judgement.played.worth, 3),
        "best": str(judgement.best.move),
        "best_chance": round(judgement.best.chance, 3),
        "mistake": judgement.mistake,
        "grade": judgement.grade,
        "reason": judgement.why.words(),
    }
    if review.is_by_stand_in(number):
        fields["stand_in"] = True
    if judgement.mistake:
        # The line is how play could have gone on from the better move.
        steps = review.analysis.lines[judgement.index].better
        fields["line"] = [str(step.turn.move) for step in steps]
    return fields


def _text(review: Review) -> Iterator[str]:
    """The review as lines of text: each move, a comment on each poor one, and the summary.

    Each move's line has the chance of the review's `subject`, the seat that it follows.
    """
    yield _("{name}: chance between equals", name=review.names[review.subject])
    # The comments on the turning points may need an example deal, so those are found first.
    for point in review.analysis.turning_points(review.subject):
        review.analysis.illustrate(point.index)
    chance_width = len(percent(1))  # The widest chance is 100%.
    first_move_by_reason: dict[str, int] = {}
    for number, step in enumerate(review.record.game.steps, 1):
        review.go_to(number)  # `review.difference` speaks of the move that the review is at.
        chance = review.analysis.chance(review.subject, number)
        chance_text = "" if chance is None else percent(chance)
        name = review.names[step.turn.seat]
        if review.is_by_stand_in(number):
            name = _("The computer for {name}", name=name)
        yield f"{number:>4}. {chance_text:>{chance_width}}  {name}: {move_text(step.turn.move)}"
        judgement = review.judgement(number)
        if judgement and not judgement.grade.approved:
            explanation = _explain_once(judgement, number, first_move_by_reason)
            comment = f"{judgement.label()}. {explanation} {review.difference()}"
            yield fill(comment, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)
    yield ""
    for line in review.summary():
        yield fill(line, WIDTH)


def _explain_once(judgement: Judgement, number: int, first_move_by_reason: dict[str, int]) -> str:
    """Explain the move with this number, but refer back if its reason has been given before.

    `first_move_by_reason` has the move at which each reason was first given, and is updated here.
    """
    reason = judgement.why.sentence()
    explanation = judgement.explanation()
    first_move = first_move_by_reason.setdefault(reason, number)
    if first_move == number:
        return explanation
    reference = _("The reason is the same as at move {n}.", n=first_move)
    return explanation.replace(reason, reference)
