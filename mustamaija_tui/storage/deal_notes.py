"""Notes of who has seen a numbered deal. They remain when the game itself is deleted.

Each note is a small file of its own, in a folder that is named after the deal. So looking a deal up
reads nothing else, and copying one data folder over another loses no note.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.json_text import json_bytes
from mustamaija_tui.storage.people import HumanSeat, Roster, roster
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_format import players_to_json


class _Viewer(msgspec.Struct):
    name: str
    person: str | None = None


class _Note(msgspec.Struct):
    people: list[_Viewer]


def note_as_seen(record: Record) -> None:
    """Write a note that the game's human players have seen its deal.

    A deal without a number cannot be dealt again, so it needs no note.
    """
    if record.deal is None:
        return
    people = players_to_json(record.players[seat] for seat in record.people)
    note = json_bytes({"format": 1, "people": people})
    # The name comes from the contents, so that playing the deal again adds no file.
    name = hashlib.sha256(note).hexdigest()[:16]
    # A full disk is ignored here, because saving the game reports it.
    with suppress(OSError):
        write_atomic(_folder(record.deal) / f"{name}.json", note)


def is_noted_as_seen(record: Record) -> bool:
    """Whether a note says that one of this game's human players has already seen its deal."""
    if record.deal is None:
        return False
    people = roster()
    for path in _folder(record.deal).glob("*.json"):
        with suppress(OSError, ValueError):  # A damaged note is skipped.
            note = msgspec.json.decode(path.read_bytes(), type=_Note)
            if shares_a_viewer(record, note.people, people):
                return True
    return False


def shares_a_viewer(record: Record, earlier: Sequence[HumanSeat], people: Roster) -> bool:
    """Whether any human player of `record` also saw a certain earlier game.

    `earlier` has the human seats of that earlier game. It is empty if only computers played. Nobody
    knows who watched such a game, so everyone is taken to have seen it.
    """
    if not earlier:
        return bool(record.people)
    return any(people.sits_in(people.of(seat), record) for seat in earlier)


def _folder(deal: int) -> Path:
    return data_folder() / "seen-deals" / str(deal)
