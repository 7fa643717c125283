"""Making text from people, files and the network harmless to show."""

import re
import unicodedata

_CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")
# The invisible parts of an emoji: a joiner between two pictures, and the tags of a region's flag.
_PICTURE = "[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
_JOINER = f"(?<={_PICTURE})\u200d(?={_PICTURE})"
_FLAG_TAGS = "(?<=🏴)[\U000e0030-\U000e007a]{2,6}\U000e007f"
_IN_EMOJI = f"({_JOINER}|{_FLAG_TAGS})"


def printable(text: str, limit: int = 200) -> str:
    """One line with no control characters, cut to `limit` characters."""
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    # Some emoji contain invisible characters, which must be kept. `split` puts those at the odd
    # indexes, so only the parts at even indexes are cleaned.
    parts = re.split(_IN_EMOJI, text)
    parts[::2] = ("".join(map(_harmless, part)) for part in parts[::2])
    return "".join(parts)


def _harmless(char: str) -> str:
    return "?" if unicodedata.category(char) in _CONTROLS else char
