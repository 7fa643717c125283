"""Evenings played quickly into the History."""

from dataclasses import replace
from functools import cache

from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import Player
from mustamaija_tui.table.dealing import new_game, next_game
from tests.positions import random_game

FAMILY = (Player("Aino"), Player("Eero"), Player("Fox", "casual"))


@cache
def game_lost_by(loser, seats):
    games = (random_game(seed, seats, default_rules(seats)) for seed in range(1000))
    return next(game for game in games if game.state.loser == loser)


def lost_by(record, loser):
    return replace(record, game=game_lost_by(loser, len(record.players)))


def play_on(record, losers, autosave=None):
    """Save a game for each seat in `losers` to lose, from `record` on. Returns the last."""
    autosave = autosave or Autosave()
    for loser in losers:
        if record.game.over:
            record = next_game(record)
            autosave.new_game()
        record = lost_by(record, loser)
        autosave.save(record)
    autosave.release()
    return record


def play_evening(losers, players=FAMILY, **details):
    return play_on(replace(new_game(players, target=2), **details), losers)
