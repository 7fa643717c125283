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
    hidden: Count = 0
    merged_into: Count = 0
    tour_round: Count = 0


class _StoredPerson(Struct):
    id: _Id
    name: str
    former_names: list[str] = []
    portrait: Count | None = None
    level: str | None = None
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
    """Every file of a person, read. There are none if the folder cannot be listed."""
    while True:
        paths = _listed()
        files = [_read(path) for path in paths]
        if paths == _listed():  # Otherwise another window has just replaced a file.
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
    """Read a file, which is remembered until it changes. Raises `NewerFormat` and `OSError`."""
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
    """Check a file's fields. A portrait or a level that this release lacks is left unchosen."""
    stored = checked(fields, _StoredPerson)
    return Person(
        id=stored.id,
        name=stored.name,
        former_names=frozenset(stored.former_names),
        portrait=stored.portrait if stored.portrait in range(len(PORTRAITS)) else None,
        level=stored.level if stored.level in LEVEL_NAMES else None,
        hidden=stored.hidden,
        merged_into=stored.merged_into,
        tour_round=stored.tour_round,
        progress=frozenset(stored.progress),
        revisions=asdict(stored.revisions or _Revisions()),
    )


def _salvaged(path: Path) -> Person | None:
    """The person made of whatever stands whole in a damaged file. Raises `NewerFormat`.

    If the name is lost, it is empty. If the id is lost too, the file's name may still have it.
    """
    with path.open("rb") as file:
        text = file.read(MOST_BYTES).decode(errors="replace")
    fields: dict[str, Any] = {"id": "0" * 16, "name": ""}
    id_is_known = False
    if in_file_name := re.match(_ID, path.name):
        fields["id"] = in_file_name[0]
        id_is_known = True
    for name, written in re.findall(_FIELD, text):
        if name == "format" and written.isdecimal():
            check_format(max(int(written), FORMAT), FORMAT)
        with suppress(ValueError, Refusal):
            with_this_field = fields | {name: json.loads(written)}
            _person(with_this_field)
            fields = with_this_field
            id_is_known = id_is_known or name == "id"
    entries = re.finditer(f'"({PROGRESS_ENTRY})"', text)
    fields["progress"] = [entry[1] for entry in entries]
    if not fields["name"]:  # The name in any other copy must win over this empty one.
        fields.pop("revisions", None)
    return _person(fields) if id_is_known else None
