"""Fit the factors for reading a hand: `python -m mustamaija_tui.training.reading`.

They are those under which the hidden hands are likeliest, late in games of the middle levels.
"""

import json
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from mustamaija_tui.bots.knowledge import is_open_ending, knowledge_of
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.masks import cards_of, mask_of
from mustamaija_tui.bots.reading import FACTORS_FILE, MOVES_READ, Evidence, evidence, kept_count
from mustamaija_tui.bots.style import LAST_DRAWS
from mustamaija_tui.engine.game import Game
from mustamaija_tui.training.networks import Array

GAMES = 400
SAMPLED = 0.06  # Of the hands in late positions, since neighbouring ones are much alike.
PLAYERS = ("learner", "casual", "casual", "skilled", "expert")
CAUTION = 1.0  # Pulls a rare clue's factor towards 1.


class Hand(NamedTuple):
    moves: list[Evidence]
    hidden: int
    held: int
    kept_share: float


def hands(number: int) -> Iterator[Hand]:
    """Other players' hands as the mover reads them, in one game for two or four."""
    rng, game = Random(number), Game.dealt(number, 2 if number % 3 else 4)
    bots = [level(rng.choice(PLAYERS)) for _ in game.start.hands]
    while (mover := game.state.to_move) is not None:
        view = game.view(mover)
        if view.left_to_draw <= 2 * LAST_DRAWS and not is_open_ending(view):
            hidden = knowledge_of(view).hidden
            for seat, hand in enumerate(game.state.hands):
                if (held := mask_of(hand) & hidden) and rng.random() < SAMPLED * 4 / len(bots):
                    share = kept_count(view, seat) / held.bit_count()
                    yield Hand(evidence(view, seat), hidden, held, share)
        game = game.play(bots[mover](view, rng))


def fit(sample: list[Hand]) -> dict[str, float]:
    names = list({name: 0 for hand in sample for move in hand.moves for name in move.clues})
    padded = [[Evidence(1, {})] * (MOVES_READ - len(hand.moves)) + hand.moves for hand in sample]
    masks = np.array([[[m.clues.get(n, 0) for n in names] for m in moves] for moves in padded])
    # From here on there is a row for each hidden card of each hand.
    hand_of, card = np.array([(i, c) for i, h in enumerate(sample) for c in cards_of(h.hidden)]).T
    clues = (masks[hand_of] >> card[:, None, None] & 1).astype(float)
    fresh = np.array([[move.fresh for move in moves] for moves in padded])[hand_of]
    share = np.array([hand.kept_share for hand in sample])[hand_of]
    held = np.array([hand.held for hand in sample])[hand_of] >> card & 1
    even = 1 / np.bincount(hand_of)[hand_of]

    def surprise(log_factors: Array) -> float:
        """`bots.reading._odds`, for all the hands at once."""
        odds = np.ones(len(card))
        for new, factors in zip(fresh.T, np.exp(clues @ log_factors).T, strict=True):
            odds = (new + (1 - new) * odds) * factors
        chances = share * odds / np.bincount(hand_of, odds)[hand_of] + (1 - share) * even
        return float(CAUTION * log_factors @ log_factors - held @ np.log(chances))

    none = np.zeros(len(names))
    best = minimize(surprise, none, method="L-BFGS-B", tol=1e-6)
    gain = np.exp((surprise(none) - best.fun) / held.sum())
    print(f"{len(sample)} hands; a held card is {gain:.2f} times likelier than by chance")
    return dict(sorted(zip(names, np.exp(best.x).round(2).tolist(), strict=True)))


if __name__ == "__main__":
    factors = fit([hand for number in range(GAMES) for hand in hands(number)])
    FACTORS_FILE.write_text(json.dumps(factors, indent=2) + "\n", encoding="utf-8")
