"""How hard the tour is: `python -m tests.benchmarks.tour [EVENINGS [LEVEL ...]]`.

Each level takes the player's seat, with no temperament, and the figure is the share of evenings
that it survives. `--stops` limits the run to the stops with these ids.
"""

from argparse import ArgumentParser
from itertools import count
from random import Random

from mustamaija_tui.app.tour import stops
from mustamaija_tui.bots.levels import level, move_rng
from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.table.computers import Computers


def survives(stop, kind, evening):
    players = [Player(""), *stop.players]
    score = Match((0,) * len(players), stop.target)
    rng, computers = Random(evening), Computers()
    while not score.decided:
        leader = len(score.games) % len(players)
        deals = (Game.dealt(rng.getrandbits(60), len(players), stop.all_rules) for _ in count())
        game = next(game for game in deals if game.start.leader == leader)
        seed = rng.getrandbits(60)
        while (seat := game.state.to_move) is not None:
            view = game.view(seat)
            if players[seat].human:
                game = game.play(level(kind)(view, move_rng(seed, view)))
            else:
                game = game.play(computers.choose(players, view, seed))
        score = score.after((*game.state.out, game.state.loser))
    return game.state.loser != 0


def main():
    parser = ArgumentParser()
    parser.add_argument("evenings", type=int, nargs="?", default=300)
    parser.add_argument("levels", nargs="*", default=["playful", "casual", "expert"])
    parser.add_argument("--stops", nargs="+", default=[stop.id for stop in stops()])
    args = parser.parse_args()
    print(
        f"{args.evenings} evenings each; a standard error is at most {0.5 / args.evenings**0.5:.1%}"
    )
    print(f"{'':10}", *(f"{kind:>9}" for kind in args.levels))
    for stop in (stop for stop in stops() if stop.id in args.stops):
        counts = (
            sum(survives(stop, kind, n) for n in range(args.evenings)) for kind in args.levels
        )
        print(f"{stop.id:10}", *(f"{n / args.evenings:9.1%}" for n in counts), flush=True)


if __name__ == "__main__":
    main()
