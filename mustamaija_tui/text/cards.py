"""Cards and moves as a player reads them: in signs (`♣4`), or in words for screen readers."""

from collections.abc import Callable, Iterable

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.engine.moves import Lead, Move, Pairs
from mustamaija_tui.text.language import N_, _

Namer = Callable[[Card], str]  # `card_sign` or `card_words`.

SUIT_SIGNS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_SUIT_NAMES = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}
_COURT_NAMES = {11: N_("jack"), 12: N_("queen"), 13: N_("king"), 14: N_("ace")}


def suit_name(suit: Suit) -> str:
    return _(_SUIT_NAMES[suit])


def rank_name(rank: int) -> str:
    return _(_COURT_NAMES[rank]) if rank in _COURT_NAMES else str(rank)


def card_sign(card: Card) -> str:
    return SUIT_SIGNS[card.suit] + RANK_SIGNS[card.rank]


def card_words(card: Card) -> str:
    if card == MAIJA:
        return _("Maija (queen of spades)")
    if card.rank in _COURT_NAMES:
        return _("{court} of {suit}", court=rank_name(card.rank), suit=suit_name(card.suit))
    return _("{rank} of {suit}", rank=card.rank, suit=suit_name(card.suit))


def card_list(cards: Iterable[Card], name: Namer = card_sign) -> str:
    separator = " " if name is card_sign else ", "
    return separator.join(map(name, cards))


def pair_list(pairs: Pairs, name: Namer = card_sign) -> str:
    return ", ".join(_("{led} with {card}", led=name(led), card=name(card)) for led, card in pairs)


def move_text(move: Move, name: Namer = card_sign) -> str:
    """A move as advice would put it: "lead ♣4 ♣9"."""
    if isinstance(move, Lead):
        return _("lead {cards}", cards=card_list(move.cards, name)) if move.cards else _("pass")
    return _("beat {pairs}", pairs=pair_list(move.pairs, name)) if move.pairs else _("take all")
