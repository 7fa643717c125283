"""Reading cards and moves as people type them: `QS`, `♠Q`, `queen of spades`, `pata 12`."""

import re
import unicodedata
from collections.abc import Iterator

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Cards, Suit
from mustamaija_tui.engine.errors import BadNotation
from mustamaija_tui.engine.moves import Answer, Lead, Move

_SUIT_WORDS = {
    Suit.CLUBS: "c ♣ ♧ club clubs risti",
    Suit.DIAMONDS: "d ♦ ♢ diamond diamonds ruutu",
    Suit.HEARTS: "h ♥ ♡ heart hearts hertta",
    Suit.SPADES: "s p ♠ ♤ spade spades pata",
}
_RANK_WORDS = {
    2: "2 two kakkonen",
    3: "3 three kolmonen",
    4: "4 four nelonen",
    5: "5 five viitonen vitonen",
    6: "6 six kuutonen kutonen",
    7: "7 seven seiska",
    8: "8 eight kasi",
    9: "9 nine ysi",
    10: "10 t ten kymppi",
    11: "11 j jack jätkä jatka sotilas",
    12: "12 q queen rouva kuningatar",
    13: "13 k king kuningas",
    14: "14 1 a ace ässä assa",
}
_VERB_WORDS = {
    "lead": "lead lyö lyo",
    "pass": "pass passaa passi ohita",
    "beat": "beat kaada",
    "take": "take nosta",
}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_RANKS = {word: rank for rank, words in _RANK_WORDS.items() for word in words.split()}
_VERBS = {word: verb for verb, words in _VERB_WORDS.items() for word in words.split()}
_WRITTEN = {str(card): card for card in DECK}
# The longest come first, so that "spades" is not read as "s" and something more.
_WORDS = sorted((word for word in (*_SUITS, *_RANKS) if word.isalpha()), key=len, reverse=True)
# A token is a number, a known word, or any other character that is not a separator.
_TOKEN = "|".join([r"\d+", "(?:musta ?)?maija", "of", *_WORDS, r"[^\s,;-]"])
_END_OF_LETTERS = r"(?![^\W\d])"
_WITHIN_A_PAIR = r"[:←]|<-|\bwith\b"
_EVERYTHING = ("", "all", "kaikki")
_AMBIGUOUS_SUIT = "r"  # ruutu or risti


def parse_suit(text: str) -> Suit:
    word = _normalized(text)
    if word not in _SUITS:
        raise BadNotation("ambiguous_suit" if word == _AMBIGUOUS_SUIT else "not_a_suit", text)
    return _SUITS[word]


def parse_card(text: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise BadNotation("not_a_card", text)
    return cards[0]


def parse_cards(text: str) -> Cards:
    """Read any number of cards, such as "4C 9C" or "queen of spades". Raises `BadNotation`."""
    if text in _WRITTEN:  # A fast path for one card, spelled as the program writes it.
        return (_WRITTEN[text],)
    return tuple(_cards(_normalized(text), source=text))


def parse_move(text: str) -> Move:
    """Read a move such as "lead 4C 9C", "beat 4C:9C", "take" or "pass". Raises `BadNotation`."""
    verb, rest = _verb_and_rest(text)
    if verb == "pass" and not rest:
        return Lead()
    if verb == "take" and rest in _EVERYTHING:
        return Answer()
    if verb == "beat" and rest:
        return _answer(rest, source=text)
    if verb == "lead":
        cards = tuple(_cards(rest, source=text))
        if cards:
            return Lead(cards)
    raise BadNotation("not_a_move", text)


def after_verb(text: str) -> str | None:
    """The text after its first word, in lower case. None if that word is not a verb like "lead"."""
    verb, rest = _verb_and_rest(text)
    return rest if verb else None


def _verb_and_rest(text: str) -> tuple[str | None, str]:
    """The verb that the first word stands for, if any, and the text after that word."""
    word, rest = re.split(_END_OF_LETTERS, _normalized(text), maxsplit=1)
    return _VERBS.get(word), rest.strip(" ,:;.")


def _answer(pairs: str, source: str) -> Answer:
    """Read pairs such as "4C:9C 6D:8D". An error quotes the `source`, as it was typed."""
    groups = [tuple(_cards(group, source)) for group in re.split(_WITHIN_A_PAIR, pairs)]
    # Splitting "4C:9C 6D:8D" at the colons gives [4C], [9C, 6D] and [8D]. So the first and the
    # last group must have one card, and every other group two.
    inner_sizes = [2] * (len(groups) - 2)
    if [len(group) for group in groups] != [1, *inner_sizes, 1]:
        raise BadNotation("not_a_pair", source)
    cards = [card for group in groups for card in group]
    led_cards = cards[::2]
    beaters = cards[1::2]
    return Answer(tuple(zip(led_cards, beaters, strict=True)))


def _cards(text: str, source: str) -> Iterator[Card]:
    """Read cards, each with its rank and suit in either order. An error quotes the `source`."""
    tokens = (token for token in re.findall(_TOKEN, text) if token != "of")
    for first in tokens:
        if first.endswith("maija"):
            yield MAIJA
            continue
        second = next(tokens, "")
        rank, suit = (first, second) if first in _RANKS else (second, first)
        # "hertta 1" is the ace in Finnish. "1H" is refused, because it may be a typo for "10H".
        may_be_typo = rank == "1" and len(suit) == 1 and suit.isalpha()
        if may_be_typo or rank not in _RANKS or suit not in _SUITS:
            ambiguous = rank in _RANKS and suit == _AMBIGUOUS_SUIT
            raise BadNotation("ambiguous_suit" if ambiguous else "not_a_card", source)
        yield Card.of(_RANKS[rank], _SUITS[suit])


def _normalized(text: str) -> str:
    """The text in lower case with single spaces, and without the invisible marks of pasted text."""
    plain = re.sub("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFKC", plain).casefold().split())
