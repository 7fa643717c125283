"""The words that plain mode knows. Both languages always work, with or without dots on ä and ö.

A line that is one of these words is never read as card letters, so `back` is not b, a, c and k.
No word is shorter than four letters, which leaves quick picks such as `ace` to the cards.
"""

from mustamaija_tui.engine.cards import Suit
from mustamaija_tui.plain.console import unaccented

_COMMANDS = {
    "help": "help ? apua ohje ohjeet",
    "rules": "rules saannot",
    "hand": "hand kasi kortit",
    "table": "table poyta",
    "last": "last repeat toista",
    "score": "score tilanne pisteet",
    "hint": "hint vihje",
    "cheapest": "cheapest halvin",
    "back": "back takaisin",
    "clear": "clear tyhjenna",
    "undo": "undo kumoa peru",
    "redo": "redo palauta",
    "quit": "quit exit lopeta poistu",
}
_SUITS = {
    Suit.CLUBS: "clubs risti ristit",
    Suit.DIAMONDS: "diamonds ruutu ruudut",
    Suit.HEARTS: "hearts hertta hertat",
    Suit.SPADES: "spades pata padat",
}
# These answer questions only, when no card can be picked.
_REPLIES = {True: "yes y again kylla k joo uudelleen", False: "no n ei e"}


def command_in(line: str) -> str | None:
    return next((name for name, words in _COMMANDS.items() if _is_among(line, words)), None)


def suit_in(line: str) -> Suit | None:
    return next((suit for suit, words in _SUITS.items() if _is_among(line, words)), None)


def reply_in(line: str) -> bool | None:
    return next((reply for reply, words in _REPLIES.items() if _is_among(line, words)), None)


def _is_among(line: str, words: str) -> bool:
    return unaccented(line).strip().strip(".!").casefold() in words.split()
