"""Which lessons and exercises have been solved, and which failed ones are to come back."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic, write_new
from mustamaija_tui.storage.fields import NewerFormat, by_name, check_format, checked
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.json_text import json_bytes, parse_json
from mustamaija_tui.storage.text_file import MOST_BYTES, read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

FORMAT = 1

# What is looked for in a damaged file. A solved id is any whole word in quotes that is neither
# a field's name nor its value, so that it is found wherever the damage lies.
_FORMAT = r'"format"\s*+:\s*+(\d{1,9})'
_QUOTED = r'(?P<value>:\s*+)?"(?P<id>[\w-]{1,200})"(?!\s*+:)'
_FAILURE = r'"id"\s*+:\s*+"([\w-]{1,200})"[\s,]*+"day"\s*+:\s*+"([\d-]{10})"'
_FIELD_NAMES = {"format", "solved", "failed", "id", "day"}


class _Failure(msgspec.Struct):
    id: str
    day: date


@dataclass
class Solved:
    """What has been solved and what has been failed, by the ids of lessons and exercises."""

    ids: set[str] = field(default_factory=set)
    # The day of each failure that has not been made good on a later day.
    failed: dict[str, date] = field(default_factory=dict)
    whole: bool = True  # False if the file could not be read, or only in part.

    @property
    def due(self) -> set[str]:
        """The exercises that were failed before today, and so are to be tried again."""
        return {id for id, day in self.failed.items() if day < date.today()}

    @property
    def done(self) -> set[str]:
        return self.ids - self.due


def read_solved() -> Solved:
    """The saved progress. Of a damaged file it gives what can still be read, silently."""
    try:
        _fields, solved = _read(_path())
        return solved
    except (OSError, NewerFormat):
        return Solved(whole=False)
    except (Refusal, RecursionError):
        with suppress(OSError, NewerFormat):
            return _salvaged(_path())
        return Solved(whole=False)


def mend(known_elsewhere: Callable[[], Iterable[str]]) -> str:
    """Repair the progress file if it is damaged, and keep a copy of the damaged one.

    The new file has the entries that can still be read, and the solved ids that `known_elsewhere`
    returns. A file that is from a newer release, or cannot be opened, is left alone.
    Returns a message for the player, which is empty if nothing is wrong.
    """
    if read_solved().whole:
        return ""
    from mustamaija_tui.storage.locks import locked  # Imported late, to keep the launch short.

    path = _path()
    try:
        with naming(path), locked(path):
            if not _is_damaged(path):  # Another copy of the program has just mended it.
                return ""
            solved = _salvaged(path)
            solved.ids.update(known_elsewhere())
            copy = _replace(path, solved)
    except Refusal as refusal:
        return _("Progress cannot be read or saved. {why}", why=refusal)
    message = _("{file} was damaged, and is kept as {copy}. What could be recovered is in use.")
    return message.format(file=shown_path(path), copy=copy.name)


def mark_solved(id: str, failed: bool = False) -> None:
    """Save that an exercise was solved, or that it was `failed`. Raises `Refusal`.

    A failed one comes back from tomorrow on.
    """
    from mustamaija_tui.storage.locks import locked  # Imported late, to keep the launch short.

    path = _path()
    try:
        with naming(path), locked(path):
            fields, solved = _read(path)
            if id in solved.due:  # This is the retry of an earlier failure, and replaces it.
                solved.ids.discard(id)
                del solved.failed[id]
            if failed:
                solved.failed[id] = date.today()
            else:
                solved.ids.add(id)
            _write(path, fields, solved)
    except Refusal as refusal:
        raise Refusal(_("Progress was not saved. {why}", why=refusal)) from refusal


def _path() -> Path:
    return data_folder() / "progress.json"


def _read(path: Path) -> tuple[dict[str, object], Solved]:
    """The file's fields, and the progress in them.

    The fields are for writing back, so that those which a later release added are kept.
    """
    if not path.exists():
        return {"format": FORMAT}, Solved()
    fields = by_name(parse_json(read_text(path)))
    check_format(fields.get("format"), FORMAT)
    failures = checked(fields.get("failed", []), list[_Failure], "failed")
    ids = checked(fields.get("solved"), list[str], "solved")
    return fields, Solved(set(ids), {each.id: each.day for each in failures})


def _write(path: Path, fields: dict[str, object], solved: Solved) -> None:
    fields["solved"] = sorted(solved.ids)
    if solved.failed or "failed" in fields:
        fields["failed"] = [{"id": id, "day": str(day)} for id, day in solved.failed.items()]
    write_atomic(path, json_bytes(fields))


def _is_damaged(path: Path) -> bool:
    """Whether the file is damaged. `NewerFormat` and `OSError` are not damage: they raise."""
    try:
        _read(path)
    except NewerFormat:
        raise
    except (Refusal, RecursionError):
        return True
    return False


def _salvaged(path: Path) -> Solved:
    """The entries that are still readable in a damaged file. Raises `NewerFormat` and `OSError`."""
    try:
        text = read_text(path)
    except Refusal:  # The file is too large or not valid text. Ids can still be read as ASCII.
        with path.open("rb") as file:
            text = file.read(MOST_BYTES).decode("ascii", errors="replace")
    if version := re.search(_FORMAT, text, re.IGNORECASE):
        # Only a newer format is refused. A lower number, such as 0, is part of the damage.
        check_format(max(int(version[1]), FORMAT), FORMAT)
    words = re.finditer(_QUOTED, text)
    ids = {word["id"] for word in words if not word["value"]}
    solved = Solved(ids - _FIELD_NAMES, whole=False)
    for id, day in re.findall(_FAILURE, text):
        with suppress(ValueError):
            solved.failed[id] = date.fromisoformat(day)
    return solved


def _replace(path: Path, solved: Solved) -> Path:
    """Back up the damaged file, then overwrite it with `solved`. Returns the backup's path."""
    copy = write_new(path.with_stem(f"{path.stem}-damaged"), path.read_bytes())
    try:
        _write(path, {"format": FORMAT}, solved)
    except OSError:
        copy.unlink()  # The original is still in place, so the backup is not needed.
        raise
    return copy
