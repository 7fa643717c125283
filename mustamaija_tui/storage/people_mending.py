"""Putting the people's files right, after damage or after a sync has brought namesakes together."""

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
    """Mend what is wrong, and return a message about each thing. Raises `Refusal`.

    `stops_passed` gives the stops that the History shows a person to have passed. A file that is
    from a newer release, or cannot be opened, is only named.
    """
    messages = []
    for file in person_files():
        if file.fault:
            messages.append(_("Progress cannot be read or saved. {why}", why=file.fault))
        elif file.damaged:
            messages.append(_mend(file, stops_passed))
    return messages + _tell_namesakes_apart()


def _mend(file: PersonFile, stops_passed: Callable[[Person], set[str]]) -> str:
    """Store what is left of the file's person, and move the damaged file aside."""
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
    for path in stored_games():
        with suppress(OSError, Refusal):
            if json.dumps(person.id) in read_text(path):
                for player in read_record(path).players:
                    if player.person == person.id:
                        return player.name
    return KIND_NAMES["human"]


def _tell_namesakes_apart() -> list[str]:
    """Add a number to a name that two people have, since the settings tell people by name."""
    messages = []
    seen = set()
    for person in roster().people:
        if person_key(person.name) in seen:
            numbered = (f"{person.name} {number}" for number in count(2))
            free = next(name for name in numbered if not roster().named(name))
            change_person(person, name=free)
            message = _("Two people were called {name}. One of them is now {new}.")
            messages.append(message.format(name=shown_name(person.name), new=shown_name(free)))
        seen.add(person_key(person.name))
    return messages
