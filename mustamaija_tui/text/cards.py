"""Cards and moves as a player reads them: in signs (`♣4`), or in words for screen readers."""

from collections.abc import Callable, Iterable

from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Card, Suit
from mustamaija_tui.engine.moves import Lead, Move, Pairs
from mustamaija_tui.text.inflection import rank_as_beater, rank_as_object, rank_sign_as_beater
from mustamaija_tui.text.language import N_, _, pgettext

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
        return _with_suit(rank_name(card.rank), card)
    return _("{rank} of {suit}", rank=card.rank, suit=suit_name(card.suit))


def card_list(cards: Iterable[Card], name: Namer = card_sign) -> str:
    separator = " " if name is card_sign else ", "
    return separator.join(map(name, cards))


def object_list(cards: Iterable[Card], name: Namer = card_sign) -> str:
    """The cards as the object of a sentence, such as "Fox leads ..."."""
    if name is card_sign:
        return card_list(cards)
    return card_list(cards, _object_words)


def pair_list(pairs: Pairs, name: Namer = card_sign) -> str:
    """The pairs as they follow the command "beat": "♣3 with ♥5"."""
    return ", ".join(_pair(name(led), beater, name) for led, beater in pairs)


def told_pair_list(pairs: Pairs, name: Namer = card_sign) -> str:
    """The pairs of a beaten card and its beater, as they follow the words "Fox beats".

    In English this is the same as `pair_list`. In Finnish the beaten card is inflected here.
    """
    beaten_name = _beaten_sign if name is card_sign else _object_words
    return ", ".join(_pair(beaten_name(led), beater, name) for led, beater in pairs)


def move_text(move: Move, name: Namer = card_sign) -> str:
    """A move as advice would put it: "lead ♣4 ♣9"."""
    if isinstance(move, Lead):
        return _("lead {cards}", cards=card_list(move.cards, name)) if move.cards else _("pass")
    return _("beat {pairs}", pairs=pair_list(move.pairs, name)) if move.pairs else _("take all")


def _pair(led: str, beater: Card, name: Namer) -> str:
    """Words such as "♣3 with ♥5". `led` is the beaten card, already put into words."""
    if name is card_sign:
        beater_name = SUIT_SIGNS[beater.suit] + rank_sign_as_beater(beater)
    else:
        beater_name = _with_suit(rank_as_beater(beater), beater)
    return _("{led} with {card}", led=led, card=beater_name)


def _beaten_sign(card: Card) -> str:
    """A beaten card's sign, with any case ending that the language adds."""
    return pgettext("beaten card", "{sign}").format(sign=card_sign(card))


def _object_words(card: Card) -> str:
    """The card in words, inflected as the object of a sentence."""
    if card == MAIJA:
        return pgettext("as an object", "Maija (queen of spades)")
    return _with_suit(rank_as_object(card), card)


def _with_suit(rank_word: str, card: Card) -> str:
    """Words such as "king of clubs", from a word for the rank and the card's suit."""
    return _("{court} of {suit}", court=rank_word, suit=suit_name(card.suit))
