"""`mustamaija review`: every move of a record, judged."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from textwrap import fill

from mustamaija_tui.app.review import Review
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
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
    review = Review(open_for_review(args.file), (), args.settings.advice)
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
    """The review as `--json` prints it."""
    analysis = review.analysis
    moves = []
    for each in analysis.judge_all():
        fields: dict[str, object] = {
            "number": each.index + 1,
            "seat": each.seat,
            "move": str(each.played.move),
            "chance": round(each.played.chance, 3),
            "best": str(each.best.move),
            "best_chance": round(each.best.chance, 3),
            "mistake": each.mistake,
            "grade": each.grade,
            "reason": each.why.words(),
        }
        if review.is_by_stand_in(each.index + 1):
            fields["stand_in"] = True
        if each.mistake:
            steps = analysis.lines[each.index].better_steps
            fields["line"] = [str(step.turn.move) for step in steps]
        moves.append(fields)
    seats = range(len(review.names))
    scores = map(analysis.accuracy, seats)
    decisions = [sum(each.is_decision for each in analysis.judgements(seat)) for seat in seats]
    return {
        "moves": moves,
        "costliest": [each.index + 1 for each in analysis.costliest()],
        "decisions": decisions,
        # Programs rely on a number for every seat. `decisions` tells them when it means nothing.
        "accuracy": [100 if score is None else round(score, 1) for score in scores],
    }


def _text(review: Review) -> Iterator[str]:
    """The review as lines: each move, why the poor ones were poor, and the summary."""
    yield _("{name}: chance of escaping Maija", name=review.names[review.subject])
    chance_width = len(percent(1))
    first_told: dict[str, int] = {}  # The move at which each reason was first given.
    for number, step in enumerate(review.record.game.steps, 1):
        review.go_to(number)
        chance = review.analysis.chance(review.subject, number)
        shown = "" if chance is None else percent(chance)
        name = review.names[step.turn.seat]
        if review.is_by_stand_in(number):
            name = _("The computer for {name}", name=name)
        yield f"{number:>4}. {shown:>{chance_width}}  {name}: {move_text(step.turn.move)}"
        judged = review.judgement(number)
        if judged and not judged.grade.approved:
            reason = judged.why.sentence()
            explanation = judged.explanation()
            first = first_told.setdefault(reason, number)
            if first != number:
                same = _("The reason is the same as at move {n}.", n=first)
                explanation = explanation.replace(reason, same)
            comment = f"{judged.label()}. {explanation} {review.difference()}"
            yield fill(comment, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)
    yield ""
    for line in review.summary():
        yield fill(line, WIDTH)
