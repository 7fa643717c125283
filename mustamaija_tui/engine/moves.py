"""The two kinds of move. `str(move)` is its notation."""

from dataclasses import dataclass
from typing import Literal

from mustamaija_tui.engine.cards import Card, Cards

Phase = Literal["lead", "answer", "over"]
Pairs = tuple[tuple[Card, Card], ...]


@dataclass(frozen=True, slots=True)
class Lead:
    """The cards put down for the next player to beat, called a challenge. No cards is a pass."""

    cards: Cards = ()

    def __str__(self) -> str:
        return " ".join(["lead", *map(str, self.cards)]) if self.cards else "pass"


@dataclass(frozen=True, slots=True)
class Answer:
    """Pairs of a led card and the card that beats it. Led cards left out are taken."""

    pairs: Pairs = ()

    @property
    def beaten(self) -> Cards:
        return tuple(led for led, _ in self.pairs)

    @property
    def cards(self) -> Cards:
        """The cards that leave the hand."""
        return tuple(card for _, card in self.pairs)

    def __str__(self) -> str:
        pairs = [f"{led}:{card}" for led, card in self.pairs]
        return " ".join(["beat", *pairs]) if pairs else "take"


Move = Lead | Answer


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    move: Move
