"""`mustamaija resume`: continue the latest unfinished game."""

from argparse import ArgumentParser, Namespace

from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import need_terminal, show_table
from mustamaija_tui.storage.games import continue_game, latest_unfinished
from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import shown_name

SUMMARY = N_("continue the latest unfinished game or match")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_display(parser)


def run(args: Namespace) -> None:
    person = playing(args.settings)
    path, damaged = latest_unfinished(person)  # `damaged` has a message for each unreadable file.
    if path is None:
        raise Refusal(" ".join(damaged) or _nothing_to_resume())
    need_terminal(args)  # Check this first, because `continue_game` locks the file.
    record, autosave = continue_game(path)
    args.notices += damaged
    show_table(args, sit_down(record, autosave))


def _nothing_to_resume() -> str:
    """The message for a person with no unfinished game. It points to one elsewhere, if any."""
    tables, _damaged = saved_tables()
    if any(table.unfinished for table in tables):
        return _("The unfinished game is at a hosted table. Reopen it with: host --resume")
    for person in roster().people:
        path, _damaged = latest_unfinished(person)
        if path:
            message = _("You have no unfinished game, but {name} has. Switch people in the menu.")
            return message.format(name=shown_name(person.name))
    return _("There is no unfinished game to continue.")
