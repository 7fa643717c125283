"""The cheapest way to beat a challenge."""

from collections.abc import Iterable

from mustamaija_tui.engine.cards import Card, Suit, beats
from mustamaija_tui.engine.moves import Answer


def cheapest_defence(table: Iterable[Card], hand: Iterable[Card], trump: Suit | None) -> Answer:
    """Beat as many led cards as can be beaten, with the fewest trumps and the lowest cards.

    The suit's own cards go first, on the lowest led cards, so that trumps land on what nothing
    else could have beaten.
    """
    led_cards = sorted(table)
    spare = sorted(hand)
    pairs: dict[Card, Card] = {}
    for in_suit in (True, False):
        for led in led_cards:
            if led in pairs:
                continue
            for card in spare:
                if (card.suit == led.suit) == in_suit and beats(card, led, trump):
                    pairs[led] = card
                    spare.remove(card)
                    break
    return Answer(tuple(sorted(pairs.items())))
