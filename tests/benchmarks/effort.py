"""How strength grows with effort: `python -m tests.benchmarks.effort`."""

from dataclasses import replace

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.casual import casual
from mustamaija_tui.bots.master import master
from mustamaija_tui.bots.search import Searcher
from mustamaija_tui.bots.standings import Standing
from mustamaija_tui.bots.strong import strong
from mustamaija_tui.engine.rules import default_rules

SEED = 4000
NETWORK_ALONE = Searcher(replace(master.effort, moves=1, solver_work=0))


def scaled(bot, share):
    playouts, work = bot.effort.playouts * share, bot.effort.solver_work * share
    return Searcher(replace(bot.effort, playouts=int(playouts), solver_work=int(work)))


def report(title, games, *bots):
    arena = Arena((title,) * len(bots), default_rules(len(bots)), SEED)
    standing = Standing(0)
    for number in range(games):
        standing.add(arena.play(number, bots))
    low, high = standing.ci95
    print(f"{title}: loses {standing.loss_rate:.1%} ({low:.1%}-{high:.1%}) of {games}", flush=True)


if __name__ == "__main__":
    table = [casual] * 3
    for share in 1 / 64, 1 / 16, 1 / 4:
        report(f"strong at {share:.0%} against casual", 300, scaled(strong, share), casual)
    report("the network alone against three casual", 600, NETWORK_ALONE, *table)
    for share in 1 / 16, 1 / 4:
        report(f"master at {share:.0%} against three casual", 600, scaled(master, share), *table)
