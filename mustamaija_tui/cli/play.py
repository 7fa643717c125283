"""`mustamaija play`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import need_terminal, show_table
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import Match, Player, Record, with_default_names
from mustamaija_tui.storage.record_file import RecordFile, read_record
from mustamaija_tui.table.dealing import new_game, now
from mustamaija_tui.table.table import Saver, Table
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable

SUMMARY = N_("go straight to the table")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_seats(parser)
    flags.add_seed(parser)
    flags.add_match(parser)
    source = _("play on from the end of a record")
    parser.add_argument("--from", type=Path, metavar="FILE", dest="source", help=source)
    record = _("keep this file up to date after every move")
    parser.add_argument("--record", type=Path, metavar="FILE", help=record)
    flags.add_display(parser)


def run(args: Namespace) -> None:
    record = _from_file(args) if args.source else _dealt(args)
    need_terminal(args)  # Every refusal comes before the first write.
    savers: list[Saver] = [Autosave()]
    if args.record:
        savers.append(_record_file(args.record, record))
    show_table(args, Table(record, savers, seed=args.seed))


def _record_file(path: Path, record: Record) -> RecordFile:
    """A mistyped name must not cost the person some other file."""
    file = RecordFile(path)
    try:
        if path.is_file() and path.stat().st_size:
            read_record(path)
        file.save(record)
    except Refusal as refusal:
        raise Refusal(_("--record replaces only game records. {why}", why=refusal)) from refusal
    except OSError as error:
        message = _("Cannot keep a record in {file}: {why}.")
        raise Refusal(message.format(file=printable(str(path)), why=os_reason(error))) from error
    return file


def _dealt(args: Namespace) -> Record:
    players = args.players or [Player(args.settings.name), Player("", "casual")]
    return new_game(players, PRESETS.get(args.rules), args.seed, args.match)


def _from_file(args: Namespace) -> Record:
    record = read_record(args.source)
    # It counts as practice, since the file shows every hand.
    record = replace(record, practice=True, started=record.started or now())
    seats = len(record.players)
    if args.players and len(args.players) != seats:
        message = _("The record has {seats} seats, but --players names {given}.")
        raise Refusal(message.format(seats=seats, given=len(args.players)))
    if args.rules and PRESETS[args.rules] != record.game.rules:
        raise Refusal(_("The record has rules of its own: leave out --rules."))
    if args.players:
        record = replace(record, players=with_default_names(args.players))
    return replace(record, match=Match((0,) * seats, args.match)) if args.match else record
