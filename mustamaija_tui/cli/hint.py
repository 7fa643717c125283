"""`mustamaija hint`: a move for the player whose turn it is at the end of a record."""

import json
from argparse import ArgumentParser, Namespace

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.cli import flags
from mustamaija_tui.coach.hints import suggestions
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.storage.games import open_for_review
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("suggest a move at the end of a record")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    parser.add_argument("--level", choices=LEVELS, help=_("the computer level that advises"))
    flags.add_seed(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    """Print the suggested moves, best first, as text or JSON."""
    record = open_for_review(args.file)
    game = record.game
    if game.over:
        raise Refusal(explain(IllegalMove("game_over")), "game_over")
    view = game.view(game.state.to_move)
    seed = args.seed or 0
    ranked = suggestions(view, args.settings.advice, record.players, seed, args.level)
    best = ranked[0]
    if not args.json:
        for suggestion in ranked:
            print(suggestion.line())
        if outlook := best.outlook():
            print(outlook)
        return
    alternatives = [
        {
            "move": str(suggestion.move),
            "chance": round(suggestion.choice.chance, 3),
            "reason": suggestion.reason(),
        }
        for suggestion in ranked
    ]
    hint = {"move": str(best.move), "reason": best.reason()}
    print(json.dumps({**hint, "alternatives": alternatives}))
