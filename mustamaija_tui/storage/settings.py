"""What the player has chosen, in a TOML file that a person can edit."""

import os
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
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import config_folder
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_format import (
    StoredPlayer,
    StoredRules,
    Target,
    players_of,
    rules_of,
)
from mustamaija_tui.storage.text_file import read_text
from mustamaija_tui.storage.toml_text import parse_toml
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import LANGUAGES, _
from mustamaija_tui.text.safe import printable
from mustamaija_tui.text.settings import SETTING_TEXTS

FORMAT = 1
MOST_BYTES = 64 * 1024
USUAL_PLACE = "usual"  # The table that belongs to no place of the tour.


def _motion_by_default() -> bool:
    """The default of the `motion` setting: on, unless Textual's animations are turned off."""
    return os.environ.get("TEXTUAL_ANIMATIONS", "").lower() != "none"


@dataclass(frozen=True, slots=True)
class TableSetup:
    """A custom table. An empty name stands for the default one."""

    players: tuple[Player, ...]
    rules: Rules
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """Everything that the player can choose, with its default.

    A new setting needs only its line here, and its words in `SETTING_TEXTS`.
    """

    language: str | None = None  # None follows the system.
    speed: str = "normal"
    motion: bool = field(default_factory=_motion_by_default)
    theme: str = "felt"
    place: str = USUAL_PLACE  # Or the id of a stop of the tour, to play at its table.
    deck: str = "two_colour"
    characters: str = "auto"
    hand_order: str = "suit"
    name: str = ""
    opponent: str = "casual"
    rated: bool = False  # Whether the menu's duel and evening count for the rating.
    hints: bool = True
    advice: str = "ordinary"
    card_memory: bool = False
    remarks: bool = True
    forced_moves: bool = False
    turn_alert: bool = True
    offer_tutorial: bool = True
    keys: Mapping[str, str] = field(default_factory=dict)  # By command id, with commas between.
    last_table: TableSetup | None = None
    # The id of the person whom `name` meant when it was set. It is never in the file. With it, a
    # running program still knows who is playing after another window has renamed them.
    person: str | None = field(default=None, compare=False)

    @property
    def animated(self) -> bool:
        """Whether cards fly and endings play. The instant speed leaves no time for that."""
        return self.motion and self.speed != "instant"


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
# The values of each setting that is a choice of words, and not simply on or off.
CHOICES = {
    setting: tuple(values)
    for setting, (_label, values) in SETTING_TEXTS.items()
    if True not in values
}
NAMES = tuple(setting.name for setting in fields(Settings) if setting.name != "person")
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
    """The saved settings, and a message if any were skipped.

    It never raises: a setting that cannot be read keeps its default.
    """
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
    """The text of the settings file, which is empty if there is no such file."""
    try:
        return read_text(path, MOST_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return ""


def parse_settings(text: str) -> tuple[Settings, list[str]]:
    """The settings in a text, and a message for each fault.

    Each setting is checked by itself, so that one bad value spares the others.
    """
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
    """The checked value of one setting. Raises `Refusal`."""
    if name in CHOICES:
        return _choice(name, value)
    if name == "keys":
        return {command: _keys(command, keys) for command, keys in by_name(value, name).items()}
    if name == "last_table":
        return _table_setup(checked(value, _StoredTable, name))
    if name == "name":
        return checked(value, str, name)
    return checked(value, bool, name)


def _choice(name: str, value: object) -> str | None:
    """Check a setting that must be one of its `CHOICES`. The language "auto" gives None."""
    word = folded(checked(value, str, name))
    if name == "language" and word == AUTOMATIC:
        return None
    meant = _OTHER_SPELLINGS.get(word, word)
    if meant not in CHOICES[name]:
        raise expected(" / ".join(CHOICES[name]), value, name)
    return meant


def _keys(command: str, value: object) -> str:
    """Check one command's entry under `[keys]`, and return its keys joined by commas.

    The file may give the keys as a list, or as one string with commas.
    """
    place = f"keys.{printable(command, 40)}"
    if _is_a_setting(command, value):
        raise refusal_at(place, _("This setting belongs above the first [heading]."))
    items = value if isinstance(value, list) else [value]
    typed = ",".join(checked(items, list[str], place))
    keys = [key for key in typed.replace(" ", "").split(",") if key]
    # A single letter keeps its case, since "A" and "a" are different keys.
    return ",".join(key if len(key) == 1 else key.lower() for key in keys)


def _is_a_setting(name: str, value: object) -> bool:
    """Whether a line under `[keys]` is really an ordinary setting in the wrong place.

    `[keys]` ends a new file, so a setting that someone adds at the end falls under it.
    """
    if name == "name":  # The player's name can be any text, so its value gives no clue.
        return True
    return name in NAMES and (isinstance(value, bool) or value in CHOICES.get(name, ()))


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
