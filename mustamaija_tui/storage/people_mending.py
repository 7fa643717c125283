"""Repairing the people's files: recovering damaged ones, and renaming people who share a name.

Two people can come to share a name when the data folders of two computers are synced.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from mustamaija_tui.storage.atomic import write_new
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.people import Person, change_person, roster
from mustamaija_tui.storage.person_file import PersonFile, people_folder, person_files
from mustamaija_tui.storage.playing import name_last_seen
from mustamaija_tui.storage.progress import Solved
from mustamaija_tui.storage.record import person_key
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.text_file import read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import KIND_NAMES, shown_name


def mend_people(stops_passed: Callable[[Person], set[str]]) -> list[str]:
    """Repair the people's files, and return a message about each problem. Raises `Refusal`.

    `stops_passed(person)` gives the tour's stops that the History shows the person to have passed,
    which restores lost progress. A file that is from a newer release, or cannot be opened, is
    reported but left alone.
    """
    messages = []
    for file in person_files():
        if file.fault:
            messages.append(_("Progress cannot be read or saved. {why}", why=file.fault))
        elif file.damaged:
            messages.append(_mend(file, stops_passed))
    return messages + _tell_namesakes_apart()


def _mend(file: PersonFile, stops_passed: Callable[[Person], set[str]]) -> str:
    """Save what could be recovered from a damaged file, and move the file to people/damaged/.

    Returns a message for the player.
    """
    if file.person:
        person = roster().latest(file.person)
        name = person.name or name_last_seen(person) or _name_in_history(person)
        person = change_person(person, name=name)
        change_person(person, earned=Solved(stops_passed(person)).entries())
    with naming(file.path):
        copy = write_new(people_folder() / "damaged" / file.path.name, file.path.read_bytes())
        file.path.unlink()
    message = _("{file} was damaged, and is kept as {copy}. What could be recovered is in use.")
    return message.format(file=shown_path(file.path), copy=shown_path(copy))


def _name_in_history(person: Person) -> str:
    """The name in the person's latest game, or the default name if they have no game."""
    quoted_id = json.dumps(person.id)  # The id as it is written in a record's file.
    for path in stored_games():  # Newest first.
        with suppress(OSError, Refusal):
            if quoted_id not in read_text(path):
                continue  # Searching the text is much faster than reading the record.
            for player in read_record(path).players:
                if player.person == person.id:
                    return player.name
    return KIND_NAMES["human"]


def _tell_namesakes_apart() -> list[str]:
    """Where two people share a name, add a number to one's. Returns a message for each change.

    Names must be unique, because the settings say who is playing by name.
    """
    messages = []
    seen = set()
    for person in roster().people:
        if person_key(person.name) in seen:
            numbered = (f"{person.name} {number}" for number in count(2))
            new_name = next(name for name in numbered if not roster().named(name))
            change_person(person, name=new_name)
            message = _("Two people were called {name}. One of them is now {new}.")
            messages.append(message.format(name=shown_name(person.name), new=shown_name(new_name)))
        seen.add(person_key(person.name))
    return messages
