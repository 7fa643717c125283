"""Lines out and lines in, with nothing that a screen reader or a pipe would stumble on."""

import locale
import shutil
import sys
import unicodedata

LONGEST_LINE = 1000
_PUNCTUATION = str.maketrans("”–", '"-')


class Left(Exception):
    """The player quit, or the input ended."""


def say(*lines: str) -> None:
    for line in lines:
        print(_writable(line), flush=True)


def ask(prompt: str) -> str:
    """The next line typed. An overlong one comes back cut, but still longer than the limit."""
    at_keyboard = sys.stdin is not None and sys.stdin.isatty()
    print(_writable(prompt), end=" " if at_keyboard else "\n", flush=True)
    line = rest = _read_line()
    if not line:
        if at_keyboard:
            print()
        raise Left
    while rest and not rest.endswith("\n"):
        rest = _read_line() if len(rest) > LONGEST_LINE else ""
    return line.rstrip("\r\n")


def scroll_away() -> None:
    """Push a hand out of sight, the only way there is without moving the cursor."""
    if sys.stdout.isatty():
        print("\n" * shutil.get_terminal_size().lines, end="")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _read_line() -> str:
    try:
        return sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    except OSError:  # The terminal was closed.
        return ""


def _writable(text: str) -> str:
    """Where the locale has no ä, an a reads better than a question mark."""
    encoding = sys.stdout.encoding or "utf-8"
    if sys.flags.utf8_mode and sys.platform != "win32":  # Python's own choice in the C locale.
        encoding = locale.getencoding()
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return unaccented(text).translate(_PUNCTUATION).encode(encoding, "replace").decode(encoding)
    return text
