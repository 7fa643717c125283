"""Records and faults for the tests of what is stored."""

import errno
from pathlib import Path

from mustamaija_tui.storage.record import Player, Record, new_game_id
from tests.positions import position

SAMPLES = Path(__file__).with_name("samples")
PLAYERS = (Player("Aino"), Player("Casual", "casual"))


def unfinished(*moves, **details):
    return Record(position("2C 3C QS / 9C 4D", *moves), PLAYERS, **details)


def finished(loser=1, players=PLAYERS, **details):
    """Everyone else leads their only card in turn; with three seats, the last one loses."""
    if len(players) == 3:
        return Record(position("2C / 9C QS / AD", "lead 2C", "beat 2C:9C", "lead QS"), players)
    return Record(
        position("QS / 2C" if loser else "2C / QS", "lead QS", leader=1 - loser), players, **details
    )


def rated(loser=1, players=PLAYERS, **details):
    return finished(loser, players, rated=True, game_id=new_game_id(), **details)


def failing(code=errno.ENOSPC):
    def fail(*_args, **_options):
        raise OSError(code, errno.errorcode[code])

    return fail
