"""Every command: its id, which is also its action's name, its keys and its label."""

from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import key_to_character

from mustamaija_tui.table.commands import AFTER_A_GAME, IN_PLAY
from mustamaija_tui.text.language import N_, _


class Command(NamedTuple):
    """`spare` keys give way to a player's remapping, so a new default key belongs there."""

    keys: str
    label: str
    spare: str = ""


COMMANDS = {
    "help": Command("question_mark,f1", N_("Help")),
    "language": Command("f2", N_("Language")),
    "settings": Command("f3", N_("Settings"), "comma"),
    "menu": Command("f4", N_("Menu")),
    "palette": Command("ctrl+p", N_("Commands"), "colon"),
    "quit": Command("ctrl+q", N_("Quit")),
    "back": Command("escape", N_("Back")),
    "send": Command("enter", N_("Send")),
    "pick": Command("space", N_("Pick")),
    "propose": Command("plus,add", N_("Whole suit")),
    "decline": Command("minus,subtract", N_("Pass")),
    "take_back": Command("backspace", N_("Put back")),
    "clear": Command("escape", N_("Clear")),
    "memory": Command("number_sign", N_("Memory")),
    "log": Command("", N_("Log"), "equals_sign,f6"),
    "stand_in": Command("f5", N_("Guests"), "at"),
    "start": Command("ctrl+s", N_("Start")),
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
    "retry": Command("", N_("Try it again"), "t"),
    "mistakes": Command("", N_("Learn from your mistakes"), "m"),
    "next_mistake": Command("", N_("Next mistake"), "n"),
    **{name: Command(it.keys, it.label, it.spare) for name, it in (IN_PLAY | AFTER_A_GAME).items()},
}

KEYCAPS = {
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


def bind(commands: str, footer: bool = False, action: str = "{}") -> list[BindingType]:
    """Priority bindings run in the order typed, however fast the keys come."""
    return [
        Binding(
            ",".join(filter(None, (COMMANDS[name].keys, COMMANDS[name].spare))),
            action.format(name),
            COMMANDS[name].label,
            show=footer,
            priority=True,
            id=name,
        )
        for name in commands.split()
    ]


def keycap(key: str, ascii_only: bool = False) -> str:
    """A key as a keyboard shows it."""
    if key == "space":
        return _("Space")
    if key == "backspace" and ascii_only:
        return "Bksp"
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").capitalize()
    character = key if len(key) <= 1 else key_to_character(key) or ""
    return KEYCAPS.get(key) or character.strip() or key.capitalize()
