"""Checking whether a move is allowed. This needs only the mover's own view."""

from mustamaija_tui.engine.cards import MAIJA, Card, Cards, Suit, beats, repeated, without
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View


def check_move(view: View, move: Move) -> None:
    """Raise `IllegalMove` unless the view's seat may make this move now."""
    if view.phase == "over":
        raise IllegalMove("game_over")
    phase_of_move = "lead" if isinstance(move, Lead) else "answer"
    if view.seat != view.to_move or view.phase != phase_of_move:
        raise IllegalMove("wrong_phase")
    if isinstance(move, Lead):
        _check_lead(view, move.cards)
    else:
        _check_answer(view, move)


def check_pair(led: Card, card: Card, trump: Suit | None) -> None:
    """Raise `IllegalMove` unless the card beats the led one."""
    if led == MAIJA:
        raise IllegalMove("maija_unbeatable", (led, card))
    if card == MAIJA:
        raise IllegalMove("maija_cannot_beat", (led, card))
    if not beats(card, led, trump):
        raise IllegalMove("cannot_beat", (led, card))


def _check_lead(view: View, cards: Cards) -> None:
    """Raise `IllegalMove` unless the cards are held, of one suit and not too many.

    Leading no cards is a pass, which the rules may forbid.
    """
    if not cards and not view.rules.passing:
        raise IllegalMove("pass_not_allowed")
    _check_held(view, cards)
    for card in cards:
        if card.suit != cards[0].suit:
            raise IllegalMove("mixed_suits", (cards[0], card))
    if len(cards) > view.largest_lead:
        raise IllegalMove("too_many_cards", cards[: view.largest_lead])


def _check_answer(view: View, answer: Answer) -> None:
    """Raise `IllegalMove` unless each pair beats a different led card with one from the hand."""
    if twice := repeated(answer.beaten):
        raise IllegalMove("card_repeated", (twice,))
    if missing := without(answer.beaten, view.table):
        raise IllegalMove("not_on_table", missing)
    _check_held(view, answer.cards)
    for led, card in answer.pairs:
        check_pair(led, card, view.trump)


def _check_held(view: View, cards: Cards) -> None:
    """Raise `IllegalMove` unless every card is in the hand and is named only once."""
    if twice := repeated(cards):
        raise IllegalMove("card_repeated", (twice,))
    if missing := without(cards, view.hand):
        raise IllegalMove("not_in_hand", missing)
