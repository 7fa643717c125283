"""Small pieces of the coach's sentences."""

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.text.cards import Namer, card_list, object_list
from mustamaija_tui.text.language import _

MOST_NAMED = 5


def capitalised(words: str) -> str:
    """The words with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return words[:1].upper() + words[1:]


def some_cards(cards: Cards, name: Namer) -> str:
    """The cards by name, cut short with an ellipsis if there are many."""
    named = card_list(cards[:MOST_NAMED], name)
    return f"{named}…" if len(cards) > MOST_NAMED else named


def some_objects(cards: Cards, name: Namer) -> str:
    """The same as `some_cards`, for cards that are the object of a sentence."""
    named = object_list(cards[:MOST_NAMED], name)
    return f"{named}…" if len(cards) > MOST_NAMED else named


def move_name(move: Move, name: Namer) -> str:
    """A move as a sentence refers to it: "leading ♣4 ♣9"."""
    if isinstance(move, Lead):
        cards = _with_both_ends(tuple(sorted(move.cards)), name)
        return _("leading {cards}", cards=cards) if move.cards else _("passing")
    if not move.pairs:
        return _("taking all")
    # The two lists are in the same order, so that each card is read with the one that beats it.
    led, beaters = zip(*sorted(move.pairs), strict=True)
    return _(
        "beating {led} with {cards}", led=some_cards(led, name), cards=some_cards(beaters, name)
    )


def _with_both_ends(cards: Cards, name: Namer) -> str:
    """The cards of a lead by name, with an ellipsis in the middle if there are many.

    The last card is always named, because two long leads often differ only at their ends.
    """
    if len(cards) <= MOST_NAMED + 1:
        return card_list(cards, name)
    return f"{card_list(cards[: MOST_NAMED - 1], name)} … {name(cards[-1])}"
