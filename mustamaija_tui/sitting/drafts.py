"""A move being built. Keyboard, mouse and plain mode all edit these values.

An edit returns the new draft, or raises `IllegalMove` and so changes nothing.
"""

from dataclasses import dataclass, replace
from string import ascii_letters

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Cards, Suit, beats, without
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.legality import check_move, check_pair
from mustamaija_tui.engine.moves import Answer, Lead, Move, Pairs
from mustamaija_tui.engine.view import View

LETTERS = ascii_letters  # The nth card of the hand as shown; led cards count from 1.
_SUIT_CARDS = {suit: [card for card in DECK if card.suit == suit] for suit in Suit}


@dataclass(frozen=True, slots=True)
class LeadDraft:
    """A challenge being built."""

    view: View
    cards: Cards = ()

    @property
    def move(self) -> Lead:
        return Lead(tuple(sorted(self.cards)))

    @property
    def unplayable(self) -> frozenset[Card]:
        """The cards of the hand that cannot be added to those picked."""
        if not self.cards:
            return frozenset()
        hand = frozenset(self.view.hand)
        if len(self.cards) >= self.view.largest_lead:
            return hand.difference(self.cards)
        return hand.difference(_SUIT_CARDS[self.cards[0].suit])

    @property
    def may_decline(self) -> bool:
        """Whether the player may play no card. A leader may only if the rules allow passing."""
        return self.view.rules.passing

    @property
    def aiming(self) -> bool:
        """Always false: only a defender picks a led card to beat. See `AnswerDraft.aiming`."""
        return False

    def pick(self, card: Card) -> "LeadDraft":
        """Add the card, or put it back if it was picked."""
        if card in self.cards:
            return replace(self, cards=without(self.cards, [card]))
        check_move(self.view, Lead((*self.cards, card)))
        return replace(self, cards=(*self.cards, card))

    def pick_suit(self, suit: Suit) -> "LeadDraft":
        """Pick as much of the suit as may be led."""
        cards = tuple(card for card in self.view.hand if card.suit == suit)
        return replace(self, cards=cards[: self.view.largest_lead])

    def take_back(self) -> "LeadDraft":
        return replace(self, cards=self.cards[:-1])

    def clear(self) -> "LeadDraft":
        return LeadDraft(self.view)

    back_out = clear


