"""`mustamaija review`: every move of a record, judged."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from textwrap import fill

from mustamaija_tui.app.review import Review
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.storage.games import open_for_review
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import N_, _, percent

SUMMARY = N_("judge every move of a recorded game")
WIDTH, INDENT = 80, " " * 6


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    about = _("judge the other seats too, although the game is unfinished")
    parser.add_argument("--all-hands", action="store_true", help=about)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    review = Review(open_for_review(args.file), (), args.settings.advice)
    if args.all_hands or args.json:  # A program gets every hand, as it does from `replay --json`.
        review.viewer = None
    with progress_bar(_("Reviewing the moves")) as report:
        for judgement in review.analysis.judge_all(review.judged_seats):
            report(judgement.index + 1, review.length)
    print(json.dumps(_fields(review.analysis)) if args.json else "\n".join(_text(review)))


def _fields(analysis: Analysis) -> dict[str, object]:
    moves = []
    for each in analysis.judgements():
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
        if each.mistake:
            steps = analysis.lines[each.index].better_steps
            fields["line"] = [str(step.turn.move) for step in steps]
        moves.append(fields)
    scores = map(analysis.accuracy, range(len(analysis.game.start.hands)))
    return {
        "moves": moves,
        "costliest": [each.index + 1 for each in analysis.costliest()],
        "accuracy": [100 if score is None else round(score, 1) for score in scores],
    }


def _text(review: Review) -> Iterator[str]:
    yield _("{name}: chance of escaping Maija", name=review.names[review.subject])
    first_told: dict[str, int] = {}  # The move at which each reason was first given.
    for number, step in enumerate(review.record.game.steps, 1):
        review.go_to(number)
        chance = review.analysis.chance(review.subject, number)
        shown = ("" if chance is None else percent(chance)).rjust(len(percent(1)))
        yield f"{number:>4}. {shown}  {review.names[step.turn.seat]}: {move_text(step.turn.move)}"
        if (judged := review.judgement(number)) and not judged.grade.approved:
            why, told = judged.why.sentence(), judged.explanation()
            if (first := first_told.setdefault(why, number)) != number:
                told = told.replace(why, _("The reason is the same as at move {n}.", n=first))
            told = f"{judged.label()}. {told} {review.difference()}"
            yield fill(told, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)
    yield from (fill(line, WIDTH) for line in ("", *review.summary()))
