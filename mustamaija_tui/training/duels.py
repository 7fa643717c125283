"""Games for two between bots, half under each preset."""

from statistics import fmean

from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.levels import Bot
from mustamaija_tui.engine.rules import PRESETS

TUNING_SEED = 1  # Whatever is reported is measured on others.


def win_rate(bot: Bot, rival: Bot, games: int, seed: int = TUNING_SEED) -> float:
    arenas = [Arena(("bot", "rival"), rules, seed) for rules in PRESETS.values()]
    return fmean(
        arena.play(number, [bot, rival]).loser == 1
        for arena in arenas
        for number in range(games // len(arenas))
    )