@dataclass(frozen=True, slots=True)
class AnswerDraft:
    """An answer being built: pairs of a led card and the card of the hand that beats it.

    The two cards of a pair are picked one after the other, in either order. A led card that is
    picked first is the `target`. A card of the hand that is picked first is the `loose` card. Until
    its partner is picked, the loose card lies on the highest free led card that it beats.
    """

    view: View
    settled: Pairs = ()  # The pairs that were made before the latest pick.
    # The first half of the next pair is one of these two, and the other one is None.
    target: Card | None = None  # A led card.
    loose: Card | None = None  # A card of the hand.

    @property
    def pairs(self) -> Pairs:
        """All the pairs on the table: the settled ones, and the one that the loose card makes."""
        if not self.loose:
            return self.settled
        without_loose = AnswerDraft(self.view, self.settled)
        return without_loose._with_card_placed(self.loose).settled

    @property
    def move(self) -> Answer:
        return Answer(tuple(sorted(self.pairs)))

    @property
    def cards(self) -> Cards:
        return self.move.cards

    @property
    def taken(self) -> Cards:
        return without(self.view.table, self.move.beaten)

    @property
    def unplayable(self) -> frozenset[Card]:
        """The cards of the hand that cannot beat the target or, with no target, any led card."""
        led = self.target or self._easiest_led
        return frozenset(card for card in self.view.hand if not beats(card, led, self.view.trump))

    @property
    def may_decline(self) -> bool:
        """Whether the player may play no card. A defender may always take the whole challenge."""
        return True

    @property
    def aiming(self) -> bool:
        """Whether a led card has been picked, and waits for the card that beats it."""
        return self.target is not None

    @property
    def can_beat_any(self) -> bool:
        return any(beats(card, self._easiest_led, self.view.trump) for card in self.view.hand)

    def playable(self, card: Card) -> bool:
        """Whether the card beats the target. With no target: whether it beats any led card."""
        return beats(card, self.target or self._easiest_led, self.view.trump)

    @property
    def _easiest_led(self) -> Card:
        """The led card that is easiest to beat.

        Led cards are of one suit, so a card that beats any of them beats the lowest.
        Maija cannot be beaten, so she counts as the highest.
        """
        return min(self.view.table, key=lambda led: (led == MAIJA, led))

    def aim(self, led: Card) -> "AnswerDraft":
        """Pick a led card. It pairs with the loose card, or else becomes the target.

        Picking the target again lets go of it.
        """
        if led == MAIJA:
            raise IllegalMove("maija_unbeatable", (led,))
        if self.loose:
            # Start from the settled pairs, so that any card that the loose one displaced returns.
            return AnswerDraft(self.view, self.settled).pair(led, self.loose)
        return replace(self, target=None if led == self.target else led)

    def pick(self, card: Card) -> "AnswerDraft":
        """Pick a card of the hand. It pairs with the target, or else becomes the loose card.

        Picking a card that is already on the table puts it back in the hand.
        """
        if self.target and (self.target, card) not in self.pairs:
            return self.pair(self.target, card)
        if card == self.loose:
            return AnswerDraft(self.view, self.settled)
        if card in self.cards:
            return AnswerDraft(self.view, tuple(pair for pair in self.pairs if card not in pair))
        check_pair(self._easiest_led, card, self.view.trump)
        return AnswerDraft(self.view, self.pairs, loose=card)

    def pair(self, led: Card, card: Card) -> "AnswerDraft":
        """Put the card on the led card. A card that was lying there goes back to the hand."""
        check_pair(led, card, self.view.trump)
        # If the loose card is being moved, the pair that it made for the time being is dropped.
        earlier = self.settled if card == self.loose else self.pairs
        others = (pair for pair in earlier if led not in pair and card not in pair)
        return AnswerDraft(self.view, (*others, (led, card)))

    def settle(self) -> "AnswerDraft":
        """Leave the loose card where it lies, so that the next pick begins a new pair."""
        return AnswerDraft(self.view, self.pairs, self.target)

    def beaten_by(self, card: Card) -> Cards:
        """The led cards that this card is able to beat."""
        return tuple(led for led in self.view.table if beats(card, led, self.view.trump))

    def _with_card_placed(self, card: Card) -> "AnswerDraft":
        """The draft with the card on the highest free led card that it beats.

        If none of those is free, it replaces the card on the highest one. The replaced card
        moves to a free led card if it beats one, and otherwise goes back to the hand.
        """
        if free := self._free_for(card):
            return self.pair(max(free), card)
        led = max(self.beaten_by(card))
        replaced = dict(self.pairs)[led]
        after = self.pair(led, card)
        if free := after._free_for(replaced):
            return after.pair(max(free), replaced)
        return after

    def _free_for(self, card: Card) -> Cards:
        """The led cards that this card is able to beat, and that have no card on them yet."""
        return without(self.beaten_by(card), self.move.beaten)

    def cheapest(self) -> "AnswerDraft":
        """A draft that holds the cheapest defence, in place of whatever was picked."""
        view = self.view
        return AnswerDraft(view, cheapest_defence(view.table, view.hand, view.trump).pairs)

    def take_back(self) -> "AnswerDraft":
        """Undo the first half of a pair, or if none is picked, the latest whole pair."""
        if self.target or self.loose:
            return AnswerDraft(self.view, self.settled)
        return AnswerDraft(self.view, self.settled[:-1])

    def clear(self) -> "AnswerDraft":
        return AnswerDraft(self.view)

    def back_out(self) -> "AnswerDraft":
        """Unpick the target and keep the pairs. If there is no target, clear the whole draft."""
        return AnswerDraft(self.view, self.pairs if self.target else ())


Draft = LeadDraft | AnswerDraft


def draft_for(view: View) -> Draft | None:
    """An empty draft, if it is this seat's turn."""
    if view.seat is None or view.seat != view.to_move:
        return None
    return LeadDraft(view) if view.phase == "lead" else AnswerDraft(view)


def draft_of(view: View, move: Move) -> Draft:
    """A draft in which the move is already built."""
    if isinstance(move, Lead):
        return LeadDraft(view, move.cards)
    return AnswerDraft(view, move.pairs)


def only_move(view: View) -> Move | None:
    """The only legal move of the seat whose turn it is, or None if there is a choice."""
    if view.phase == "lead":
        must_lead_last_card = len(view.hand) == 1 and not view.rules.passing
        return Lead(view.hand) if must_lead_last_card else None
    can_beat_any = bool(AnswerDraft(view).cheapest().pairs)
    return None if can_beat_any else Answer(pairs=())
