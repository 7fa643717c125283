"""`mustamaija play`."""

from argparse import Namespace
from dataclasses import replace

from mustamaija_tui.cli.screen import show_table
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.files import RecordFile, read_record
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import Match, Player, Record, with_default_names
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.table import Saver, Table
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable


def run(args: Namespace) -> None:
    record = _from_file(args) if args.source else _dealt(args)
    savers: list[Saver] = [Autosave()]
    if args.record:
        savers.append(RecordFile(args.record))
        try:
            savers[-1].save(record)
        except OSError as error:
            file = printable(str(args.record))
            message = _("Cannot keep a record in {file}: {why}.", file=file, why=os_reason(error))
            raise Refusal(message) from error
    show_table(args, Table(record, savers))


def _dealt(args: Namespace) -> Record:
    players = args.players or [Player(args.settings.name), Player("", "casual")]
    return new_game(players, PRESETS.get(args.rules), args.seed, args.match)


def _from_file(args: Namespace) -> Record:
    record = replace(read_record(args.source), practice=True)  # The file shows every hand.
    seats = len(record.players)
    if args.players and len(args.players) != seats:
        message = _("The record has {seats} seats, but --players names {given}.")
        raise Refusal(message.format(seats=seats, given=len(args.players)))
    if args.players:
        record = replace(record, players=with_default_names(args.players))
    return replace(record, match=Match((0,) * seats, args.match)) if args.match else record
