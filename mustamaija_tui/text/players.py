"""Players as they are shown: the levels in words, and a name, sign and colour for each seat."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple, Protocol

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.safe import printable

LEVEL_NAMES = {
    "playful": N_("Playful"),
    "beginner": N_("Beginner"),
    "learner": N_("Learner"),
    "casual": N_("Casual"),
    "skilled": N_("Skilled"),
    "strong": N_("Strong"),
    "expert": N_("Expert"),
    "master": N_("Master"),
    "collector": N_("Collector"),
}
_ABOUT = {
    "playful": N_("For a first game: spends its trumps and forgets Maija."),
    "beginner": N_("Often leads its high cards, and beats all it can."),
    "learner": N_("Knows to save good cards, but often forgets to."),
    "casual": N_("Sheds low cards and Maija, and saves its trumps."),
    "skilled": N_("Has an eye for a good hand, but does not count cards."),
    "strong": N_("Remembers most cards and works out short endings."),
    "expert": N_("Counts every card and plans the ending."),
    "master": N_("Reads your hand and looks far ahead."),
    "collector": N_("Hoards cards on purpose, then goes out suit by suit."),
}


def level_name(level: str) -> str:
    return _(LEVEL_NAMES[level])


def level_about(level: str) -> str:
    """How a level plays, in one line of at most 56 characters."""
    return _(_ABOUT[level])


KIND_NAMES = {"human": N_("Player"), **LEVEL_NAMES, "exec": N_("Bot")}
LONGEST_SHOWN = 24
SEAT_SIGNS = "●▲■★✚✿"
# What each portrait of a person shows. Its index is the number of its picture, and is stored.
PORTRAITS = (
    N_("Woolly hat"),
    N_("Long fair hair"),
    N_("Red beard"),
    N_("Headband and earrings"),
    N_("Grey bun"),
    N_("Cap"),
    N_("Plaits"),
    N_("Grey moustache"),
    N_("Dark curls"),
)


class Character(NamedTuple):
    """An animal that plays for the computer. Its texts are untranslated.

    characters.toml explains the fields.
    """

    name: str
    level: str
    habit: str
    temperament: str | None = None


_CAST = tomllib.loads(Path(__file__).with_name("characters.toml").read_text("utf-8"))
CHARACTERS = {fields["name"]: Character(**fields) for fields in _CAST["characters"]}


class Seated(Protocol):
    """A player, as far as this module needs to know one."""

    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str: ...


@dataclass(frozen=True, slots=True)
class SeatLabel:
    """How a seat's player is shown."""

    seat: int  # It is also the index of the seat's colour.
    name: str
    level: str = ""  # Only the built-in players have one.
    animal: str = ""  # The character's untranslated name, if a character sits here.
    human: bool = True
    portrait: int | None = None  # The number of a person's picture. None gives the seat's own.

    @property
    def sign(self) -> str:
        return SEAT_SIGNS[self.seat]

    @property
    def signed(self) -> str:
        """The name with the seat's sign before it."""
        return f"{self.sign} {self.name}"

    @property
    def with_level(self) -> str:
        return f"{self.name} ({self.level})" if self.level else self.name


def shown_name(name: str) -> str:
    """A stored name as it is shown.

    Default names are translated here. They are stored in English, so that statistics do not split
    by language.
    """
    if default := _as_default(name):
        return _(default["kind"]) + default["number"]
    return printable(name, LONGEST_SHOWN)


def characters(players: Sequence[Seated]) -> list[Character | None]:
    """The animal character in each seat, or None where there is none.

    A computer with no name gets an animal of its level, if possible one that is not yet seated. A
    computer that has the name of an animal of its level is that animal.
    """
    taken_names = {player.name for player in players}
    seated: list[Character | None] = []
    for player in players:
        of_its_level = [each for each in CHARACTERS.values() if each.level == player.kind]
        if of_its_level and _is_unnamed(player):
            free = [each for each in of_its_level if each.name not in taken_names]
            chosen = free[0] if free else of_its_level[0]
            taken_names.add(chosen.name)
            seated.append(chosen)
        else:
            named = CHARACTERS.get(player.name)
            seated.append(named if named in of_its_level else None)
    return seated


def _is_unnamed(computer: Seated) -> bool:
    """Whether a computer player has no name, or only a default one such as "Casual 2".

    A computer called "Player 2" counts as named, because it is standing in for the person of that
    name.
    """
    if default := _as_default(computer.name):
        return default["kind"] != KIND_NAMES["human"]
    return not computer.name


def seat_labels(players: Sequence[Seated]) -> list[SeatLabel]:
    """The labels of everyone at one table. No two have the same name."""
    animals = [character.name if character else "" for character in characters(players)]
    names = [
        _(animal) if animal else shown_name(player.name)
        for animal, player in zip(animals, players, strict=True)
    ]
    names = _distinct(names)
    labels = []
    for seat, player in enumerate(players):
        level = level_name(player.kind) if player.kind in LEVEL_NAMES else ""
        labels.append(SeatLabel(seat, names[seat], level, animals[seat], player.kind == "human"))
    return labels


def introductions(players: Sequence[Seated]) -> list[str]:
    """A sentence on each character's habit. Habits show only with three or more players."""
    if len(players) <= 2:
        return []
    seated = zip(seat_labels(players), characters(players), strict=True)
    return [f"{label.name} {_(character.habit)}." for label, character in seated if character]


def player_names(players: Sequence[Seated]) -> list[str]:
    return [label.name for label in seat_labels(players)]


def is_default_name(name: str) -> bool:
    """Whether the name is one such as "Player 2", which is given to someone who has none."""
    return _as_default(name) is not None


def _as_default(name: str) -> re.Match[str] | None:
    """The `kind` and `number` of a default name such as "Casual 2". None for any other name."""
    default = re.fullmatch(r"(?P<kind>[A-Z][a-z]+)(?P<number> \d|)", name)
    if default and default["kind"] in KIND_NAMES.values():
        return default
    return None


def _distinct(names: Sequence[str]) -> list[str]:
    """The names, made unique: a repeated name gets its seat's number, as in "Aino 2".

    If another player already has that numbered name, the lowest free number is used instead.
    """
    shown = list(names)
    for seat, name in enumerate(names):
        if names.count(name) > 1:
            numbers_to_try = chain([seat + 1], count(1))
            numbered = (f"{name} {number}" for number in numbers_to_try)
            shown[seat] = next(other for other in numbered if other not in shown)
    return shown
