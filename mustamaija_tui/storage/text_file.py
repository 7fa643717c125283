"""Reading a file as text, however an editor saved it, and naming the file when that fails."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

MOST_BYTES = 2 * 2**20
MOST_NESTING = 20


@contextmanager
def naming(path: Path, code: str = "bad_input") -> Iterator[None]:
    """Turn what goes wrong with a file into a `Refusal` that begins with its name."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{shown_path(path)}: {os_reason(error)}.", code) from error
    except Refusal as error:
        code = error.code if error.move else code
        raise Refusal(f"{shown_path(path)}: {error}", code, error.move) from error


def shown_path(path: Path) -> str:
    return printable(str(path), 400)


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    with path.open("rb") as file:
        data = file.read(2**14)  # Asking for the whole limit would allocate it for every file.
        if len(data) == 2**14:
            data += file.read(most_bytes + 1 - len(data))
    if len(data) > most_bytes:
        raise Refusal(_("The file is larger than the limit of {n} KiB.", n=most_bytes // 1024))
    text = _decoded(data).replace("\ufeff", "").rstrip("\x1a")  # DOS ends a file with Ctrl+Z.
    text = re.sub("\r\r\n|\r\n?", "\n", text)
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text  # Pasted from a chat.


def too_deep() -> Refusal:
    return Refusal(_("The nesting is deeper than the limit of {n} levels.", n=MOST_NESTING))


def check_nesting(value: object) -> None:
    level = [value]
    for _depth in range(MOST_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return
    raise too_deep()


def _decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # Goes by the first bytes, whatever the format.
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and data.decode(errors="ignore").isascii():
            return data.decode("cp1252", errors="replace")  # What Windows calls ANSI.
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(_("Line {line} is not UTF-8 or UTF-16 text.", line=line)) from error
