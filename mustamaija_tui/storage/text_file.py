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


@contextmanager
def naming(path: Path, code: str = "bad_input") -> Iterator[None]:
    """Turn what goes wrong with a file into a `Refusal` that begins with its name."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{shown_path(path)}: {os_reason(error)}.", code) from error
    except RecursionError as error:
        raise Refusal(f"{shown_path(path)}: " + _("The nesting is too deep."), code) from error
    except Refusal as error:
        code = error.code if error.move else code
        raise Refusal(f"{shown_path(path)}: {error}", code, error.move) from error


def shown_path(path: Path) -> str:
    return printable(str(path), 400)


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise Refusal(_("The file is larger than the limit of {n} KiB.", n=most_bytes // 1024))
    # Libraries that guess misread UTF-16 with no byte-order mark, or Windows-1252 with old Mac
    # line ends, so the standard library's rule for JSON decides between the Unicode encodings.
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if not data.decode(errors="ignore").isascii():  # It mixes two encodings.
            line = data[: error.start].count(b"\n") + 1
            raise Refusal(_("Line {line} is not UTF-8 or UTF-16 text.", line=line)) from error
        text = data.decode("cp1252", errors="replace")
    # Drop odd line ends, the Ctrl+Z that ends a DOS file, and a chat's code fence.
    text = re.sub("\r\r\n|\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    return re.sub(r"(?m)^```\w* *$", "", text)
