"""The files in people/, one for each person.

A change is written to a file with a new name, and then the older file is removed. So copying one
data folder over another overwrites nothing, and saving needs no lock. Where a person has several
files, they are read as one, and the next change leaves only one.
"""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.fields import Count, NewerFormat, by_name, check_format, checked
from mustamaija_tui.storage.file_faults import naming
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.json_text import json_bytes, parse_json
from mustamaija_tui.storage.person import Person
from mustamaija_tui.storage.text_file import MOST_BYTES, read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import LANGUAGES
from mustamaija_tui.text.players import LEVEL_NAMES, PORTRAITS

FORMAT = 1
PROGRESS_ENTRY = r'(?P<result>solved|failed) (?P<id>[^\s"]+)(?: (?P<day>\d{4}-\d\d-\d\d))?'

_ID = "[0-9a-f]{16}"
_Id = Annotated[str, Meta(pattern=f"^{_ID}$")]
# A field and its value, as they are looked for in a damaged file.
_TEXT = r'"(?:[^"\\\n]|\\.){0,2000}+"'
_FIELD = rf'"(\w{{1,20}})"\s*+:\s*+({_TEXT}|\d{{1,9}}|true|\[[^][{{}}]*+\]|\{{[^][{{}}]*+\}})'


class _Revisions(Struct):
    name: Count = 0
    portrait: Count = 0
    level: Count = 0
    language: Count = 0
    hidden: Count = 0
    merged_into: Count = 0
    tour_round: Count = 0


class _StoredPerson(Struct):
    id: _Id
    name: str
    former_names: list[str] = []
    portrait: Count | None = None
    level: str | None = None
    language: str | None = None
    hidden: bool = False
    merged_into: _Id | None = None
    tour_round: Count = 0
    revisions: _Revisions | None = None
    progress: list[str] = []


@dataclass(frozen=True, slots=True)
class PersonFile:
    """What one file holds."""

    path: Path
    person: Person | None  # None if nothing of a person could be read.
    damaged: bool = False  # If so, `person` is what could be recovered.
    fault: str = ""  # Why the file cannot be used, if it cannot be opened or is of a newer format.
    # The fields that a later release has added. They are written back.
    unknown: dict[str, Any] = field(default_factory=dict)


def people_folder() -> Path:
    return data_folder() / "people"


def person_files() -> list[PersonFile]:
    """Read every file in people/. The list is empty if the folder cannot be listed."""
    while True:
        paths = _listed()
        files = [_read(path) for path in paths]
        # If the listing has changed, another window replaced a file meanwhile, so read again.
        if paths == _listed():
            return files


def write_person(person: Person, replaced: Sequence[PersonFile]) -> None:
    """Write the person's new file, and remove the `replaced` ones. Raises `Refusal`."""
    fields: dict[str, Any] = {
        "format": FORMAT,
        "id": person.id,
        "name": person.name,
        "former_names": sorted(person.former_names),
        "portrait": person.portrait,
        "level": person.level,
        "language": person.language,
        "hidden": person.hidden,
        "merged_into": person.merged_into,
        "tour_round": person.tour_round,
        "revisions": dict(person.revisions),
        "progress": sorted(person.progress),
    }
    for file in replaced:
        fields |= file.unknown
    with naming(people_folder()):
        path = people_folder() / f"{person.id}-{os.urandom(4).hex()}.json"
        write_atomic(path, json_bytes(fields))
    for file in replaced:
        with suppress(OSError):  # An older file that stays does no harm.
            file.path.unlink()


def _listed() -> list[Path]:
    with suppress(OSError):
        paths = people_folder().glob("*.json")
        return sorted(path for path in paths if not path.name.startswith("."))
    return []


def _read(path: Path) -> PersonFile:
    try:
        with naming(path):
            status = path.stat()
            return _read_once(path, (status.st_size, status.st_mtime_ns))
    except Refusal as refusal:
        return PersonFile(path, None, fault=str(refusal))


@lru_cache(256)
def _read_once(path: Path, _size_and_time: tuple[int, int]) -> PersonFile:
    """Read a person's file. Raises `NewerFormat` and `OSError`.

    `_size_and_time` is only part of the cache's key, so that a changed file is read again.
    """
    try:
        fields = by_name(parse_json(read_text(path)))
        check_format(fields.pop("format", None), FORMAT)
        person = _person(fields)
    except NewerFormat:
        raise
    except (Refusal, RecursionError):
        return PersonFile(path, _salvaged(path), damaged=True)
    known = _StoredPerson.__struct_fields__
    unknown = {name: value for name, value in fields.items() if name not in known}
    return PersonFile(path, person, unknown=unknown)


def _person(fields: dict[str, Any]) -> Person:
    """Check a file's fields, and make a `Person` of them. Raises `Refusal`.

    A portrait, level or language that this release does not know becomes None.
    """
    stored = checked(fields, _StoredPerson)
    return Person(
        id=stored.id,
        name=stored.name,
        former_names=frozenset(stored.former_names),
        portrait=stored.portrait if stored.portrait in range(len(PORTRAITS)) else None,
        level=stored.level if stored.level in LEVEL_NAMES else None,
        language=stored.language if stored.language in LANGUAGES else None,
        hidden=stored.hidden,
        merged_into=stored.merged_into,
        tour_round=stored.tour_round,
        progress=frozenset(stored.progress),
        revisions=asdict(stored.revisions or _Revisions()),
    )


def _salvaged(path: Path) -> Person | None:
    """Recover a person from the fields that are still readable in a damaged file.

    A lost name becomes empty. Returns None if the id is found neither in the file nor in the
    file's name. Raises `NewerFormat`.
    """
    with path.open("rb") as file:
        text = file.read(MOST_BYTES).decode(errors="replace")
    fields: dict[str, Any] = {"id": "0" * 16, "name": ""}  # Placeholders for the required fields.
    id_is_known = False
    if in_file_name := re.match(_ID, path.name):
        fields["id"] = in_file_name[0]
        id_is_known = True
    for field_name, written in re.findall(_FIELD, text):
        if field_name == "format" and written.isdecimal():
            # Only a newer format is refused. A lower number, such as 0, is part of the damage.
            check_format(max(int(written), FORMAT), FORMAT)
        with suppress(ValueError, Refusal):
            with_this_field = fields | {field_name: json.loads(written)}
            _person(with_this_field)  # This raises if the value is invalid, which skips the field.
            fields = with_this_field
            if field_name == "id":
                id_is_known = True
    entries = re.finditer(f'"({PROGRESS_ENTRY})"', text)
    fields["progress"] = [entry[1] for entry in entries]
    if not fields["name"]:
        # Drop the revision counts, so that the name in any other copy wins over this empty one.
        fields.pop("revisions", None)
    return _person(fields) if id_is_known else None
