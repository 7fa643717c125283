"""How a front end deals with its player, as far as that changes the words and the buttons."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mustamaija_tui.text.cards import Namer, card_sign, card_words


class Manner(NamedTuple):
    """The screen has "keys", the page has "touch", and plain mode has "words"."""

    medium: Literal["keys", "touch", "words"]
    key: Callable[[str], str] | None = None  # Gives a command's key, as a keyboard shows it.

    @property
    def name_card(self) -> Namer:
        """The function that writes a card: in words for plain mode, and otherwise as a sign."""
        return card_words if self.medium == "words" else card_sign
