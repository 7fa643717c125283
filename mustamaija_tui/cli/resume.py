"""`mustamaija resume`."""

from argparse import Namespace

from mustamaija_tui.cli.screen import show_table
from mustamaija_tui.storage.games import continue_game, latest_unfinished
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


def run(args: Namespace) -> None:
    path, damaged = latest_unfinished()
    if path is None:
        raise Refusal(" ".join([*damaged, _nothing_to_resume()]))
    record, autosave = continue_game(path)
    args.notices += damaged
    show_table(args, Table(record, [autosave]))


def _nothing_to_resume() -> str:
    from mustamaija_tui.storage.hosted_tables import saved_tables

    if any(table.record and not table.record.game.over for table in saved_tables()[0]):
        return _("The unfinished game is at a hosted table. Reopen it with: host --resume")
    return _("There is no unfinished game to continue.")
