"""Making text from people, files and the network harmless to show."""

import unicodedata

_CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")


def printable(text: str, limit: int = 200) -> str:
    """One line with no control characters, cut to `limit` characters."""
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    return "".join("?" if unicodedata.category(char) in _CONTROLS else char for char in text)
