"""Two moves side by side, in facts that the player to move can know."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.engine.cards import DECK, Card, Cards, beats, joined, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.moves import Answer, Move
from mustamaija_tui.engine.view import View, next_seat
from mustamaija_tui.text.cards import Namer, card_list

MOST_NAMED = 4
LATE = 8  # Cards left to draw.


class Point(NamedTuple):
    """Something that one move gains over another. The weightiest, from 1 to 10, is told."""

    weight: float
    theme: Theme
    words: str


@dataclass(frozen=True, slots=True)
class Effect:
    """What a move does to its player's hand. `hand` is what is left before drawing."""

    move: Move
    taken: Cards
    hand: Cards
    draws: int

    @staticmethod
    def of(view: View, move: Move) -> "Effect":
        taken = without(view.table, move.beaten) if isinstance(move, Answer) else ()
        hand = joined(without(view.hand, move.cards), taken)
        room = max(0, view.rules.hand_size - len(hand)) if move.cards or taken else 0
        return Effect(move, taken, hand, min(room, view.left_to_draw))

    @property
    def played(self) -> Cards:
        return tuple(sorted(self.move.cards))

    @property
    def goes_out(self) -> bool:
        return not (self.hand or self.draws)

    @property
    def suits(self) -> int:
        return len({card.suit for card in self.hand})


@dataclass(frozen=True)
class Comparison:
    """`this` is the move being argued for, and `that` the other."""

    view: View
    this: Effect
    that: Effect
    name: Namer

    def named(self, cards: Cards) -> str:
        return card_list(cards[:MOST_NAMED], self.name) + "…" * (len(cards) > MOST_NAMED)

    def trumps(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card.suit == self.view.trump)

    def worth(self, card: Card) -> tuple[bool, int]:
        return card.suit == self.view.trump, card.rank

    def is_one_lead(self, cards: Cards) -> bool:
        return len(cards) <= (self.view.rules.most_led or len(cards))

    def is_of_use(self, card: Card) -> bool:
        """Whether it beats any card that a rival may yet lead."""
        rivals = (led for seat in self.rivals for led in self.may_hold(seat))
        return any(beats(card, led, self.view.trump) for led in rivals)

    @property
    def saved(self) -> Cards:
        """The cards that only the other move plays."""
        return without(self.that.played, self.this.played)

    @property
    def instead(self) -> Cards:
        """The cards that only this move plays."""
        return without(self.this.played, self.that.played)

    @property
    def late(self) -> bool:
        return self.view.left_to_draw <= LATE

    @cached_property
    def rivals(self) -> list[int]:
        """The others who are still in the game, the defender first."""
        view, seats = self.view, len(self.view.hand_sizes)
        assert view.seat is not None
        order = [next_seat(view.seat, seats, view.out)]
        while (following := next_seat(order[-1], seats, view.out)) != view.seat:
            order.append(following)
        return order

    @property
    def duel(self) -> bool:
        return len(self.rivals) == 1

    def holds(self, seat: int) -> Cards:
        """The cards that a rival is known to hold: seen picked up, or the only ones left."""
        possible = self.may_hold(seat)
        return possible if len(possible) == self.view.hand_sizes[seat] else self.view.known[seat]

    def may_hold(self, seat: int) -> Cards:
        view = self.view
        known = view.known[seat]
        return known if len(known) == view.hand_sizes[seat] else joined(known, unseen_cards(view))

    def known_defence(self, lead: Cards) -> Cards | None:
        """Cards that the defender is known to hold and that beat the whole lead."""
        defence = cheapest_defence(lead, self.holds(self.rivals[0]), self.view.trump)
        return tuple(sorted(defence.cards)) if len(defence.pairs) == len(lead) else None

    def may_be_beaten(self, lead: Cards) -> bool:
        """Whether any hand that the defender may hold beats the whole lead."""
        view, defender = self.view, self.rivals[0]
        known = view.known[defender]
        by_known = len(cheapest_defence(lead, known, view.trump).pairs)
        by_any = len(cheapest_defence(lead, self.may_hold(defender), view.trump).pairs)
        return min(by_any, by_known + view.hand_sizes[defender] - len(known)) == len(lead)


def unseen_cards(view: View) -> Cards:
    """The cards that are face down in the pile or in other hands."""
    known = (card for cards in view.known for card in cards)
    turned = [view.turned] if view.turned else []
    return without(DECK, (*view.hand, *view.table, *view.discarded, *known, *turned))
