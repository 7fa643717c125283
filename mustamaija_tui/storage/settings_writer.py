"""Changing values in the settings file, and leaving all else in it as it was."""

from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import replace
from typing import Any

import tomlkit

from mustamaija_tui.engine.rules import written_options
from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.fields import folded
from mustamaija_tui.storage.file_faults import naming
from mustamaija_tui.storage.locks import locked
from mustamaija_tui.storage.playing import PERSONAL_SETTINGS, remember_playing, with_person
from mustamaija_tui.storage.record_format import players_to_json
from mustamaija_tui.storage.settings import (
    AUTOMATIC,
    CHOICES,
    FORMAT,
    NAMES,
    Settings,
    parse_settings,
    settings_path,
    settings_text,
)
from mustamaija_tui.storage.toml_text import as_toml
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, set_language
from mustamaija_tui.text.safe import printable


def changed(settings: Settings, complain: Callable[[str], None], **changes: Any) -> Settings:
    """Apply the changes, save them, and return the new settings.

    If saving fails, `complain` is called with the reason, and the changes still apply.
    """
    if "language" in changes:
        set_language(changes["language"])
    settings = replace(settings, **changes)
    if "name" in changes:
        settings = with_person(settings)
    try:
        save_settings(**changes)
        if changes.keys() & PERSONAL_SETTINGS:
            remember_playing(settings)
    except Refusal as refusal:
        complain(str(refusal))
    return settings


def save_settings(**changes: Any) -> None:
    """Write these settings to the file, and leave its other settings as they are.

    Raises `Refusal` if that fails. A file that has a faulty setting is not written to.
    """
    path = settings_path()
    values = _to_toml(replace(Settings(), **changes))
    wanted = {name: values[name] for name in changes}
    try:
        with naming(path), locked(path):
            text = _checked(settings_text(path))
            if not text.strip():
                text = _fresh_text()
            text = _with_changes(text, wanted)
            write_atomic(path, _checked(text).encode(errors="replace"))
    except Refusal as refusal:
        raise Refusal(_("The settings were not saved. {why}", why=refusal)) from refusal


def _checked(text: str) -> str:
    """The same text, if every setting in it can be read. Otherwise it raises `Refusal`."""
    _settings, faults = parse_settings(text)
    if faults:
        raise Refusal(" ".join(faults))
    return text


def _to_toml(settings: Settings) -> dict[str, object]:
    """The settings as plain values that TOML can hold, by name."""
    values = {name: getattr(settings, name) for name in NAMES}
    values |= {"language": settings.language or AUTOMATIC, "keys": dict(settings.keys)}
    if table := settings.last_table:
        fields: dict[str, object] = {}
        if table.target:
            fields["target"] = table.target
        fields["players"] = players_to_json(table.players)
        fields["rules"] = written_options(table.rules)
        values["last_table"] = fields
    return values


def _fresh_text() -> str:
    """The text of a new settings file: each default, with its choices in a comment."""
    values = _to_toml(Settings())
    del values["keys"]  # This is written last, under its own heading.
    del values["last_table"]  # This has no default.
    del values["motion"]  # Until it is chosen, its default follows the environment.

    choices = CHOICES | {"language": (AUTOMATIC, *CHOICES["language"])}
    notes = {name: _("true or false") for name, value in values.items() if isinstance(value, bool)}
    notes["name"] = _("who is playing; another name switches to that person")
    notes |= {name: ", ".join(options) for name, options in choices.items()}

    lines = ["# " + _("Mustamaija's settings. You may edit this file; your comments are kept.")]
    for name, value in ({"format": FORMAT} | values).items():
        setting = tomlkit.dumps({name: value}).strip()
        lines.append(f"{setting}  # {notes[name]}" if name in notes else setting)
    keys_note = _("A command and its keys, separated by commas. For example:")
    return "\n".join([*lines, "", "[keys]", f"# {keys_note}", '# undo = "ctrl+z,f8"', ""])


def _with_changes(text: str, changes: Mapping[str, object]) -> str:
    """The text with the changes made. Comments, order and spellings stay as they were."""
    try:
        document = tomlkit.parse(as_toml(text))
        _update(document, changes)
    except tomlkit.exceptions.TOMLKitError as error:  # It rejects some texts that tomllib reads.
        raise Refusal(printable(str(error))) from error
    return tomlkit.dumps(document)


def _update(table: MutableMapping[str, Any], changes: Mapping[str, object]) -> None:
    """Set these values in a TOML table. None removes a name."""
    # The file may spell a name in its own way, such as `Hand-Order`. That spelling is kept.
    spelling = {folded(key): key for key in table}
    for name, value in changes.items():
        key = spelling.get(name, name)
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict) and isinstance(table.get(key), dict):
            # The new table replaces the old one, so the names that it lacks are removed.
            removals = {folded(old_name): None for old_name in table[key]}
            _update(table[key], removals | value)
        elif table.get(key) != value:
            table[key] = _multiline_array(value) if isinstance(value, list) else value


def _multiline_array(items: list[object]) -> object:
    """The items as a TOML array that is written with one item on each line."""
    array = tomlkit.array()
    array.extend(items)
    return array.multiline(True)
