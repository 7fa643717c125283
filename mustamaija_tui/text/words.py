"""Recognising the words that people type. Every language's words work, with or without accents.

In the translation catalogues these words have the context "typed". A translation may list several
alternatives, with spaces between them.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from mustamaija_tui.engine import notation
from mustamaija_tui.engine.cards import Suit
from mustamaija_tui.engine.errors import BadNotation
from mustamaija_tui.text.language import LANGUAGES, NP_, current_language, translated

T = TypeVar("T")

SUIT_WORDS = {
    Suit.CLUBS: NP_("typed", "clubs"),
    Suit.DIAMONDS: NP_("typed", "diamonds"),
    Suit.HEARTS: NP_("typed", "hearts"),
    Suit.SPADES: NP_("typed", "spades"),
}
_NOTATION_WORDS = (
    *SUIT_WORDS.values(),
    NP_("typed", "jack"),
    NP_("typed", "queen"),
    NP_("typed", "king"),
    NP_("typed", "ace"),
    NP_("typed", "lead"),
    NP_("typed", "pass"),
    NP_("typed", "beat"),
    NP_("typed", "take"),
)


def is_among(typed: str, words: str) -> bool:
    """Whether `typed` is one of the space-separated English `words`, or a translation of one."""
    return bare(typed) in _spellings(words)


def usual_word(words: str) -> str:
    """The first of the space-separated `words` in the current language. Help shows this one."""
    return translated("typed", words, current_language()).split()[0]


def in_english(text: str) -> str:
    """The text, with its words for cards and moves changed to those that the engine reads."""

    def english(word: re.Match[str]) -> str:
        for known in _NOTATION_WORDS:
            if is_among(word[0], known):
                return known
        return word[0]

    run_of_letters = r"[^\W\d]+"
    return re.sub(run_of_letters, english, unicodedata.normalize("NFC", text))


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def bare(text: str) -> str:
    """The text in a form for comparing: lower case, no accents, no outer spaces, "." or "!"."""
    return unaccented(text).strip().strip(".!").casefold()


@cache
def _spellings(words: str) -> frozenset[str]:
    """Every way to type the space-separated `words` in any language, normalised by `bare`."""
    lists = (translated("typed", words, language) for language in LANGUAGES)
    return frozenset(map(bare, " ".join(lists).split()))


def _in_any_language(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Make one of the engine's parsers read the words of every language."""

    def read(text: str) -> T:
        try:
            return parse(text)
        except BadNotation as error:
            try:
                return parse(in_english(text))
            except BadNotation:
                raise error from None  # The first error quotes what was really typed.

    return read


parse_suit = _in_any_language(notation.parse_suit)
parse_card = _in_any_language(notation.parse_card)
parse_cards = _in_any_language(notation.parse_cards)
parse_move = _in_any_language(notation.parse_move)
