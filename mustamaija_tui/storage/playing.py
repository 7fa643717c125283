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
from mustamaija_tui.storage.record import Player, person_key
from mustamaija_tui.storage.settings import Settings, TableSetup
from mustamaija_tui.storage.text_file import read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import current_language

PERSONAL_SETTINGS = {"name", "opponent", "last_table"}  # Those that change with the person.


class _LastSeen(msgspec.Struct):
    person: str  # The id of the person who was playing.
    name: str
    opponent: str


def playing(settings: Settings) -> Person:
    """The person whom the settings name, even if another window has renamed them since."""
    if settings.person:
        return roster().of(Player(settings.name, person=settings.person))
    return roster().called(settings.name)


def with_person(settings: Settings) -> Settings:
    """The settings, with `person` set to the id of whoever is called `settings.name` now."""
    return replace(settings, person=roster().called(settings.name).id)


def changes_to_play_as(person: Person, settings: Settings) -> dict[str, Any]:
    """The settings that must change for this person to be the one who is playing."""
    changes: dict[str, Any] = {}
    is_playing_already = person.is_called(settings.name) and person.id == playing(settings).id
    if not is_playing_already:
        changes["name"] = person.name
        if settings.rated:  # The previous player chose rated play. The new one must choose anew.
            changes["rated"] = False
    level = person.level or Settings().opponent
    if level != settings.opponent:
        changes["opponent"] = level
    table = _with_seat_handed_over(settings.last_table, settings.name, person)
    if table != settings.last_table:
        changes["last_table"] = table
    return changes


def changes_at_launch(settings: Settings) -> dict[str, Any]:
    """The settings to change at launch, so that they agree with the person who is playing.

    Since the last run, the settings may have been edited by hand, or the person may have been
    changed by a sync from another computer.
    """
    last = _last_seen()
    person = playing(settings)
    if last and person_key(last.name) == person_key(settings.name):
        # The name was not edited, so the same person is playing, even if a sync has renamed them.
        person = roster().with_id(last.person) or person

    # The person's own level usually wins. The level in the settings wins if it was edited, or if
    # the same person is playing and has no level yet.
    level_was_edited = last is not None and last.opponent != settings.opponent
    is_same_person = last is None or last.person == person.id
    if level_was_edited or (is_same_person and not person.level):
        person = replace(person, level=settings.opponent)

    changes = changes_to_play_as(person, settings)
    if last:
        # The custom table still has the name from the last run in the player's seat.
        table = _with_seat_handed_over(settings.last_table, last.name, person)
        if table and table != settings.last_table:
            changes["last_table"] = table
    return changes


def remember_playing(settings: Settings) -> None:
    """Save who is playing, and save the opponent in the settings as that person's level.

    Raises `Refusal`.
    """
    person = playing(settings)
    has_chosen_nothing = not settings.name and settings.opponent == Settings().opponent
    if has_chosen_nothing and not roster().is_stored(person):
        # A newcomer is about to give a name. Storing them now would leave a stray "Player".
        return
    change_person(person, level=settings.opponent, hidden=False)
    seen = _LastSeen(person.id, person.name, settings.opponent)
    if seen != _last_seen():
        # If this folder cannot be written, saving the settings in it reports the error.
        with suppress(OSError):
            write_atomic(_path(), msgspec.json.encode(seen))


def remember_language(settings: Settings) -> None:
    """Save the current language as the language of the person who is playing.

    This is not done whenever the language changes. Someone who comes to the computer often changes
    the language first, to read the menu, and only then says who they are.
    """
    person = playing(settings)
    if person.language != current_language() and roster().is_stored(person):
        with suppress(Refusal):  # Trouble with people's files was reported at launch.
            change_person(person, language=current_language())


def name_last_seen(person: Person) -> str:
    """The person's name, if they were the last to play on this computer. Otherwise it is empty."""
    last = _last_seen()
    return last.name if last and last.person == person.id else ""


def _with_seat_handed_over(
    table: TableSetup | None, old_name: str, person: Person
) -> TableSetup | None:
    """The custom table, with `person` put in the human seat that is called `old_name`.

    The table is returned unchanged if the person already sits at it.
    """
    if not table or any(each.human and person.is_called(each.name) for each in table.players):
        return table
    players = list(table.players)
    for seat, player in enumerate(players):
        if player.human and person_key(player.name) == person_key(old_name):
            players[seat] = replace(player, name=person.name)
            break
    return replace(table, players=tuple(players))


def _path() -> Path:
    return config_folder() / "playing.json"


def _last_seen() -> _LastSeen | None:
    """Who was playing when that was last saved. None if the file is missing or damaged."""
    with suppress(OSError, Refusal, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(read_text(_path()), type=_LastSeen)
    return None
