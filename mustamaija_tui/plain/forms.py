"""Setting up a table, and changing the settings, one question at a time."""

from dataclasses import replace
from typing import Any

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS, Rules, default_rules, preset_name
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.questions import Question, ask_number, choose
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.text.language import _, set_language
from mustamaija_tui.text.levels import level_about, level_name
from mustamaija_tui.text.players import LONGEST_SHOWN, shown_name
from mustamaija_tui.text.rules import OPTION_TEXTS, PRESET_NAMES
from mustamaija_tui.text.settings import SETTING_TEXTS

_LONGEST_MATCH = 99


async def set_up_table(console: Console, person: str) -> TableSetup:
    """The first seat is the player's own. `person` is what to call another one."""
    seats = await ask_number(console, _("How many play?"), SEAT_COUNTS, 2)
    players = [Player(console.settings.name)]
    for seat in range(2, seats + 1):
        usual = players[-1].kind
        players.append(Player("", await choose_kind(console, _("Seat {n}", n=seat), person, usual)))
    rules = await _choose_rules(console, default_rules(seats))
    question = _("How many losses end the match? 0 is no match.")
    target = await ask_number(console, question, range(_LONGEST_MATCH + 1), 0)
    return TableSetup(tuple(players), rules, target or None)


async def choose_kind(console: Console, heading: str, person: str, usual: str) -> str:
    kinds = {"human": person} | {level: level_name(level) for level in LEVELS}
    return await choose(console, heading, kinds, usual)


async def _choose_rules(console: Console, usual: Rules) -> Rules:
    names = {preset: _(name) for preset, name in PRESET_NAMES.items()}
    if preset := await choose(console, _("Rules"), names, preset_name(usual)):
        return PRESETS[preset]
    chosen: dict[str, Any] = {}
    for option, text in OPTION_TEXTS.items():
        values = {value: _(name) for value, name in text.names.items()}
        chosen[option] = await choose(console, _(text.label), values, getattr(usual, option))
    return Rules(**chosen)


async def change_settings(console: Console) -> None:
    """Those that matter without a screen."""
    settings = console.settings
    offered: dict[str, tuple[str, dict[Any, str]]] = {
        "language": _translated("language"),
        "name": (_("Your name"), {settings.name: shown_name(settings.name or "Player")}),
        **{name: _translated(name) for name in ("opponent", "hints", "advice", "turn_alert")},
    }
    offered["opponent"][1].update(
        {each: f"{level_name(each)} ({rating(each)}). {level_about(each)}" for each in LEVELS}
    )
    labels = {
        name: f"{label}: {values[getattr(settings, name)]}"
        for name, (label, values) in offered.items()
    }
    name = await choose(console, _("Settings"), labels | {"": _("Back")}, "")
    if not name:
        return
    label, values = offered[name]
    if name == "name":
        value = (await Question(console, f"{label}:", str).answer())[:LONGEST_SHOWN]
    else:
        value = await choose(console, label, values, getattr(settings, name))
    changes: dict[str, Any] = {name: value}
    console.settings = replace(console.settings, **changes)
    if name == "language":
        set_language(value)
    save_settings(**changes)
    console.say(_("Saved."))


def _translated(setting: str) -> tuple[str, dict[Any, str]]:
    label, names = SETTING_TEXTS[setting]
    return _(label), {value: _(name) for value, name in names.items()}
