"""Counting cards: what a player's view tells about where each card is, for the C library.

A "mask" is a set of cards as an integer, with one bit for each card.
"""

from ctypes import c_uint8, c_uint64
from dataclasses import replace
from random import Random

from mustamaija_tui.bots import library as c
from mustamaija_tui.bots.masks import WHOLE_DECK, cards_of, mask_of, play_of
from mustamaija_tui.engine.cards import MAIJA, SUIT_SIZE, SUITS, Card, Cards, Suit, joined, without
from mustamaija_tui.engine.rules import SEAT_COUNTS, Rules
from mustamaija_tui.engine.view import View, with_item

HIDDEN_TRUMP = -1  # Tells the library that trump has not been shown yet.


def knowledge_of(view: View, with_history: bool = False) -> c.Knowledge:
    """What the player to move knows, in the C library's form.

    `with_history` adds the moves so far, from which the library guesses how the opponents play.
    """
    if view.seat is None or view.seat != view.to_move:
        raise ValueError("a bot needs the view of the player to move")
    table = mask_of(view.table)
    turned = mask_of([view.turned] if view.turned else [])
    # Everyone knows where the `shown` cards are. This player cannot place the `hidden` ones.
    shown = sum(map(mask_of, view.known)) | table | turned
    hidden = WHOLE_DECK & ~shown & ~mask_of(view.hand) & ~mask_of(view.discarded)
    known = with_item(view.known, view.seat, view.hand)  # The player knows all their own cards.
    first_leader = view.history[0].seat if view.history else view.seat
    if not _is_possible(view, known, first_leader, hidden):
        raise ValueError("impossible position")
    seen = c.Position(
        hands=tuple(map(mask_of, known)),
        shown=shown,
        table=table,
        seats=len(known),
        to_move=view.seat,
        trump=SUITS.index(view.trump) if view.trump else HIDDEN_TRUMP,
        rules=rules_of(view.rules),
    )
    moves = [c.Move(*play_of(turn.move)) for turn in view.history] if with_history else []
    return c.Knowledge(
        seen=seen,
        hidden=hidden,
        turned=turned,
        draw_turned=view.rules.draw_turned,
        stock_size=view.stock_size,
        sizes=view.hand_sizes,
        history=(c.Move * len(moves))(*moves),
        moves=len(moves),
        first_leader=first_leader,
    )


def _is_possible(view: View, known: tuple[Cards, ...], first_leader: int, hidden: int) -> bool:
    """Whether a real game could reach this position. Others could crash the C library.

    `known` has the cards that are known to be in each hand. `hidden` is the mask of the cards whose
    place is unknown.
    """
    seats = range(len(known))
    unknown_counts = [size - len(cards) for size, cards in zip(view.hand_sizes, known, strict=True)]
    placed = [card for cards in (*known, view.table) for card in cards]
    if view.turned:
        placed.append(view.turned)
    seats_are_valid = len(known) in SEAT_COUNTS and view.seat in seats and first_leader in seats
    players_with_cards = sum(size != 0 for size in view.hand_sizes)
    game_goes_on = len(view.hand) > 0 and players_with_cards >= 2
    no_card_is_in_two_places = len(placed) == len(set(placed))
    no_count_is_negative = min(view.stock_size, *unknown_counts) >= 0
    hidden_cards_suffice = view.stock_size + sum(unknown_counts) <= hidden.bit_count()
    return (
        seats_are_valid
        and game_goes_on
        and view.trump != Suit.SPADES
        and no_card_is_in_two_places
        and no_count_is_negative
        and hidden_cards_suffice
    )


def rules_of(rules: Rules) -> c.Rules:
    """The house rules in the library's form."""
    return c.Rules(
        hand_size=rules.hand_size,
        passing=rules.passing,
        lead_limit=rules.lead_limit != "none",
        most_led=rules.most_led or SUIT_SIZE,
    )


def deal_world(knowledge: c.Knowledge, seed: int = 0) -> c.Position:
    """Deal the hidden cards at random, giving one position that fits what the player knows."""
    stock = (c_uint8 * c.DECK_SIZE)()
    world: c.Position = c.library().deal_world(knowledge, stock, c_uint64(seed))
    world.stock = stock  # Keep a Python reference, or the array would be freed.
    return world


def is_open_ending(view: View) -> bool:
    """Whether two players are left with nothing to draw, so that both can count every card."""
    playing = len(view.hand_sizes) - len(view.out)
    return playing == 2 and not view.left_to_draw and view.trump is not None


def as_remembered(view: View, memory: float, rng: Random) -> View:
    """The view of a forgetful player, who recalls each seen card with the chance `memory`.

    Maija is never forgotten. The discard pile must keep its size, so forgotten discards are
    replaced by random cards whose place the player does not know.
    """

    def recalled(card: Card) -> bool:
        return card == MAIJA or rng.random() < memory

    view = replace(view, known=tuple(tuple(filter(recalled, cards)) for cards in view.known))
    recalled_discards = tuple(filter(recalled, view.discarded))
    hidden = knowledge_of(replace(view, discarded=recalled_discards)).hidden
    unplaced = without(cards_of(hidden), [MAIJA])
    shuffled = sorted(unplaced, key=lambda _card: rng.random())
    forgotten_count = len(view.discarded) - len(recalled_discards)
    return replace(view, discarded=joined(recalled_discards, shuffled[:forgotten_count]))
