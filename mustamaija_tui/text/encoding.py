"""Which characters the terminal can show, and what stands in for the others."""

import codecs
import io
import locale
import os
import sys
import unicodedata

# Each ASCII character, and the signs that it stands in for.
_STAND_INS = {
    "C": "♣",
    "D": "♦",
    "H": "♥",
    "S": "♠",
    "M": "♛",
    "J": "♘",
    "Q": "♕",
    "K": "♔",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼✓✚",
    "-": "─–—╌",
    "|": "│▕▏",
    "#": "┏┓┗┛┃╔╗╚╝║█▀▄▌▐▅▆▇▊▉▋▎▍▔■",
    "=": "━═",
    ".": "┄·…",
    ":": "┆░",
    "/": "▚╱",
    "_": "▁▂▃",
    "<": "←◂",
    ">": "→▸",
    "^": "↑▲",
    "v": "↓▼",
    "o": "●○",
    "%": "★",
    "@": "✿",
    "*": "✦",
    "x": "×✗",
    '"': "”",
}
_TABLE = {ord(sign): stand_in for stand_in, signs in _STAND_INS.items() for sign in signs}


def in_ascii(char: str) -> str:
    """One ASCII character for any character: C for ♣, a for ä, and ? if nothing is like it."""
    # NFD splits a letter from its accent, and the letter comes first.
    base = unicodedata.normalize("NFD", char.translate(_TABLE))[0]
    return base if base.isascii() else "?"


def locale_encoding() -> str:
    """The terminal's encoding, read from a locale name such as `fi_FI.ISO-8859-15@euro`.

    The name is trusted over Python's own answer, because an SSH client may name a locale that is
    not installed here. Python is asked only if the name has no known encoding.
    """
    name = os.getenv("LC_ALL") or os.getenv("LC_CTYPE") or os.getenv("LANG")
    if sys.platform == "win32" or not name:
        return "utf-8"
    after_dot = name.partition(".")[2]
    encoding = after_dot.partition("@")[0]
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        return codecs.lookup(locale.getencoding()).name


def terminal_lacks_unicode() -> bool:
    """Whether the locale says that the terminal cannot show UTF-8.

    In the C locale Python switches itself to UTF-8, but the terminal may still be ASCII only.
    """
    in_c_locale = sys.platform != "win32" and os.getenv("LANG") in ("C", "POSIX")
    if in_c_locale and _python_chose_utf_8():
        return True
    return locale_encoding() != "utf-8"


def _python_chose_utf_8() -> bool:
    """Whether Python set LC_CTYPE to UTF-8 by itself, which says nothing about the terminal."""
    if sys.version_info < (3, 15):
        return bool(sys.flags.utf8_mode)
    # From Python 3.15, UTF-8 mode is always on. Only the C API tells whether Python set LC_CTYPE.
    from ctypes import PYFUNCTYPE, c_char_p, py_object, pythonapi

    get_config = PYFUNCTYPE(py_object, c_char_p)(("PyConfig_Get", pythonapi))
    return bool(get_config(b"coerce_c_locale"))


def restart_in_locale_encoding() -> None:
    """Restart the program if Python reads UTF-8 where the locale has another encoding.

    Python 3.15 reads arguments, file names and typing as UTF-8 even in a Latin-1 locale. That can
    be turned off only when Python starts, so in such a locale this does not return.
    """
    utf_8_is_only_a_default = sys.flags.utf8_mode and "utf8" not in sys._xoptions
    if utf_8_is_only_a_default and locale_encoding() not in ("utf-8", "ascii"):
        os.execv(sys.executable, [sys.executable, "-X", "utf8=0", *sys.orig_argv[1:]])


def fit_streams_to_locale() -> None:
    """Make the standard streams use the locale's encoding, and never fail on a character.

    On Windows that encoding is UTF-8, so that suit signs survive a pipe.
    """
    codecs.register_error("in_ascii", _stand_in)
    # An encoding of None leaves a stream's encoding as it is, so the user's own choice wins.
    encoding = None if os.getenv("PYTHONIOENCODING") else locale_encoding()
    if isinstance(sys.stdin, io.TextIOWrapper):
        input_encoding = encoding if sys.platform == "win32" else None
        sys.stdin.reconfigure(encoding=input_encoding, errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="in_ascii")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler that writes ASCII for what the encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(in_ascii, error.object[error.start : error.end])), error.end
