"""Reading a file as text, in whichever encoding and with whichever line ends it was saved."""

import re
from contextlib import suppress
from pathlib import Path

from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

MOST_BYTES = 2 * 2**20

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_BYTE_ORDER_MARK = "\ufeff"
_END_OF_DOS_FILE = "\x1a"
_OTHER_LINE_END = "\r\r\n|\r\n?"
_CODE_FENCE = r"(?m)^```\w* *$"  # It comes along when text is copied from a chat.


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """The file's text, with plain line ends. Raises `Refusal` and `OSError`."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise Refusal(_("The file is larger than the limit of {n} KiB.", n=most_bytes // 1024))
    text = re.sub(_OTHER_LINE_END, "\n", _decoded(data))
    text = text.replace(_BYTE_ORDER_MARK, "").rstrip(_END_OF_DOS_FILE)
    return re.sub(_CODE_FENCE, "", text)


def _decoded(data: bytes) -> str:
    """The bytes as text.

    UTF-8 is tried first, because the program's own files use it. Only if that fails is the
    encoding guessed with chardet, which is slow to import.
    """
    if b"\0" not in data:  # UTF-16 is full of zero bytes, and could pass for UTF-8.
        with suppress(UnicodeDecodeError):
            return data.decode()
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]
    try:
        if encoding == "Windows-1252":
            _check_unmixed(data)
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(_("Line {line} is not UTF-8 or UTF-16 text.", line=line)) from error


def _check_unmixed(data: bytes) -> None:
    """Raise `UnicodeDecodeError` if the bytes are partly UTF-8.

    One damaged byte makes a UTF-8 file pass for Windows-1252, which would garble all its names.
    """
    has_utf_8_letters = not data.decode(errors="ignore").isascii()
    if has_utf_8_letters:
        data.decode()  # This fails at the first byte that is not UTF-8.
