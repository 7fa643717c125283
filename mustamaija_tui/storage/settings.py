"""What the player has chosen, in a TOML file that a person can edit."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import SEAT_COUNTS, Rules, default_rules
from mustamaija_tui.storage.fields import Field, folded
from mustamaija_tui.storage.folders import config_folder
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.table_format import read_players, read_rules, read_target
from mustamaija_tui.storage.text_file import naming, read_text, shown_path
from mustamaija_tui.storage.typed_forms import as_toml
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import LANGUAGES, _
from mustamaija_tui.text.safe import printable

FORMAT = 1
MOST_BYTES = 64 * 1024
_LONGEST_LINE = 2000  # The parser's time grows with the square of a dotted name's length.


def _one_of(*choices: str, default: str | None) -> Any:
    return field(default=default, metadata={"choices": choices})


@dataclass(frozen=True, slots=True)
class TableSetup:
    """A custom table. An empty name stands for the default one."""

    players: tuple[Player, ...]
    rules: Rules
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """A choice or a switch needs only its line here to be read, checked and saved.

    `keys` maps a command's id to its keys, separated by commas.
    """

    language: str | None = _one_of(*LANGUAGES, default=None)
    speed: str = _one_of("instant", "fast", "normal", "slow", default="normal")
    theme: str = _one_of("felt", "light", "contrast", default="felt")
    deck: str = _one_of("two_colour", "four_colour", default="two_colour")
    characters: str = _one_of("auto", "unicode", "ascii", default="auto")
    hand_order: str = _one_of("suit", "trumps_last", "rank", default="suit")
    name: str = ""
    opponent: str = _one_of(*LEVELS, default="casual")
    hints: bool = True
    advice: str = _one_of("ordinary", "collector", default="ordinary")
    card_memory: bool = False
    turn_alert: bool = True
    offer_tutorial: bool = True
    keys: Mapping[str, str] = field(default_factory=dict)
    last_table: TableSetup | None = None


CHOICES: dict[str, tuple[str, ...]] = {
    setting.name: setting.metadata["choices"] for setting in fields(Settings) if setting.metadata
}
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
    whole = Field(_toml_values(text))
    entries = whole.entries()
    entries.get("format", Field(FORMAT)).check_format(FORMAT)
    values: dict[str, Any] = {}
    faults = [str(stray) for stray in whole.strays(entries, NAMES)]
    for name, setting in entries.items():
        try:
            if name in NAMES and setting.given and setting.value != "":
                values[name] = _value(name, setting)
        except Refusal as refusal:
            faults.append(str(refusal))
    return Settings(**values), faults


def _value(name: str, setting: Field) -> object:
    if name in CHOICES:
        word = folded(setting.text())
        if name == "language" and word == AUTOMATIC:
            return None
        meant = _OTHER_SPELLINGS.get(word)
        return meant if meant in CHOICES[name] else setting.choice(CHOICES[name])
    if name == "keys":
        return {command: _keys(command, keys) for command, keys in setting.entries().items()}
    if name == "last_table":
        return _table_setup(setting)
    return setting.text() if name == "name" else setting.flag()


def _keys(command: str, setting: Field) -> str:
    misplaced = isinstance(setting.value, bool) or setting.value in CHOICES.get(command, ())
    if command == "name" or (command in NAMES and misplaced):  # Added at the end of the file.
        raise setting.refusal(_("This setting belongs above the first [heading]."))
    items = setting.items() if isinstance(setting.value, list) else [setting]
    keys = (key.replace(" ", "") for item in items for key in item.text().split(","))
    return ",".join(key if len(key) == 1 else key.lower() for key in keys if key)


def _table_setup(setting: Field) -> TableSetup:
    seats, rules, target = setting.fields(("players", "rules", "target"), only=True).values()
    players = read_players(seats)
    if len(players) not in SEAT_COUNTS:
        raise seats.refusal(_("A game has 2 to 6 seats."))
    house_rules = read_rules(rules) if rules.given else default_rules(len(players))
    return TableSetup(players, house_rules, read_target(target))


def _toml_values(text: str) -> dict[str, object]:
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
