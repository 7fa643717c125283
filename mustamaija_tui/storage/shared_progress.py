"""Reading progress.json, in which earlier releases kept one progress for everybody."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec

from mustamaija_tui.storage.fields import NewerFormat, by_name, check_format, checked
from mustamaija_tui.storage.json_text import parse_json
from mustamaija_tui.storage.progress import Solved
from mustamaija_tui.storage.text_file import MOST_BYTES, read_text
from mustamaija_tui.text.errors import Refusal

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


def read_shared_progress(path: Path) -> tuple[Solved, bool]:
    """Return the progress in the file, and whether the file was undamaged.

    From a damaged file, whatever is still readable is returned. Raises `NewerFormat` and `OSError`.
    """
    try:
        return _read(path), True
    except NewerFormat:
        raise
    except (Refusal, RecursionError):
        return _salvaged(path), False


def _read(path: Path) -> Solved:
    fields = by_name(parse_json(read_text(path)))
    check_format(fields.get("format"), FORMAT)
    failures = checked(fields.get("failed", []), list[_Failure], "failed")
    ids = checked(fields.get("solved"), list[str], "solved")
    return Solved(set(ids), {each.id: each.day for each in failures})


def _salvaged(path: Path) -> Solved:
    """Recover the entries that are still readable in a damaged file.

    Raises `NewerFormat` and `OSError`.
    """
    try:
        text = read_text(path)
    except Refusal:  # It is too large or is not all text, but ids are plain ASCII.
        with path.open("rb") as file:
            text = file.read(MOST_BYTES).decode("ascii", errors="replace")
    if version := re.search(_FORMAT, text, re.IGNORECASE):
        # Only a newer format is refused. A lower number, such as 0, is part of the damage.
        check_format(max(int(version[1]), FORMAT), FORMAT)
    # The solved ids are items of a list, so they are the quoted words that follow no colon.
    words = re.finditer(_QUOTED, text)
    ids = {word["id"] for word in words if not word["value"]}
    solved = Solved(ids - _FIELD_NAMES)
    for id, day in re.findall(_FAILURE, text):
        with suppress(ValueError):
            solved.failed[id] = date.fromisoformat(day)
    return solved
