"""`mustamaija hint`: a move for the player whose turn it is at the end of a record."""

import json
from argparse import ArgumentParser, Namespace

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.cli import flags
from mustamaija_tui.coach.hints import hint
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("suggest a move at the end of a record")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    parser.add_argument("--level", choices=LEVELS, help=_("the computer level that advises"))
    flags.add_seed(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    game = read_record(args.file).game
    if game.over:
        raise Refusal(explain(IllegalMove("game_over")), "game_over")
    advice = hint(game.view(game.state.to_move), args.level or "master", args.seed or 0)
    if args.json:
        print(json.dumps({"move": str(advice.move), "reason": advice.reason}))
    else:
        print(f"{move_text(advice.move)}: {advice.reason}")
