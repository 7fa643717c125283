"""Every command: its id, which is also its action's name, its keys and its label."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import Keys, key_to_character

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable


class Command(NamedTuple):
    keys: str
    label: str


_EVERYWHERE = {
    "help": Command("question_mark,f1", N_("Help")),
    "language": Command("f2", N_("Language")),
    "settings": Command("f3", N_("Settings")),
    "menu": Command("f4", N_("Menu")),
    "palette": Command("ctrl+p", N_("Commands")),
    "quit": Command("ctrl+q", N_("Quit")),
}
# Letters and digits belong to cards wherever these commands work. On any one screen a key has
# one command, whose label may change with the turn.
_AT_THE_TABLE = _EVERYWHERE | {
    "send": Command("enter", N_("Send")),
    "pick": Command("space", N_("Pick")),
    "propose": Command("plus,add", N_("Whole suit")),
    "decline": Command("minus,subtract", N_("Pass")),
    "take_back": Command("backspace", N_("Put back")),
    "clear": Command("escape", N_("Clear")),
    "undo": Command("ctrl+z", N_("Undo")),
    "redo": Command("ctrl+y", N_("Redo")),
    "hint": Command("exclamation_mark", N_("Hint")),
    "memory": Command("number_sign", N_("Memory")),
    "skip": Command("greater_than_sign", N_("Skip")),
    "restart": Command("less_than_sign", N_("Start over")),
    "stand_in": Command("f5", N_("Hand seat to computer")),
}
COMMANDS = _AT_THE_TABLE | {
    "back": Command("escape", N_("Back")),
    "start": Command("ctrl+s", N_("Start")),
    "again": Command("n", N_("Play again")),
    "same_deal": Command("d", N_("Same deal")),
    "swap_seats": Command("s", N_("Swap seats")),
    "replay": Command("r", N_("Replay")),
    "review": Command("v", N_("Review")),
    "copy": Command("c", N_("Copy result")),
    "continue": Command("c", N_("Continue")),
    "export": Command("e", N_("Export")),
    "delete": Command("delete,d", N_("Delete")),
    "first": Command("home", N_("First")),
    "earlier": Command("left", N_("Earlier")),
    "later": Command("right", N_("Later")),
    "last": Command("end", N_("Last")),
    "autoplay": Command("space", N_("Play")),
    "viewpoint": Command("v", N_("View")),
    "play_on": Command("p", N_("Play on from here")),
    "retry": Command("t", N_("Try this position again")),
}

_KEY_NAMES = {
    "enter": "Enter",
    "plus": "+",
    "minus": "-",
    "escape": "Esc",
    "backspace": "⌫",
    "delete": "Del",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


def bind(commands: str) -> list[BindingType]:
    """Priority bindings run in the order typed, however fast the keys come."""
    return [
        Binding(COMMANDS[name].keys, name, COMMANDS[name].label, id=name, priority=True)
        for name in commands.split()
    ]


def key_name(command: str, keymap: Mapping[str, str]) -> str:
    """The command's first key, as a keyboard shows it."""
    key = keymap.get(command, COMMANDS[command].keys).partition(",")[0]
    return _("Space") if key == "space" else _keycap(key)


@cache
def _keycap(key: str) -> str:
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").capitalize()
    character = key if len(key) == 1 else key_to_character(key) or ""
    return _KEY_NAMES.get(key) or character.strip() or key.capitalize()


def checked_keymap(wanted: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The remappings that can work, and a message for each that cannot."""
    keymap, problems = {}, []
    for command, text in wanted.items():
        keys = [key if len(key) == 1 else key.lower() for key in text.replace(" ", "").split(",")]
        shown = {"command": printable(command, 30), "keys": printable(text, 30)}
        if command not in COMMANDS:
            problems.append(_('Settings: there is no command "{command}".', **shown))
        elif not all(map(_is_key, keys)):
            problems.append(
                _('Settings: "{keys}" is not a key, so {command} keeps its own.', **shown)
            )
        elif command in _AT_THE_TABLE and any(map(_names_a_card, keys)):
            problems.append(_("Settings: letters and digits pick cards, not {command}.", **shown))
        else:
            keymap[command] = ",".join(keys)
    # Giving up one remapping brings back its default key, which may clash in turn.
    while clash := next(_clashes(keymap), None):
        del keymap[clash[0]]
        message = _("Settings: {command} keeps its own key, as {other} has the one asked for.")
        problems.append(message.format(command=clash[0], other=clash[1]))
    return keymap, problems


def _clashes(keymap: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A remapped command, and another that is on the same screen with the same key."""

    def keys(command: str) -> set[str]:
        return set(map(_keycap, keymap.get(command, COMMANDS[command].keys).split(",")))

    for command in reversed(list(keymap)):
        for other in _AT_THE_TABLE if command in _AT_THE_TABLE else _EVERYWHERE:
            if other != command and keys(other) & keys(command):
                yield command, other


def _is_key(key: str) -> bool:
    *modifiers, name = [key] if len(key) == 1 else key.split("+")
    known = len(name) == 1 or name in {*Keys, *_KEY_NAMES} or key_to_character(name) is not None
    return known and name.isprintable() and set(modifiers) <= {"ctrl", "alt", "shift"}


def _names_a_card(key: str) -> bool:
    return len(key) == 1 and key.isascii() and key.isalnum()
