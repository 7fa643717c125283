"""Small pieces of the coach's sentences."""

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.text.cards import Namer, card_list

MOST_NAMED = 5


def capitalised(words: str) -> str:
    """The words with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return words[:1].upper() + words[1:]


def some_cards(cards: Cards, name: Namer) -> str:
    """The cards by name, cut short with an ellipsis if there are many."""
    named = card_list(cards[:MOST_NAMED], name)
    return f"{named}…" if len(cards) > MOST_NAMED else named
