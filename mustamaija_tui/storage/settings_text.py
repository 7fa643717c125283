"""The text of the settings file: how a new one looks, and changing values in an old one."""

from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from mustamaija_tui.storage.fields import folded
from mustamaija_tui.text.language import _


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
    document = tomlkit.parse(text)
    _update(document, changes)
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
