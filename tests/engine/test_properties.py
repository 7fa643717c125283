"""What holds in every game, checked over seeded random games with random house rules."""

from copy import deepcopy
from dataclasses import fields, is_dataclass
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Suit, beats
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.events import seen_by
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.play import play
from mustamaija_tui.engine.view import follow, rebuild
from tests.positions import random_game, secret_cards

games = st.integers(0, 10**9).map(random_game)


def viewers(game):
    return [None, *range(len(game.start.hands))]


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


@given(games)
def test_all_52_cards_are_always_somewhere(game):
    for step in game.steps:
        state = step.state
        loose = [*state.stock, *state.table, *state.discarded, *filter(None, [state.turned])]
        assert sorted([*loose, *(card for hand in state.hands for card in hand)]) == list(DECK)


@given(games)
def test_playing_leaves_the_old_state_as_it_was(game):
    state = game.after(0).state
    for move in game.moves[:20]:
        before = deepcopy(state)
        after, _events = play(state, move)
        assert state == before != after
        state = after


@given(games, st.data())
def test_events_alone_rebuild_a_seats_view(game, data):
    seat = data.draw(st.sampled_from(viewers(game)))
    view = rebuild(game.after(0).events(seat), seat)
    for moves, step in enumerate(game.steps):
        assert view == game.after(moves).view(seat)
        for event in seen_by(step.events, seat):
            view = follow(view, event)
    assert view == game.view(seat)


@given(games, st.data())
def test_no_view_or_event_shows_a_hidden_card(game, data):
    for moves in (0, data.draw(st.integers(1, len(game.steps)))):
        so_far = game.after(moves)
        for seat in viewers(game):
            shown = cards_in(so_far.view(seat)) | cards_in(so_far.events(seat))
            assert not shown & secret_cards(so_far, seat)


@given(games)
def test_the_loser_has_maija_and_everyone_else_went_out(game):
    state = game.state
    assert MAIJA in state.hands[state.loser] + state.table
    assert sorted([*state.out, state.loser]) == list(range(len(state.hands)))
    assert not any(state.hands[seat] for seat in state.out)


@given(games)
def test_moves_survive_their_notation(game):
    assert tuple(parse_move(str(move)) for move in game.moves) == game.moves


@given(st.data())
def test_the_cheapest_defence_beats_most_with_fewest_trumps(data):
    suit = data.draw(st.sampled_from(Suit))
    led_suit = [card for card in DECK if card.suit == suit]
    table = data.draw(st.lists(st.sampled_from(led_suit), min_size=1, max_size=3, unique=True))
    others = [card for card in DECK if card.suit in (suit, Suit.CLUBS) and card not in table]
    hand = data.draw(st.lists(st.sampled_from(others), min_size=3, max_size=5, unique=True))

    def worth(pairs):
        cards = [card for led, card in pairs if beats(card, led, Suit.CLUBS)]
        return len(cards), -sum(card.suit == Suit.CLUBS for card in cards)

    best = max(worth(zip(table, cards, strict=True)) for cards in permutations(hand, len(table)))
    pairs = cheapest_defence(table, hand, Suit.CLUBS).pairs
    assert worth(pairs) == best
    assert len({card for _, card in pairs}) == len(pairs) == best[0]
