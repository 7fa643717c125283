"""What the engine refuses. Errors carry codes and cards; the text layer words them."""

from typing import Literal

from mustamaija_tui.engine.cards import Cards

MoveFault = Literal[
    "wrong_phase",
    "game_over",
    "not_in_hand",
    "not_on_table",
    "card_repeated",
    "mixed_suits",
    "too_many_cards",
    "pass_not_allowed",
    "maija_cannot_beat",
    "maija_unbeatable",
    "cannot_beat",
]
StartFault = Literal[
    "seat_count", "leader", "empty_hand", "card_repeated", "no_maija", "spade_trump", "turned_suit"
]
NotationFault = Literal["not_a_move", "not_a_card", "not_a_pair", "not_a_suit", "ambiguous_suit"]


class IllegalMove(ValueError):
    """A move that the rules do not allow.

    `cards` are those at fault: for `cannot_beat`, the led card and then its would-be beater.
    """

    def __init__(self, code: MoveFault, cards: Cards = ()) -> None:
        super().__init__(code, cards)
        self.code = code
        self.cards = cards


class BadStart(ValueError):
    """A position from which no game can begin. `cards` are those at fault."""

    def __init__(self, code: StartFault, cards: Cards = ()) -> None:
        super().__init__(code, cards)
        self.code = code
        self.cards = cards


class BadNotation(ValueError):
    """Text that cannot be read as a card, a suit or a move."""

    def __init__(self, code: NotationFault, text: str) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text
