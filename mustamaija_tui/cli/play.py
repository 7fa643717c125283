"""`mustamaija play`: start a game straight from the command line."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from mustamaija_tui.app.chosen_deal import begin_chosen_deal
from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.screen import need_terminal, show_table
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.file_faults import shown_path
from mustamaija_tui.storage.games import (
    Autosave,
    continue_game,
    open_for_review,
    waiting_rated_game,
)
from mustamaija_tui.storage.record import Match, Player, Record, with_default_names
from mustamaija_tui.storage.record_file import RecordFile
from mustamaija_tui.table.dealing import can_be_rated, new_game, practice_from, rated_game
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("go straight to the table")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_seats(parser)
    flags.add_switch(parser, "--rated", _("a game that counts for your rating: no hints or undo"))
    flags.add_seed(parser)
    flags.add_match(parser)
    source = _("play on from the end of a record")
    parser.add_argument("--from", type=Path, metavar="FILE", dest="source", help=source)
    record = _("write the game to this file after every move, or a rated game at its end")
    parser.add_argument("--record", type=Path, metavar="FILE", help=record)
    flags.add_display(parser)


def run(args: Namespace) -> None:
    """Set up the rated or practice game that the flags describe, and play it."""
    if args.rated and (args.seed is not None or args.source):
        args.usage_error(_("A rated game has a fresh deal: leave out --seed and --from."))
    practice = None if args.rated else _practice_game(args)
    # The terminal is checked after reading `--from`, so that a faulty file is reported first.
    # It is checked before `_rated_game_to_play`, which may lock a saved game.
    need_terminal(args)
    if practice:
        record = practice
        autosave = Autosave()
    else:
        record, autosave = _rated_game_to_play(args)
    copies = [_record_file(args, record)] if args.record else []
    if args.seed is not None and not args.source:
        # A deal chosen by its number may have been seen before, which the record must note.
        record = begin_chosen_deal(record)
    show_table(args, sit_down(record, autosave, copies, args.seed))


def _record_file(args: Namespace, record: Record) -> RecordFile:
    """Prepare the file that `--record` names. Raises `Refusal` if it cannot be written.

    A record already in that file is moved to a copy, in case the name was mistyped. A rated game's
    record would reveal its cards, so for now the file is only checked and not written.
    """
    path = args.record
    file = RecordFile(path)
    try:
        if earlier := file.set_aside():
            message = _("What was in {file} is now kept in {copy}.")
            args.notices.append(message.format(file=shown_path(path), copy=shown_path(earlier)))
        if record.is_secret:
            file.check_writable()
        else:
            file.save(record)
    except Refusal as refusal:
        raise Refusal(_("--record replaces only game records. {why}", why=refusal)) from refusal
    except OSError as error:
        message = _("Cannot keep a record in {file}: {why}.")
        raise Refusal(message.format(file=shown_path(path), why=os_reason(error))) from error
    return file


def _players(args: Namespace) -> list[Player]:
    """The players from `--players`, or by default a person and a casual computer.

    If the only person has no name, they get the name in the settings, so that the game counts in
    their statistics.
    """
    players = args.players or [Player(""), Player("", "casual")]
    people = [player for player in players if player.human]
    if len(people) == 1 and not people[0].name:
        return [Player(args.settings.name) if player.human else player for player in players]
    return players


def _rated_game_to_play(args: Namespace) -> tuple[Record, Autosave]:
    """The rated game to play: the person's unfinished one if there is any, or else a new one."""
    players = _players(args)
    if can_be_rated(players):
        [person] = (player for player in players if player.human)
        if waiting := waiting_rated_game(person.name):
            args.notices.append(_("Your unfinished rated game comes first: play on, or resign."))
            return continue_game(waiting)
    return rated_game(players, PRESETS.get(args.rules), args.match), Autosave()


def _practice_game(args: Namespace) -> Record:
    """The unrated game to play: the one in the `--from` file, or else a new deal."""
    if args.source:
        return _from_file(args)
    return new_game(_players(args), PRESETS.get(args.rules), args.seed, args.match)


def _from_file(args: Namespace) -> Record:
    """A practice game that continues the `--from` record, with `--players` and `--match` set."""
    record = practice_from(open_for_review(args.source))
    seats = len(record.players)
    if args.players and len(args.players) != seats:
        message = _("The record has {seats} seats, but --players names {given}.")
        raise Refusal(message.format(seats=seats, given=len(args.players)))
    if args.rules and PRESETS[args.rules] != record.game.rules:
        raise Refusal(_("The record has rules of its own: leave out --rules."))
    if args.players:
        record = record.with_players(with_default_names(args.players))
    if args.match:
        record = replace(record, match=Match(losses=(0,) * seats, target=args.match))
    return record
