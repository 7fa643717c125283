"""Cards on the page: whole ones, small ones within a sentence, and names for a screen reader."""

import re
from functools import cache
from typing import NamedTuple

from markupsafe import Markup, escape

from mustamaija_tui.engine.cards import DECK, MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.text.cards import card_sign, card_words
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.web.templating import macro

_BY_SIGN = {card_sign(card): card for card in DECK}
_ANY_SIGN = re.compile("|".join(_BY_SIGN))


class DrawnCard(NamedTuple):
    """A card, ready to put in a button or a picture."""

    notation: str
    classes: str
    name: str  # For a screen reader.
    face: Markup


def drawn(card: Card, trump: Suit | None = None) -> DrawnCard:
    """The card as the page draws it, marked as a trump if its suit is `trump`."""
    return _drawn(card, card.suit == trump, current_language())


def with_cards(sentence: str) -> Markup:
    """The sentence as HTML, with each card sign such as "♥7" drawn as a small card.

    A screen reader reads those cards in words.
    """
    language = current_language()

    def small_card(match: re.Match[str]) -> str:
        return _chip(_BY_SIGN[match.group()], language)

    return Markup(_ANY_SIGN.sub(small_card, escape(sentence)))


def spoken(sentence: str) -> str:
    """The sentence for a screen reader, with each card sign replaced by the card's name."""
    return _ANY_SIGN.sub(lambda match: card_words(_BY_SIGN[match.group()]), sentence)


@cache
def _drawn(card: Card, is_trump: bool, _language: str) -> DrawnCard:
    """Draw a whole card. `_language` is unused here, but keeps each language's cache apart."""
    classes = f"card {_colour(card)}"
    name = card_words(card)
    if is_trump:
        classes += " trump"
        name = _("{card}, trump", card=name)
    face = macro("face")(card, RANK_SIGNS[card.rank], card == MAIJA, is_trump)
    return DrawnCard(str(card), classes, name, face)


@cache
def _chip(card: Card, _language: str) -> str:
    """The HTML of a small card in a sentence. `_language` is only part of the cache's key."""
    return str(macro("chip")(card, RANK_SIGNS[card.rank], _colour(card), card_words(card)))


def _colour(card: Card) -> str:
    """The CSS class that colours the card: its suit, or a class of its own for Maija."""
    return "maija" if card == MAIJA else str(card.suit)
