"""Cards and numbers in the forms that a sentence needs.

English has one form for all uses. Finnish says "kaataa ristikolmosen herttaviitosella", so each
use is a message of its own, which lists its forms in order with spaces between them.
"""

from mustamaija_tui.engine.cards import Card
from mustamaija_tui.text.language import pgettext

_LOWEST_RANK = 2


def rank_as_object(card: Card) -> str:
    """The word for the rank of a card that someone leads, beats, takes or draws."""
    forms = pgettext("rank as an object", "2 3 4 5 6 7 8 9 10 jack queen king ace")
    return _of_rank(forms, card)


def rank_as_beater(card: Card) -> str:
    """The word for the rank of a card that beats another, as in "with the king"."""
    forms = pgettext("rank that beats", "2 3 4 5 6 7 8 9 10 jack queen king ace")
    return _of_rank(forms, card)


def rank_sign_as_beater(card: Card) -> str:
    """The sign for the rank of a card that beats another, as in "with ♥K"."""
    forms = pgettext("rank that beats", "2 3 4 5 6 7 8 9 10 J Q K A")
    return _of_rank(forms, card)


def went_out_as(place: int) -> str:
    """A finishing place, as in "Fox is out, 3rd!"."""
    return pgettext("went out as", "1st 2nd 3rd 4th 5th 6th").split()[place - 1]


def in_game_number(number: int) -> str:
    """A game's number, for a sentence that begins "In game 3"."""
    forms = pgettext("in game number", "1 2 3 4 5 6 7 8 9 10").split()
    if number <= len(forms):
        return forms[number - 1]
    return pgettext("in game number", "{n}").format(n=number)


def count_in_sentence(count: int) -> str:
    """A count of cards or times. A language may spell out the small ones."""
    forms = pgettext("count in a sentence", "1 2 3 4 5 6 7 8 9 10").split()
    if 1 <= count <= len(forms):
        return forms[count - 1]
    return str(count)


def _of_rank(forms: str, card: Card) -> str:
    """Pick the card's rank from `forms`, which lists the ranks from two to ace."""
    return forms.split()[card.rank - _LOWEST_RANK]
