"""The bots behind a table's computer seats."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mustamaija_tui.bots.levels import Bot, level, move_rng
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import characters

if TYPE_CHECKING:
    from mustamaija_tui.bots.outside import OutsideBot

STAND_IN = "casual"  # The level that plays for an outside bot whose program is not running.


class Computers:
    """The bots behind a table's computer seats."""

    def __init__(self, bot: Bot | None = None) -> None:
        """Each seat plays at its own level, unless one `bot` is given to play them all."""
        self._bot = bot
        # By seat and command, as the players of a hosted table change places between evenings.
        self._outside: dict[tuple[int, str], OutsideBot] = {}

    def choose(self, players: Sequence[Player], view: View, seed: int) -> Move:
        """The move for the view's seat. Raises `Refusal` when an outside bot fails."""
        assert view.seat is not None
        player = players[view.seat]
        rng = move_rng(seed, view)
        if self._bot:
            return self._bot(view, rng)
        if not player.command:
            # In a duel a character has no temperament, since the levels were rated without one.
            character = characters(players)[view.seat] if len(players) > 2 else None
            kind = STAND_IN if player.kind == "exec" else player.kind
            return level(kind, character.temperament if character else None)(view, rng)

        from mustamaija_tui.bots.outside import BotFailure, OutsideBot
        from mustamaija_tui.text.bots import bot_refusal

        try:
            key = (view.seat, player.command)
            if key not in self._outside:
                self._outside[key] = OutsideBot(player.command)
            return self._outside[key](view, rng)
        except BotFailure as failure:
            raise bot_refusal(failure) from failure

    def close(self) -> None:
        while self._outside:
            _key, bot = self._outside.popitem()
            bot.close()
