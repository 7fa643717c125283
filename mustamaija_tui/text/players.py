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
    "beginner": N_("Leads any suit and beats all it can, with no plan."),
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
    """One line, of at most 56 characters."""
    return _(_ABOUT[level])


KIND_NAMES = {"human": N_("Player"), **LEVEL_NAMES, "exec": N_("Bot")}
LONGEST_SHOWN = 24
SEAT_SIGNS = "●▲■★✚✿"


class Character(NamedTuple):
    """characters.toml explains the fields. Its texts are untranslated."""

    name: str
    level: str
    habit: str
    temperament: str | None = None


_CAST = tomllib.loads(Path(__file__).with_name("characters.toml").read_text("utf-8"))
CHARACTERS = {fields["name"]: Character(**fields) for fields in _CAST["characters"]}


class Seated(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str: ...


@dataclass(frozen=True, slots=True)
class SeatLabel:
    """The seat's number is also the index of its colour.

    Only the built-in players have a `level`. `animal` is the untranslated name, if it is one.
    """

    seat: int
    name: str
    level: str = ""
    animal: str = ""
    human: bool = True

    @property
    def sign(self) -> str:
        return SEAT_SIGNS[self.seat]

    @property
    def signed(self) -> str:
        return f"{self.sign} {self.name}"

    @property
    def with_level(self) -> str:
        return f"{self.name} ({self.level})" if self.level else self.name


def shown_name(name: str) -> str:
    """Default names are stored in English, so that statistics do not split by language."""
    if default := _as_default(name):
        return _(default[1]) + (default[2] or "")
    return printable(name, LONGEST_SHOWN)


def characters(players: Sequence[Seated]) -> list[Character | None]:
    """Who sits in each seat. A level that nobody has named is played by one of its animals."""
    seated = [CHARACTERS.get(player.name) for player in players]
    taken = {player.name for player in players}
    for seat, player in enumerate(players):
        able = [each for each in CHARACTERS.values() if each.level == player.kind]
        default = _as_default(player.name)
        # A seat called "Player 2" is a person's, for whom the computer only stands in.
        if able and (not player.name or (default and default[1] != KIND_NAMES["human"])):
            seated[seat] = found = next((it for it in able if it.name not in taken), able[0])
            taken.add(found.name)
        elif seated[seat] not in able:
            seated[seat] = None
    return seated


def seat_labels(players: Sequence[Seated]) -> list[SeatLabel]:
    """Everyone at one table."""
    animals = [character.name if character else "" for character in characters(players)]
    names = [_(it) or shown_name(player.name) for it, player in zip(animals, players, strict=True)]
    levels = (_(LEVEL_NAMES[p.kind]) if p.kind in LEVEL_NAMES else "" for p in players)
    people = (player.kind == "human" for player in players)
    return list(map(SeatLabel, count(), _distinct(names), levels, animals, people))


def introductions(players: Sequence[Seated]) -> list[str]:
    """A sentence on each character. Their habits show only in company."""
    seated = zip(seat_labels(players), characters(players), strict=True)
    return [f"{label.name} {_(it.habit)}." for label, it in seated if it and len(players) > 2]


def player_names(players: Sequence[Seated]) -> list[str]:
    return [label.name for label in seat_labels(players)]


def _as_default(name: str) -> re.Match[str] | None:
    default = re.fullmatch(r"([A-Z][a-z]+)( \d)?", name)
    return default if default and default[1] in KIND_NAMES.values() else None


def _distinct(names: Sequence[str]) -> list[str]:
    """Namesakes get their seat's number, or if someone is called just that, a free one."""
    shown = list(names)
    for seat, name in enumerate(names):
        if names.count(name) > 1:
            numbered = (f"{name} {number}" for number in chain([seat + 1], count(1)))
            shown[seat] = next(other for other in numbered if other not in shown)
    return shown
