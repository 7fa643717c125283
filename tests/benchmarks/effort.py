"""How strength grows with effort: `python -m tests.benchmarks.effort`."""

from dataclasses import replace

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.casual import casual
from mustamaija_tui.bots.levels import level
from mustamaija_tui.bots.master import master
from mustamaija_tui.bots.search import Searcher
from mustamaija_tui.bots.standings import Standing
from mustamaija_tui.bots.strong import strong
from mustamaija_tui.engine.rules import PRESETS

SEED = 7000
NO_PLAYOUTS = Searcher(replace(master.effort, moves=1))


def scaled(bot, divisor):
    def less(effort):
        return effort and replace(effort, playouts=effort.playouts // divisor)

    return Searcher(less(bot.effort), less(bot.late))


def report(title, preset, games, *bots):
    arena = Arena((title,) * len(bots), PRESETS[preset], SEED)
    standing = Standing(0)
    for number in range(games):
        standing.add(arena.play(number, bots))
    low, high = standing.ci95
    loses = f"{standing.loss_rate:.1%} ({low:.1%}-{high:.1%}) of {games}"
    print(f"{title}, {preset}: loses {loses}", flush=True)


if __name__ == "__main__":
    for preset, games in ("traditional", 1000), ("duel", 300):
        for divisor in 16, 4, 1:
            title = f"master at 1/{divisor} against no playouts"
            report(title, preset, games, scaled(master, divisor), NO_PLAYOUTS)
    for preset in PRESETS:
        for name, games in ("beginner", 400), ("casual", 1000), ("strong", 400):
            report(f"no playouts against {name}", preset, games, NO_PLAYOUTS, level(name))
    table = [casual] * 3
    report("no playouts against three casual", "traditional", 600, NO_PLAYOUTS, *table)
    report("master at 1/4 against three casual", "traditional", 600, scaled(master, 4), *table)
    for divisor in 64, 8:
        title = f"strong at 1/{divisor} against casual"
        report(title, "duel", 1000, scaled(strong, divisor), casual)
