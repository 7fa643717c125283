"""Saving a table that is hosted for network play, so that it can be reopened.

A table has a single file, which is saved with every move. Its game stays out of the History until
it is over, since the History can show every hand.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import deciding_game, keep_game
from mustamaija_tui.storage.locked_file import LockedFile, newest_first, read_as
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import KIND_NAMES, player_names
from mustamaija_tui.text.safe import printable

KEPT_TABLES = 3

_Code = Annotated[str, Meta(pattern="^[0-9a-z-]*$")]


class Holder(Struct, frozen=True, omit_defaults=True):
    """The person who has taken a seat."""

    token: str  # Their device proves with this that the seat is theirs.
    name: str
    stepped_out: bool = False  # They have left the seat to the computer, until they ask for it.
    went_home: bool = False  # They have given the seat up. It is free from the next deal on.
    # They were away when an evening began, so a computer player was dealt in under its own name.
    # The seat is theirs if they return before a latecomer gets it.
    dealt_out: bool = False


class HostedTable(Struct, kw_only=True):
    """A table's address, options and seats."""

    invitation: _Code  # What opens the table to a terminal.
    # A table of format 1 lacks the next two. It gets them, and a new invitation, when it reopens.
    host_key: str = ""  # The host's private key and certificate, as PEM.
    page_code: _Code = ""  # What opens the table to a browser.
    old_invitation: _Code = ""  # The invitation that the table had in format 1, if it is that old.
    own_token: str  # The host's.
    bind: str  # The address to listen on.
    port: Annotated[int, Meta(ge=0, le=65535)]
    players: Annotated[list[Player], Meta(min_length=2, max_length=6)]  # As the host set them.
    rules: Rules
    target: int | None = None
    allows_undo: bool = False
    allows_hints: bool = False
    web: bool = False  # Whether browsers may join.
    holders: dict[int, Holder] = {}  # By seat.
    games: int = 0  # How many games have been dealt here.
    kept: int = 0  # How many of those are in the History.

    @property
    def named_players(self) -> tuple[Player, ...]:
        """The players with their names. A guest's own name replaces the one that the host gave."""
        players = list(self.players)
        for seat, holder in self.holders.items():
            if not players[seat].human:  # They have taken a computer's seat.
                players[seat] = Player(holder.name)
            elif holder.name:
                players[seat] = replace(players[seat], name=holder.name)
        return with_default_names(players)


class _Stored(Struct):
    format: Literal[1, 2]
    table: HostedTable
    record: dict[str, Any] | None


class TableFile(LockedFile):
    """The file of one hosted table, which saves the table with its current game.

    `record` is None in the lobby, before the first deal.
    """

    def __init__(self, hosted: HostedTable, record: Record | None = None, name: str = "") -> None:
        super().__init__(_folder() / (name or f"{secrets.token_hex(8)}.json"))
        self.hosted = hosted
        self.record = record

    @property
    def unfinished(self) -> bool:
        """Whether a game or a match is waiting to go on here."""
        return bool(self.record and self.record.goes_on)

    @property
    def used(self) -> bool:
        """Whether a guest has come, or a game has been dealt."""
        tokens = {holder.token for holder in self.hosted.holders.values()}
        guest_tokens = tokens - {self.hosted.own_token}
        return bool(self.record or guest_tokens)

    @property
    def summary(self) -> tuple[str, str]:
        """Two texts for a list of tables: the players' names, and when the game began."""
        started = self.record and self.record.started
        when = f"{started.astimezone():%Y-%m-%d %H:%M}" if started else _("Lobby")
        return ", ".join(player_names(self.hosted.named_players)), when

    def new_game(self) -> None:
        self.hosted.games += 1

    def save(self, record: Record | None) -> None:
        """Save the table. A game that has ended also goes into the History, once."""
        self.record = record
        self._write()
        if record and record.game.over and not self._game_is_in_history:
            keep_game(record.without_stand_ins(), hosted=True)
            self.hosted.kept = self.hosted.games
            self._write()  # Save the new count, so that the game is not added again.

    def retire(self) -> None:
        """Delete the table's file, after adding its last game to the History if it is not there."""
        if not self.hold():  # A running program is hosting this table.
            return
        with suppress(OSError):
            if self.record and not self._game_is_in_history:
                keep_game(self.record.without_stand_ins(), hosted=True)
            self.delete()
        self.release()

    @property
    def _game_is_in_history(self) -> bool:
        """Whether as many games have been added to the History as have been dealt here."""
        return self.hosted.kept >= self.hosted.games

    def _write(self) -> None:
        record = record_to_json(self.record) if self.record else None
        self.write(_Stored(format=2, table=_without_commands(self.hosted), record=record))


def saved_tables() -> tuple[list[TableFile], list[str]]:
    """The tables that are not open now, and a message for each damaged file.

    Tables that have been used come before lobbies that nobody joined. Each group is newest first.
    """
    tables = []
    skipped = []
    for path in newest_first(_folder()):
        file = LockedFile(path)
        if not file.hold():  # A running program is hosting this table now.
            continue
        file.release()
        try:
            tables.append(_read(file.path))
        except (OSError, ValueError, Refusal):
            message = _("The saved table {path} is damaged or from a newer version.")
            skipped.append(message.format(path=printable(str(file.path))))
    return sorted(tables, key=lambda table: not table.used), skipped


def retire_old_tables() -> None:
    """Delete the oldest finished tables, so that at most `KEPT_TABLES` remain.

    The table that has just been opened counts as one of those, though `saved_tables` omits it.
    """
    tables, _skipped = saved_tables()
    finished = [table for table in tables if not table.unfinished]
    for old in finished[KEPT_TABLES - 1 :]:
        old.retire()


def _read(path: Path) -> TableFile:
    """Read a table's file and check it. Raises `OSError`, `ValueError` or `Refusal`."""
    stored = read_as(_Stored, path)
    hosted = _without_commands(stored.table)
    record = None if stored.record is None else record_from_json(stored.record)
    seats = range(len(hosted.players))
    holders_have_seats = all(seat in seats for seat in hosted.holders)
    kinds_are_known = all(player.kind in KIND_NAMES for player in hosted.players)
    game_fits_table = not record or len(record.players) == len(seats)
    if not (holders_have_seats and kinds_are_known and game_fits_table):
        raise ValueError("the parts of the table do not agree")
    if record:
        record = _with_stand_ins_marked(record, hosted)
    if record and record.goes_on and (decided := deciding_game(record)):
        # This file is an old copy: the History already has the game that ended its match.
        record = decided
        hosted.kept = hosted.games
    return TableFile(hosted, record, path.name)


def _with_stand_ins_marked(record: Record, hosted: HostedTable) -> Record:
    """The record, with `stand_in` set where the computer plays for a person who is away.

    The flag is not stored. It is worked out here: the seat has a holder, but a computer plays it.
    """
    players = list(record.players)
    for seat, holder in hosted.holders.items():
        player = players[seat]
        if not (player.human or holder.dealt_out):
            players[seat] = replace(player, stand_in=True)
    return replace(record, players=tuple(players))


def _without_commands(hosted: HostedTable) -> HostedTable:
    """The table with the command lines of its outside bots removed.

    Commands are neither saved nor loaded, so that opening a file can never start a program.
    """
    players = [replace(player, command="") for player in hosted.players]
    return msgspec.structs.replace(hosted, players=players)


def _folder() -> Path:
    return data_folder() / "tables"
