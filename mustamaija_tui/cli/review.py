"""`mustamaija review`: every move of a record, judged."""

import json
from argparse import ArgumentParser, Namespace

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
from mustamaija_tui.storage.games import open_for_review
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import player_names

SUMMARY = N_("judge every move of a recorded game")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    from mustamaija_tui.coach.analysis import Analysis
    from mustamaija_tui.coach.review import review_fields, review_lines

    record = open_for_review(args.file)
    analysis = Analysis(record.game, args.settings.advice)
    with progress_bar(_("Reviewing the moves")) as report:
        for judgement in analysis.judge_all():
            report(judgement.index + 1, len(record.game.steps))
    if args.json:
        print(json.dumps(review_fields(analysis)))
    else:
        print(*review_lines(analysis, player_names(record.players)), sep="\n")
