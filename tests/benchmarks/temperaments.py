"""How each temperament shows, and what it costs: `python -m tests.benchmarks.temperaments`.

A character plays among plain copies of its level. That level and its neighbours take the same seat,
to show how much one step is. Habits are counted while there are cards to draw.
"""

import argparse
from collections import defaultdict
from statistics import fmean

from mustamaija_tui.bots.arena import Arena, Standing
from mustamaija_tui.bots.levels import LEVELS, level
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.text.players import CHARACTERS


def habits_in(view, move):
    """Pairs of a habit and its measure in this move."""
    if view.phase == "lead":
        yield "cards a lead", len(move.cards)
        if MAIJA in view.hand:
            yield "leads Maija", MAIJA in move.cards
    elif view.trump in {c.suit for c in cheapest_defence(view.table, view.hand, view.trump).cards}:
        yield "trumps", view.trump in {card.suit for card in move.cards}


def measure(player, company, seats, games, seed=9000):
    """The player's standing, and the mean of each habit."""
    bot, standing, habits = level(*player.split(":")), Standing(0), defaultdict(list)

    def watched(view, rng):
        move = bot(view, rng)
        for habit, value in habits_in(view, move) if view.left_to_draw else ():
            habits[habit].append(value)
        return move

    others = (company,) * (seats - 1)
    arena = Arena((player, *others), PRESETS["duel" if seats == 2 else "traditional"], seed)
    for number in range(games):
        standing.add(arena.play(number, [watched, *map(level, others)]))
    return standing, {habit: fmean(habits[habit]) for habit in sorted(habits)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    for place, name in enumerate(LEVELS):
        cast = (each for each in CHARACTERS.values() if each.level == name and each.temperament)
        tempered = [f"{name}:{each.temperament}" for each in cast]
        # Master thinks too long to play so many games.
        steps = [each for each in LEVELS[max(0, place - 1) : place + 2] if each != "master"]
        for player in [*steps, *tempered] if tempered else []:
            standing, habits = measure(player, name, args.seats, args.games)
            low, high = standing.ci95
            print(
                f"{player:18} among {name:8}",
                f"loses {standing.loss_rate:5.1%} ({100 * low:.1f}–{100 * high:.1f})",
                *(f"{habit} {mean:.2f}" for habit, mean in habits.items()),
                sep="  ",
                flush=True,
            )
