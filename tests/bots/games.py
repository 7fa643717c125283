"""Positions and plain, slow references for testing the bots."""

import shlex
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations
from random import Random

from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.cards import DECK, MAIJA, SUITS, beats, without
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.engine.play import play
from tests.positions import random_game, random_move, random_rules


def python_command(*arguments):
    return shlex.join([sys.executable, "-S", *map(str, arguments)])


def movers_view(game):
    return game.view(game.state.to_move)


def random_position(seed):
    game = random_game(seed)
    return game.after(Random(seed).randrange(len(game.steps)))


def late_position(seed):
    """A game for two with a few cards left to draw."""
    game = Game.dealt(seed, 2, random_rules(Random(seed)))
    while movers_view(game).left_to_draw > 6:
        game = game.play(level("casual")(movers_view(game), Random(seed)))
    return game


def random_ending(seed, cards):
    """Two small hands under random house rules, sometimes with a challenge on the table."""
    rng = Random(seed)
    deck = [MAIJA, *rng.sample([c for c in DECK if c.rank > 10 and c != MAIJA], cards - 1)]
    rng.shuffle(deck)
    cut = rng.randint(cards // 2 - 1, cards // 2 + 1)
    start = Start((tuple(deck[:cut]), tuple(deck[cut:])), (), None, rng.choice(SUITS[:3]), 0)
    game = Game(replace(random_rules(rng), trump_shown="deal"), start)
    later = game.play(random_move(movers_view(game), rng))
    return game if later.over or seed % 2 else later


def played_out(game, bot, most_moves=2000):
    rng = Random(0)
    while not game.over and len(game.steps) < most_moves:
        game = game.play(bot(movers_view(game), rng))
    return game


def reshuffled(game, rng):
    """The same moves, with the cards that the player to move has never seen in other places."""
    view = movers_view(game)
    state = game.state
    others = (card for hand in state.hands for card in without(hand, view.hand))
    unseen = [*without(others, sum(view.known, ())), *state.stock]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in game.start.hands)
    stock = tuple(swap.get(card, card) for card in game.start.stock)
    return Game(game.rules, replace(game.start, hands=hands, stock=stock)).play_all(game.moves)


def every_move(view):
    """All but the pass."""
    if view.phase == "lead":
        for size in range(1, view.largest_lead + 1):
            for cards in combinations(view.hand, size):
                if len({card.suit for card in cards}) == 1:
                    yield Lead(cards)
        return
    for size in range(len(view.table) + 1):
        for beaten in combinations(view.table, size):
            for cards in permutations(view.hand, size):
                pairs = tuple(zip(beaten, cards, strict=True))
                if all(beats(card, led, view.trump) for led, card in pairs):
                    yield Answer(pairs)


@cache
def moves_to_win(state, hero):
    """By brute force through the engine, against a rival who may pass. Infinite if not forced."""
    if state.phase == "over":
        return float("inf") if state.loser == hero else 0
    moves = list(every_move(state.view(state.to_move)))
    if state.rules.passing and state.phase == "lead" and state.to_move != hero:
        moves.append(Lead())
    lengths = [moves_to_win(_bare(play(state, move)[0]), hero) for move in moves]
    return 1 + min(lengths) if state.to_move == hero else max(lengths)


def wins(game, hero):
    return moves_to_win(game.state, hero) < float("inf")


def _bare(state):
    return replace(state, known=((), ()), discarded=(), table=tuple(sorted(state.table)))
