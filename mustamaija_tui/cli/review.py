"""`mustamaija review`: every move of a record, judged."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from textwrap import fill

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.judgement import Judgement, accuracy
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.text.players import player_names

SUMMARY = N_("judge every move of a recorded game")
WIDTH = 80
INDENT = " " * 6


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    record = read_record(args.file)
    analysis = Analysis(record.game, args.settings.advice)
    moves = len(record.game.steps)
    with progress_bar(_("Reviewing the moves")) as report:
        for judgement in analysis.judge_all():
            report(judgement.index + 1, moves)
    if args.json:
        print(json.dumps(_as_json(analysis, len(record.players))))
    else:
        _print(analysis, player_names(record.players))


def _as_json(analysis: Analysis, seats: int) -> dict[str, object]:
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


def _print(analysis: Analysis, names: Sequence[str]) -> None:
    print(_("Each move, with its player's chance of escaping Maija:"))
    for judgement in analysis.judgements():
        _print_move(judgement, names)
    worst = analysis.costliest()
    print()
    print(_("The costliest mistakes:") if worst else _("No move was a clear mistake."))
    for judgement in worst:
        _print_move(judgement, names)
    print()
    for seat, name in enumerate(names):
        print(f"{name}: {analysis.summary(seat)}")


def _print_move(judgement: Judgement, names: Sequence[str]) -> None:
    played = f"{names[judgement.seat]}: {move_text(judgement.move)} {judgement.grade.sign}"
    chance = f"{percent(judgement.chance):>{len(percent(1))}}"
    print(f"{judgement.index + 1:>4}. {chance}  {played}".rstrip())
    if not judgement.grade.approved:
        print(fill(judgement.verdict(), WIDTH, initial_indent=INDENT, subsequent_indent=INDENT))
