"""Which lessons and exercises have been solved, and which failed ones are to come back."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.fields import by_name, check_format, checked
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.text_file import json_bytes, naming, parse_json, read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

FORMAT = 1


class _Failure(msgspec.Struct):
    id: str
    day: date


@dataclass
class Solved:
    """`failed` has the day of each failure that has not been made good on a later day."""

    ids: set[str] = field(default_factory=set)
    failed: dict[str, date] = field(default_factory=dict)

    @property
    def due(self) -> set[str]:
        return {id for id, day in self.failed.items() if day < date.today()}

    @property
    def done(self) -> set[str]:
        return self.ids - self.due


def read_solved() -> Solved:
    """A damaged file counts as empty here; `mark_solved` names it."""
    try:
        return _read(_path())[1]
    except (OSError, Refusal):
        return Solved()


def mark_solved(id: str, failed: bool = False) -> None:
    """Or mark it as `failed`, and then it comes back from tomorrow on. Raises `Refusal`."""
    from mustamaija_tui.storage.locks import locked  # The menu only reads, and this loads slowly.

    path = _path()
    try:
        with naming(path), locked(path):
            fields, solved = _read(path)
            if id in solved.due:
                solved.ids.discard(id)
                del solved.failed[id]
            if failed:
                solved.failed[id] = date.today()
            else:
                solved.ids.add(id)
            fields["solved"] = sorted(solved.ids)
            if solved.failed or "failed" in fields:
                fields["failed"] = [
                    {"id": id, "day": str(day)} for id, day in solved.failed.items()
                ]
            write_atomic(path, json_bytes(fields))
    except Refusal as refusal:
        raise Refusal(_("Progress was not saved. {why}", why=refusal)) from refusal


def _path() -> Path:
    return data_folder() / "progress.json"


def _read(path: Path) -> tuple[dict[str, object], Solved]:
    """All the file's fields too, so that those of later releases are kept."""
    if not path.exists():
        return {"format": FORMAT}, Solved()
    fields = by_name(parse_json(read_text(path)))
    check_format(fields.get("format"), FORMAT)
    failures = checked(fields.get("failed", []), list[_Failure], "failed")
    ids = checked(fields.get("solved"), list[str], "solved")
    return fields, Solved(set(ids), {each.id: each.day for each in failures})
