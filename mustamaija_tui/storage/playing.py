"""Who is playing, and keeping the settings in step with that person.

The settings `name` and `opponent` belong to whoever is playing, and both can be edited by hand. A
small file remembers what they last were, which shows what has been edited since.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import config_folder
from mustamaija_tui.storage.people import Person, change_person, roster
from mustamaija_tui.storage.record import person_key
from mustamaija_tui.storage.settings import Settings, TableSetup
from mustamaija_tui.storage.text_file import read_text
from mustamaija_tui.text.errors import Refusal

PERSONAL_SETTINGS = {"name", "opponent", "last_table"}  # Those that change with the person.


class _LastSeen(msgspec.Struct):
    person: str  # The id of the person who was playing.
    name: str
    opponent: str


def playing(settings: Settings) -> Person:
    """The person whom the settings name."""
    return roster().called(settings.name)


def changes_to_play_as(person: Person, settings: Settings) -> dict[str, Any]:
    """The settings that must change for this person to be the one who is playing."""
    changes: dict[str, Any] = {}
    if not person.is_called(settings.name):
        changes["name"] = person.name
        if settings.rated:  # Nobody's rating is put at stake by another person's choice.
            changes["rated"] = False
    level = person.level or Settings().opponent
    if level != settings.opponent:
        changes["opponent"] = level
    table = _with_seat_handed_over(settings.last_table, settings.name, person)
    if table != settings.last_table:
        changes["last_table"] = table
    return changes


def changes_at_launch(settings: Settings) -> dict[str, Any]:
    """The settings that must change after an edit by hand, or after a sync."""
    last = _last_seen()
    person = playing(settings)
    if last and person_key(last.name) == person_key(settings.name):
        person = roster().with_id(last.person) or person  # They may have been renamed elsewhere.
    level_was_edited = last is not None and last.opponent != settings.opponent
    has_switched = last is not None and last.person != person.id
    if level_was_edited or not (person.level or has_switched):
        person = replace(person, level=settings.opponent)
    changes = changes_to_play_as(person, settings)
    table = _with_seat_handed_over(settings.last_table, last.name, person) if last else None
    if table and table != settings.last_table:
        changes["last_table"] = table
    return changes


def remember_playing(settings: Settings) -> None:
    """Store the person whom the settings name, with the level in them. Raises `Refusal`."""
    person = playing(settings)
    has_chosen_nothing = not settings.name and settings.opponent == Settings().opponent
    if has_chosen_nothing and not roster().is_stored(person):
        return  # A newcomer is about to give a name, and must not leave a "Player" behind.
    change_person(person, level=settings.opponent, hidden=False)
    seen = _LastSeen(person.id, person.name, settings.opponent)
    if seen != _last_seen():
        with suppress(OSError):  # The settings are in the same folder, and their failure is told.
            write_atomic(_path(), msgspec.json.encode(seen))


def name_last_seen(person: Person) -> str:
    """The person's name, if they were the last to play on this computer. Otherwise it is empty."""
    last = _last_seen()
    return last.name if last and last.person == person.id else ""


def _with_seat_handed_over(table: TableSetup | None, name: str, to: Person) -> TableSetup | None:
    """The custom table with `to` in the seat of this name, unless they already sit there."""
    if not table or any(each.human and to.is_called(each.name) for each in table.players):
        return table
    players = list(table.players)
    for seat, player in enumerate(players):
        if player.human and person_key(player.name) == person_key(name):
            players[seat] = replace(player, name=to.name)
            break
    return replace(table, players=tuple(players))


def _path() -> Path:
    return config_folder() / "playing.json"


def _last_seen() -> _LastSeen | None:
    with suppress(OSError, Refusal, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(read_text(_path()), type=_LastSeen)
    return None
