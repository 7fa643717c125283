"""`mustamaija replay`: watch a record, or check it and print its final position."""

import json
from argparse import ArgumentParser, Namespace

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import show, show_plain
from mustamaija_tui.engine.cards import card_names
from mustamaija_tui.engine.state import State
from mustamaija_tui.storage.games import open_for_review
from mustamaija_tui.text.language import N_

SUMMARY = N_("watch a recorded game, or check it with --json")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    flags.add_json(parser)
    flags.add_display(parser)


def run(args: Namespace) -> None:
    record = open_for_review(args.file)
    if args.json:
        print(json.dumps(_position(record.game.state)))
    elif args.plain:
        from mustamaija_tui.plain.playing import review_and_play_on

        show_plain(args, lambda console: review_and_play_on(console, record, replay=True))
    else:
        from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen

        show(args, lambda: AnalysisScreen(record))


def _position(state: State) -> dict[str, object]:
    """The position as `--json` prints it."""
    return {
        "phase": state.phase,
        "to_move": state.to_move,
        "hands": [card_names(hand) for hand in state.hands],
        "table": card_names(state.table),
        "stock": card_names(state.stock),
        "turned": str(state.turned) if state.turned else None,
        "out": state.out,
        "loser": state.loser,
    }
