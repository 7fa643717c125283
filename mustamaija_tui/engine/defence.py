"""The cheapest way to beat a challenge."""

from collections.abc import Iterable

from mustamaija_tui.engine.cards import Card, Suit, beats
from mustamaija_tui.engine.moves import Answer


def cheapest_defence(table: Iterable[Card], hand: Iterable[Card], trump: Suit | None) -> Answer:
    """Beat as many led cards as can be beaten, with the fewest trumps and the lowest cards.

    The first round beats what it can with cards of the led suit. The second round uses trumps on
    the led cards that are left.
    """
    led_cards = sorted(table)
    spare = sorted(hand)
    pairs: dict[Card, Card] = {}
    for following_suit in (True, False):
        for led in led_cards:
            if led in pairs:
                continue
            for card in spare:
                if (card.suit == led.suit) == following_suit and beats(card, led, trump):
                    pairs[led] = card
                    spare.remove(card)
                    break
    return Answer(tuple(sorted(pairs.items())))
