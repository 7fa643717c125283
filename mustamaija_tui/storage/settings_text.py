"""The text of the settings file: reading it, how a new one looks, and changing its values."""

import re
import tomllib
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from mustamaija_tui.storage.fields import folded
from mustamaija_tui.storage.typed_forms import as_toml
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

_LONGEST_LINE = 2000  # The parser's time grows with the square of a dotted name's length.


def parse_toml(text: str) -> dict[str, object]:
    lines = text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            message = _("Line {line} is longer than the limit of {n} characters.")
            raise Refusal(message.format(line=number, n=_LONGEST_LINE))
    try:
        return tomllib.loads(as_toml(text))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_syntax_fault(str(error), lines)) from error


def _syntax_fault(message: str, lines: list[str]) -> str:
    """tomllib tells the place only in its English message."""
    place = re.search(r"at line (\d+)", message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    text = printable(lines[number - 1].strip(), 60)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        return _('Line {line} sets something a second time: "{text}".', line=number, text=text)
    return _('Line {line} is not a setting such as speed = "fast": {text}', line=number, text=text)


def fresh_text(values: Mapping[str, object], choices: Mapping[str, tuple[str, ...]]) -> str:
    """Each setting with its choices beside it."""
    notes = {name: _("true or false") for name, value in values.items() if isinstance(value, bool)}
    notes |= {"name": _("your name at the table")}
    notes |= {name: ", ".join(options) for name, options in choices.items()}
    lines = ["# " + _("Mustamaija's settings. You may edit this file; your comments are kept.")]
    for name, value in values.items():
        setting = tomlkit.dumps({name: value}).strip()
        lines.append(f"{setting}  # {notes[name]}" if name in notes else setting)
    keys_note = _("A command and its keys, separated by commas. For example:")
    return "\n".join([*lines, "", "[keys]", f"# {keys_note}", '# undo = "ctrl+z,f8"', ""])


def with_changes(text: str, changes: Mapping[str, object]) -> str:
    """None removes a setting. Comments, order and the spelling of names stay as they were."""
    try:
        document = tomlkit.parse(as_toml(text))
        _update(document, changes)
    except tomlkit.exceptions.TOMLKitError as error:  # Its limits are tighter than tomllib's.
        raise Refusal(printable(str(error))) from error
    return tomlkit.dumps(document)


def _update(table: MutableMapping[str, Any], changes: Mapping[str, object]) -> None:
    spelling = {folded(key): key for key in table}
    for name, value in changes.items():
        key = spelling.get(name, name)
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict) and isinstance(table.get(key), dict):
            _update(table[key], dict.fromkeys(map(folded, table[key])) | value)
        elif table.get(key) != value:
            table[key] = _one_to_a_line(value) if isinstance(value, list) else value


def _one_to_a_line(items: list[object]) -> object:
    array = tomlkit.array()
    array.extend(items)
    return array.multiline(True)
