"""What the player has chosen, in a TOML file that a person can edit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from mustamaija_tui.engine.rules import SEAT_COUNTS, Rules, default_rules
from mustamaija_tui.storage.fields import (
    by_name,
    check_format,
    checked,
    expected,
    folded,
    misspellings,
    refusal_at,
)
from mustamaija_tui.storage.folders import config_folder
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_format import (
    StoredPlayer,
    StoredRules,
    Target,
    players_of,
    rules_of,
)
from mustamaija_tui.storage.text_file import naming, parse_toml, read_text, shown_path
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import LANGUAGES, _
from mustamaija_tui.text.safe import printable
from mustamaija_tui.text.settings import SETTING_TEXTS

FORMAT = 1
MOST_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class TableSetup:
    """A custom table. An empty name stands for the default one."""

    players: tuple[Player, ...]
    rules: Rules
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """A setting needs only its line here, and its words in `SETTING_TEXTS`.

    `keys` maps a command's id to its keys, separated by commas.
    """

    language: str | None = None
    speed: str = "normal"
    theme: str = "felt"
    deck: str = "two_colour"
    characters: str = "auto"
    hand_order: str = "suit"
    name: str = ""
    opponent: str = "casual"
    hints: bool = True
    advice: str = "ordinary"
    card_memory: bool = False
    remarks: bool = True
    forced_moves: bool = False
    turn_alert: bool = True
    offer_tutorial: bool = True
    keys: Mapping[str, str] = field(default_factory=dict)
    last_table: TableSetup | None = None


class Preferences(Protocol):
    """A front end's settings. A change takes effect at once, and is remembered if it can be."""

    @property
    def settings(self) -> Settings: ...

    def change_settings(self, **changes: Any) -> None: ...


@dataclass
class UnsavedPreferences:
    """Settings whose changes last only while the program runs."""

    settings: Settings

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)


PAUSES = {"instant": 0.0, "fast": 0.6, "normal": 1.3, "slow": 2.4}  # Seconds, for each speed.
CHOICES = {id: tuple(names) for id, (_label, names) in SETTING_TEXTS.items() if True not in names}
NAMES = tuple(setting.name for setting in fields(Settings))
AUTOMATIC = "auto"  # TOML has no null for "follow the system's language".
_OTHER_SPELLINGS = {
    **{folded(name): code for code, name in LANGUAGES.items()},
    "englanti": "en",
    "finnish": "fi",
    "two_color": "two_colour",
    "four_color": "four_colour",
}


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings() -> tuple[Settings, str | None]:
    """Never raises. What cannot be read keeps its default, and the message says why."""
    path = settings_path()
    try:
        with naming(path):
            settings, faults = parse_settings(settings_text(path))
    except Refusal as refusal:
        return Settings(), _("The settings were skipped. {why}", why=refusal)
    if not faults:
        return settings, None
    why = f"{shown_path(path)}: {' '.join(faults)}"
    return settings, _("Some settings were skipped. {why}", why=why)


def settings_text(path: Path) -> str:
    try:
        return read_text(path, MOST_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return ""


def parse_settings(text: str) -> tuple[Settings, list[str]]:
    """Each setting is checked by itself, so that one bad value spares the others."""
    given = by_name(parse_toml(text))
    check_format(given.get("format", FORMAT), FORMAT)
    values: dict[str, Any] = {}
    faults = list(misspellings(given, NAMES))
    for name, value in given.items():
        try:
            if name in NAMES and value != "":
                values[name] = _setting(name, value)
        except Refusal as refusal:
            faults.append(str(refusal))
    return Settings(**values), faults


def _setting(name: str, value: object) -> object:
    if name in CHOICES:
        word = folded(checked(value, str, name))
        if name == "language" and word == AUTOMATIC:
            return None
        if (meant := _OTHER_SPELLINGS.get(word, word)) in CHOICES[name]:
            return meant
        raise expected(" / ".join(CHOICES[name]), value, name)
    if name == "keys":
        return {command: _keys(command, keys) for command, keys in by_name(value, name).items()}
    if name == "last_table":
        return _table_setup(checked(value, _StoredTable, name))
    return checked(value, str if name == "name" else bool, name)


def _keys(command: str, value: object) -> str:
    place = f"keys.{printable(command, 40)}"
    misplaced = isinstance(value, bool) or value in CHOICES.get(command, ())
    if command == "name" or (command in NAMES and misplaced):  # Added at the end of the file.
        raise refusal_at(place, _("This setting belongs above the first [heading]."))
    items = checked(value if isinstance(value, list) else [value], list[str], place)
    keys = ",".join(items).replace(" ", "").split(",")
    return ",".join(key if len(key) == 1 else key.lower() for key in keys if key)


class _StoredTable(Struct, forbid_unknown_fields=True):
    players: list[StoredPlayer]
    rules: StoredRules | None = None
    target: Target | None = None


def _table_setup(table: _StoredTable) -> TableSetup:
    players = players_of(table.players, "last_table.players")
    if len(players) not in SEAT_COUNTS:
        raise refusal_at("last_table.players", _("A game has 2 to 6 seats."))
    rules = rules_of(table.rules) if table.rules else default_rules(len(players))
    return TableSetup(players, rules, table.target)
