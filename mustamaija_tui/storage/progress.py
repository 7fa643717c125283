"""Which puzzles have been solved."""

from pathlib import Path

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.fields import by_name, check_format, checked
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.json_text import json_bytes, parse_json
from mustamaija_tui.storage.locks import locked
from mustamaija_tui.storage.text_file import naming, read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

FORMAT = 1


def solved_puzzles() -> frozenset[str]:
    """A damaged file counts as empty here; `mark_solved` names it."""
    try:
        return _read(_path())[1]
    except (OSError, Refusal):
        return frozenset()


def mark_solved(id: str) -> None:
    path = _path()
    try:
        with naming(path), locked(path):
            fields, solved = _read(path)
            write_atomic(path, json_bytes(fields | {"solved": sorted(solved | {id})}))
    except Refusal as refusal:
        raise Refusal(_("Progress was not saved. {why}", why=refusal)) from refusal


def _path() -> Path:
    return data_folder() / "progress.json"


def _read(path: Path) -> tuple[dict[str, object], frozenset[str]]:
    """All the file's fields, so that those of later releases are kept, and the solved puzzles."""
    if not path.exists():
        return {"format": FORMAT}, frozenset()
    fields = by_name(parse_json(read_text(path)))
    check_format(fields.get("format"), FORMAT)
    return fields, frozenset(checked(fields.get("solved"), list[str], "solved"))
