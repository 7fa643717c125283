"""Hosted tables: all that reopening one takes, in a single file that is saved with every move.

The game stays out of the History until it is over, since the History can show every hand.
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
    """The `Saver` of a hosted table. `record` is None in the lobby."""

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
        return bool(self.record or tokens - {self.hosted.own_token})

    @property
    def summary(self) -> tuple[str, str]:
        """For a list of tables: who sits here, and since when."""
        started = self.record and self.record.started
        when = f"{started.astimezone():%Y-%m-%d %H:%M}" if started else _("Lobby")
        return ", ".join(player_names(self.hosted.named_players)), when

    def new_game(self) -> None:
        self.hosted.games += 1

    def save(self, record: Record | None) -> None:
        """Save the table. A game that has ended also goes into the History, once."""
        self.record = record
        self._write()
        if record and record.game.over and self.hosted.kept < self.hosted.games:
            keep_game(record.without_stand_ins(), hosted=True)
            self.hosted.kept = self.hosted.games
            self._write()

    def retire(self) -> None:
        """Delete the table's file, after adding its last game to the History if it is not there."""
        if self.hold():
            with suppress(OSError):
                if self.record and self.hosted.kept < self.hosted.games:
                    keep_game(self.record.without_stand_ins(), hosted=True)
                self.delete()
            self.release()

    def _write(self) -> None:
        record = record_to_json(self.record) if self.record else None
        self.write(_Stored(2, _without_commands(self.hosted), record))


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
    """Delete the oldest finished tables, leaving `KEPT_TABLES` with the one just opened."""
    tables, _skipped = saved_tables()
    finished = [table for table in tables if not table.unfinished]
    for old in finished[KEPT_TABLES - 1 :]:
        old.retire()


def _read(path: Path) -> TableFile:
    stored = read_as(_Stored, path)
    hosted = _without_commands(stored.table)
    record = None if stored.record is None else record_from_json(stored.record)
    if (
        not hosted.holders.keys() <= set(range(len(hosted.players)))
        or any(player.kind not in KIND_NAMES for player in hosted.players)
        or (record and len(record.players) != len(hosted.players))
    ):
        raise ValueError("the parts of the table do not agree")
    if record:
        record = _with_stand_ins_marked(record, hosted)
    if record and record.goes_on and (decided := deciding_game(record)):
        # This file is an old copy, and its evening has since been played to the end.
        record = decided
        hosted.kept = hosted.games
    return TableFile(hosted, record, path.name)


def _with_stand_ins_marked(record: Record, hosted: HostedTable) -> Record:
    """The record, with `stand_in` set for each seat that the computer plays for its holder.

    A stored record has only the computer's level in such a seat, under the holder's name.
    """
    players = list(record.players)
    for seat, holder in hosted.holders.items():
        player = players[seat]
        if not (player.human or holder.dealt_out):
            players[seat] = replace(player, stand_in=True)
    return replace(record, players=tuple(players))


def _without_commands(hosted: HostedTable) -> HostedTable:
    """The table without its outside bots' commands, which no file may hold."""
    players = [replace(player, command="") for player in hosted.players]
    return msgspec.structs.replace(hosted, players=players)


def _folder() -> Path:
    return data_folder() / "tables"
