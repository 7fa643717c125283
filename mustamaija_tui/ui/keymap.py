"""Every command with its keys and label, and a player's own keys as far as they can work."""

from collections.abc import Iterator, Mapping
from string import ascii_letters, digits
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import Keys, key_to_character

from mustamaija_tui.app.exercises.commands import EXERCISE_COMMANDS
from mustamaija_tui.sitting.commands import AFTER_A_GAME, IN_PLAY
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable


class Shortcut(NamedTuple):
    """A command as the keyboard knows it. A player's remapping may take its `spare` keys."""

    label: str
    keys: str = ""
    spare: str = ""


AT_THE_TABLE = IN_PLAY | EXERCISE_COMMANDS
COMMANDS = {
    "help": Shortcut(N_("Help"), keys="question_mark,f1"),
    "language": Shortcut(N_("Language"), keys="f2"),
    "settings": Shortcut(N_("Settings"), keys="f3", spare="comma"),
    "menu": Shortcut(N_("Menu"), keys="f4"),
    "palette": Shortcut(N_("Commands"), keys="ctrl+p", spare="colon"),
    "quit": Shortcut(N_("Quit"), keys="ctrl+q"),
    "back": Shortcut(N_("Back"), keys="escape"),
    "send": Shortcut(N_("Send"), keys="enter"),
    "pick": Shortcut(N_("Pick"), keys="space"),
    "propose": Shortcut(N_("Whole suit"), keys="plus"),
    "decline": Shortcut(N_("Pass"), keys="minus"),
    "take_back": Shortcut(N_("Put back"), keys="backspace"),
    "clear": Shortcut(N_("Clear"), keys="escape"),
    "memory": Shortcut(N_("Memory"), keys="number_sign"),
    "log": Shortcut(N_("Log"), spare="equals_sign,f6"),
    "stand_in": Shortcut(N_("Guests"), keys="f5", spare="at"),
    "start": Shortcut(N_("Start"), keys="ctrl+s"),
    "replay": Shortcut(N_("Replay"), keys="r"),
    "review": Shortcut(N_("Review"), keys="v"),
    "copy": Shortcut(N_("Copy result"), keys="c"),
    "continue": Shortcut(N_("Continue"), keys="c"),
    "export": Shortcut(N_("Export"), keys="e"),
    "delete": Shortcut(N_("Delete"), keys="delete,d"),
    "first": Shortcut(N_("First"), keys="home"),
    "earlier": Shortcut(N_("Earlier"), keys="left"),
    "later": Shortcut(N_("Later"), keys="right"),
    "last": Shortcut(N_("Last"), keys="end"),
    "autoplay": Shortcut(N_("Play"), keys="space"),
    "viewpoint": Shortcut(N_("View"), keys="v"),
    "play_on": Shortcut(N_("Play on from here"), keys="p"),
    "retry": Shortcut(N_("Try it again"), spare="t"),
    "mistakes": Shortcut(N_("Learn from your mistakes"), spare="m"),
    "next_mistake": Shortcut(N_("Next mistake"), spare="n"),
} | {
    name: Shortcut(command.label, command.keys, command.spare)
    for name, command in (AT_THE_TABLE | AFTER_A_GAME).items()
}
ARROWS: list[BindingType] = [
    Binding("left,up", "app.focus_previous", show=False),
    Binding("right,down", "app.focus_next", show=False),
]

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


_EVERYWHERE = "help language settings menu palette quit"
_TABLE = " ".join(["send pick propose decline take_back clear memory log stand_in", *AT_THE_TABLE])
# The commands that meet on a screen, and the keys with which that screen is moved through.
SCREENS = {
    f"{_EVERYWHERE} {commands}": f"{fixed} tab ctrl+c"
    for commands, fixed in {
        _TABLE: "left right up down",
        "back start": "left right up down space",
        " ".join(["back replay review copy", *AFTER_A_GAME]): "left right up down space",
        "back continue replay review export delete": "up down pageup pagedown home end",
        "back first earlier later last autoplay viewpoint play_on retry mistakes next_mistake "
        "solution log": "up down pageup pagedown",
    }.items()
}


class Keymap:
    """`changes` is for Textual. `problems` has a message for each wish that was not granted."""

    def __init__(self, wanted: Mapping[str, str]) -> None:
        self.problems: list[str] = []
        self._own: dict[str, list[str]] = {}
        for command, text in wanted.items():
            self._wish(command, text)
        # Giving up one remapping brings back its default key, which may clash in turn.
        while clash := next(self._clashes(), None):
            del self._own[clash[0]]
            self.problems.append(clash[1])

    @property
    def changes(self) -> dict[str, str]:
        return {command: ",".join(self.keys(command)) for command in COMMANDS if self._own}

    def keys(self, command: str) -> list[str]:
        if command in self._own:
            return self._own[command]
        spare = COMMANDS[command].spare.split(",")
        if self._own:
            taken = {keycap(key) for keys in self._own.values() for key in keys}
            spare = [key for key in spare if keycap(key) not in taken]
        return [key for key in (*COMMANDS[command].keys.split(","), *spare) if key]

    def _wish(self, command: str, text: str) -> None:
        keys = [key if len(key) == 1 else key.lower() for key in text.replace(" ", "").split(",")]
        if command not in COMMANDS:
            problem = _('Settings: there is no command "{command}".')
        elif not all(map(_is_key, keys)):
            problem = _('Settings: "{keys}" is not a key, so {command} keeps its own.')
        elif command in f"{_EVERYWHERE} {_TABLE}".split() and {*keys} & {*ascii_letters, *digits}:
            problem = _("Settings: letters and digits pick cards, not {command}.")
        else:
            self._own[command] = keys
            return
        shown = {"command": printable(command, 30), "keys": printable(text, 30)}
        self.problems.append(problem.format(**shown))

    def _clashes(self) -> Iterator[tuple[str, str]]:
        """Remapped commands whose key has another use on one of their screens, and why."""
        for command in reversed(list(self._own)):
            asked = set(map(keycap, self._own[command]))
            for commands, fixed in SCREENS.items():
                if command not in commands.split():
                    continue
                for other in commands.split():
                    if other != command and asked & set(map(keycap, self.keys(other))):
                        why = _(
                            "Settings: {command} keeps its own key, as {other} has the one "
                            "asked for."
                        )
                        yield command, why.format(command=command, other=other)
                for key in asked & set(map(keycap, fixed.split())):
                    why = _("Settings: {command} keeps its own key, as {key} has a fixed use.")
                    yield command, why.format(command=command, key=key)


def _is_key(key: str) -> bool:
    *modifiers, name = [key] if len(key) == 1 else key.split("+")
    known = len(name) == 1 or name in {*Keys, *KEYCAPS} or key_to_character(name) is not None
    return known and name.isprintable() and set(modifiers) <= {"ctrl", "alt", "shift"}
