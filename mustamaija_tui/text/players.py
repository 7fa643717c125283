"""Players' names and kinds as they are shown."""

import re
from collections.abc import Iterable

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.levels import LEVEL_NAMES
from mustamaija_tui.text.safe import printable

KIND_NAMES = {"human": N_("Player"), **LEVEL_NAMES, "exec": N_("Bot")}
LONGEST_SHOWN = 24


def shown_name(name: str) -> str:
    """Default names are stored in English, so that statistics do not split by language."""
    default = re.fullmatch(r"([A-Z][a-z]+)( \d)?", name)
    if default and default[1] in KIND_NAMES.values():
        return _(default[1]) + (default[2] or "")
    return printable(name, LONGEST_SHOWN)


def shown_names(names: Iterable[str]) -> list[str]:
    """The names at one table. Namesakes get their seat's number."""
    shown = [shown_name(name) for name in names]
    return [f"{name} {n}" if shown.count(name) > 1 else name for n, name in enumerate(shown, 1)]
