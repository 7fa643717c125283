"""Players as they are shown: a name, a sign and a colour for each seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Protocol

from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.levels import LEVEL_NAMES
from mustamaija_tui.text.safe import printable

KIND_NAMES = {"human": N_("Player"), **LEVEL_NAMES, "exec": N_("Bot")}
LONGEST_SHOWN = 24
SEAT_SIGNS = "●▲■★✚✿"

ANIMALS = {
    "playful": N_("Bunny"),
    "beginner": N_("Squirrel"),
    "learner": N_("Hedgehog"),
    "casual": N_("Fox"),
    "skilled": N_("Badger"),
    "strong": N_("Lynx"),
    "expert": N_("Wolf"),
    "master": N_("Owl"),
    "collector": N_("Hamster"),
}
# For the second and later players of one level.
SPARE_ANIMALS = (N_("Bear"), N_("Moose"), N_("Frog"), N_("Mouse"), N_("Beaver"), N_("Otter"))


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


def seat_labels(players: Sequence[Seated]) -> list[SeatLabel]:
    """Everyone at one table. A computer player that nobody has named is a forest animal."""
    nameless = [player.kind in ANIMALS and bool(_as_default(player.name)) for player in players]
    names = [shown_name(player.name) for player in players]
    animals = [""] * len(players)
    for seat, player in enumerate(players):
        if nameless[seat]:
            choices = (ANIMALS[player.kind], *SPARE_ANIMALS)
            animals[seat] = next(animal for animal in choices if _(animal) not in names)
            names[seat] = _(animals[seat])
    levels = (_(LEVEL_NAMES[p.kind]) if p.kind in LEVEL_NAMES else "" for p in players)
    people = (player.kind == "human" for player in players)
    return list(map(SeatLabel, count(), _distinct(names), levels, animals, people))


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
