"""Every command's label and default keys, and the checking of a player's own remappings."""

from collections.abc import Iterator, Mapping
from functools import cache
from string import ascii_letters, digits
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import Keys, key_to_character

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable


class Shortcut(NamedTuple):
    """A command's label and default keys. Several keys are separated by commas.

    `spare` keys work like `keys`, except that the player may remap them to another command.
    """

    label: str
    keys: str = ""
    spare: str = ""


# The commands of the screens themselves. Those of a game, such as undo, come from `table_keys`.
_SHORTCUTS = {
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
    "open": Shortcut(N_("Open"), spare="enter"),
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
    "read_on": Shortcut(N_("Next moment"), spare="enter"),
    "all_moves": Shortcut(N_("All moves"), spare="a"),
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


@cache
def all_shortcuts() -> dict[str, Shortcut]:
    """Every command by its name: those of the screens, and those of a game and its result."""
    # This is imported late, to keep the launch short.
    from mustamaija_tui.ui.table_keys import AT_THE_RESULT, AT_THE_TABLE

    at_tables = {
        name: Shortcut(command.label, command.keys, command.spare)
        for name, command in (AT_THE_TABLE | AT_THE_RESULT).items()
    }
    return _SHORTCUTS | at_tables


def shortcut(command: str) -> Shortcut:
    """A command's label and default keys."""
    return _SHORTCUTS.get(command) or all_shortcuts()[command]


def bind(commands: str, footer: bool = False, action: str = "{}") -> list[BindingType]:
    """Textual bindings for the space-separated `commands`.

    `action` is a template, in which `{}` stands for the command's name. The bindings have priority,
    so that quickly typed keys are handled in order.
    """
    bindings: list[BindingType] = []
    for name in commands.split():
        label, keys, spare = shortcut(name)
        all_keys = ",".join(filter(None, (keys, spare)))
        bindings.append(
            Binding(all_keys, action.format(name), label, show=footer, priority=True, id=name)
        )
    return bindings


def keycap(key: str, ascii_only: bool = False) -> str:
    """The short name that the player sees for a key, such as "^P" for Textual's "ctrl+p"."""
    if key == "space":
        return _("Space")
    if key == "backspace" and ascii_only:
        return "Bksp"
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").capitalize()
    if key in KEYCAPS:
        return KEYCAPS[key]
    character = key
    if len(key) > 1:  # Textual gives some characters a name, such as "question_mark".
        character = key_to_character(key) or ""
    return character.strip() or key.capitalize()


class KeyedScreen(NamedTuple):
    """The commands that are on one screen together, and so cannot share a key."""

    commands: list[str]
    fixed_keys: list[str]  # Keys that cannot be remapped, such as the arrows.
    picks_cards: bool = False  # Whether letters and digits pick cards there.


@cache
def _screens() -> list[KeyedScreen]:
    """Each screen's commands and fixed keys, for finding keys that clash."""
    # This is imported late, to keep the launch short.
    from mustamaija_tui.ui.table_keys import AT_THE_RESULT, AT_THE_TABLE

    def screen(commands: str, fixed_keys: str, picks_cards: bool = False) -> KeyedScreen:
        """Describe one screen, adding the commands and keys that every screen has."""
        all_commands = f"help language settings menu palette quit {commands}"
        return KeyedScreen(all_commands.split(), f"{fixed_keys} tab ctrl+c".split(), picks_cards)

    board = "send pick propose decline take_back clear memory log stand_in"
    history = "open continue replay review export delete"
    analysis = "first earlier later last autoplay viewpoint play_on retry mistakes next_mistake"
    return [
        screen(" ".join([board, *AT_THE_TABLE]), "left right up down", picks_cards=True),
        screen("back start go_home", "left right up down space"),
        screen(" ".join(["back replay review copy", *AT_THE_RESULT]), "left right up down space"),
        screen(f"back {history}", "left right up down pageup pagedown home end"),
        screen(f"back {analysis} solution log", "up down pageup pagedown"),
        screen("back all_moves read_on earlier later retry solution viewpoint", ""),
    ]


def _screens_with(command: str) -> list[KeyedScreen]:
    return [screen for screen in _screens() if command in screen.commands]


class Keymap:
    """The keys in use: the defaults, overridden by the player's valid remappings."""

    def __init__(self, wanted: Mapping[str, str]) -> None:
        """`wanted` has the player's remappings: comma-separated keys, by the command's name."""
        self.problems: list[str] = []  # A message for each remapping that was rejected.
        self._remapped: dict[str, list[str]] = {}
        for command, text in wanted.items():
            self._remap(command, text)
        # Giving up one remapping brings back its default key, which may clash in turn.
        while clash := next(self._clashes(), None):
            command, problem = clash
            del self._remapped[command]
            self.problems.append(problem)

    @property
    def changes(self) -> dict[str, str]:
        """The keymap to give Textual. It is empty if the player has no keys of their own."""
        if not self._remapped:
            return {}
        return {command: ",".join(self.keys(command)) for command in all_shortcuts()}

    def keys(self, command: str) -> list[str]:
        """The command's keys: the player's own if they set any, or else the defaults.

        A spare default key is left out if the player has given it to another command.
        """
        if command in self._remapped:
            return self._remapped[command]
        spare = shortcut(command).spare.split(",")
        if self._remapped:
            taken = {keycap(key) for keys in self._remapped.values() for key in keys}
            spare = [key for key in spare if keycap(key) not in taken]
        return [key for key in (*shortcut(command).keys.split(","), *spare) if key]

    def _remap(self, command: str, text: str) -> None:
        """Give the command the keys in `text`, or note why it cannot have them."""
        written = text.replace(" ", "").split(",")
        # Case matters in a single character, but not in a key's name such as "F5".
        keys = [key if len(key) == 1 else key.lower() for key in written]
        takes_card_key = not set(keys).isdisjoint(ascii_letters + digits)
        if command not in all_shortcuts():
            problem = _('Settings: there is no command "{command}".')
        elif not all(map(_is_key, keys)):
            problem = _('Settings: "{keys}" is not a key, so {command} keeps its own.')
        elif takes_card_key and any(screen.picks_cards for screen in _screens_with(command)):
            problem = _("Settings: letters and digits pick cards, not {command}.")
        else:
            self._remapped[command] = keys
            return
        shown = {"command": printable(command, 30), "keys": printable(text, 30)}
        self.problems.append(problem.format(**shown))

    def _clashes(self) -> Iterator[tuple[str, str]]:
        """Yield each remapped command whose new key is already used on one of its screens.

        Each comes with the message for the player. The latest remapping is checked first.
        """
        for command in reversed(list(self._remapped)):
            # Keys are compared as keycaps, because "?" and "question_mark" are the same key.
            asked = set(map(keycap, self._remapped[command]))
            for screen in _screens_with(command):
                for other in screen.commands:
                    if other != command and asked & set(map(keycap, self.keys(other))):
                        why = _(
                            "Settings: {command} keeps its own key, as {other} has the one "
                            "asked for."
                        )
                        yield command, why.format(command=command, other=other)
                for key in asked & set(map(keycap, screen.fixed_keys)):
                    why = _("Settings: {command} keeps its own key, as {key} has a fixed use.")
                    yield command, why.format(command=command, key=key)


def _is_key(key: str) -> bool:
    """Whether this is a key that Textual can report, such as "x", "f5" or "ctrl+p"."""
    *modifiers, name = [key] if len(key) == 1 else key.split("+")
    known = len(name) == 1 or name in {*Keys, *KEYCAPS} or key_to_character(name) is not None
    return known and name.isprintable() and set(modifiers) <= {"ctrl", "alt", "shift"}
