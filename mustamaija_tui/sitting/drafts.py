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
    def aiming(self) -> bool:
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
    """An answer being built. `target` is the led card that was picked to be beaten next."""

    view: View
    pairs: Pairs = ()
    target: Card | None = None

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
        led = self.target or self._easiest
        return frozenset(card for card in self.view.hand if not beats(card, led, self.view.trump))

    @property
    def aiming(self) -> bool:
        """Whether a led card has been picked, and waits for the card that beats it."""
        return self.target is not None

    @property
    def can_beat_any(self) -> bool:
        return any(beats(card, self._easiest, self.view.trump) for card in self.view.hand)

    def playable(self, card: Card) -> bool:
        """Whether the card beats the target. With no target: whether it beats any led card."""
        return beats(card, self.target or self._easiest, self.view.trump)

    @property
    def _easiest(self) -> Card:
        """The led card that is easiest to beat.

        Led cards are of one suit, so a card that beats any of them beats the lowest.
        Maija cannot be beaten, so she counts as the highest.
        """
        return min(self.view.table, key=lambda led: (led == MAIJA, led))

    def aim(self, led: Card) -> "AnswerDraft":
        """Pick a led card to be beaten, or let go of it if it was picked."""
        if led == MAIJA:
            raise IllegalMove("maija_unbeatable", (led,))
        return replace(self, target=None if led == self.target else led)

    def pick(self, card: Card) -> "AnswerDraft":
        """Put the card on the target, or on the obvious led card. A placed card comes back.

        A card with nowhere else to go pushes another on to a led card that is still unbeaten.
        """
        already_there = (self.target, card) in self.pairs if self.target else card in self.cards
        if already_there:
            return AnswerDraft(self.view, tuple(pair for pair in self.pairs if card not in pair))
        after = self.pair(self.target or self.obvious_target(card), card)
        if self.target:
            return after
        for pushed in without(self.cards, after.cards):
            if after.playable(pushed) and after.obvious_target(pushed) in after.taken:
                return after.pick(pushed)
        return after

    def pair(self, led: Card, card: Card) -> "AnswerDraft":
        check_pair(led, card, self.view.trump)
        others = (pair for pair in self.pairs if led not in pair and card not in pair)
        return AnswerDraft(self.view, (*others, (led, card)))

    def obvious_target(self, card: Card) -> Card:
        """The highest led card that it beats, uncovered if possible; failing that, the easiest."""
        beaten = [led for led in self.view.table if beats(card, led, self.view.trump)]
        if not beaten:
            return self._easiest
        uncovered = self.taken
        return max(beaten, key=lambda led: (led in uncovered, led))

    def cheapest(self) -> "AnswerDraft":
        view = self.view
        return AnswerDraft(view, cheapest_defence(view.table, view.hand, view.trump).pairs)

    def take_back(self) -> "AnswerDraft":
        """Let go of the target, or with none picked, of the latest pair."""
        return AnswerDraft(self.view, self.pairs if self.target else self.pairs[:-1])

    def clear(self) -> "AnswerDraft":
        return AnswerDraft(self.view)

    def back_out(self) -> "AnswerDraft":
        """Let go of the target, or with none picked, of every pair."""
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
