"""The bots behind a table's computer seats."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from mustamaija_tui.bots.levels import Bot, level, move_rng
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import characters

if TYPE_CHECKING:
    from mustamaija_tui.bots.outside import OutsideBot

# The level that plays for an absent person, or for an outside bot whose program is not running.
STAND_IN = "casual"


class Computers:
    """Chooses the moves of a table's computer seats, and owns their outside bots' processes.

    An outside bot is a separate program that a player's `command` starts.
    """

    def __init__(self, bot: Bot | None = None) -> None:
        """Each seat plays at its own level, unless one `bot` is given to play them all."""
        self._bot = bot
        # The running outside bots, by seat and command. The seat alone would not do as the key,
        # because the players of a hosted table change places between matches.
        self._outside: dict[tuple[int, str], OutsideBot] = {}

    def choose(self, players: Sequence[Player], view: View, seed: int) -> Move:
        """Choose the move for the view's seat. Raises `Refusal` when an outside bot fails."""
        assert view.seat is not None
        player = players[view.seat]
        rng = move_rng(seed, view)
        if self._bot:
            return self._bot(view, rng)
        if player.command:
            return self._ask_outside_bot(view.seat, player.command, view, rng)
        # A character's temperament bends how its level plays. In a two-player game it is left out,
        # because the levels were rated without one.
        character = characters(players)[view.seat] if len(players) > 2 else None
        temperament = character.temperament if character else None
        # An outside bot ("exec") in a saved game has no command, so a level plays in its place.
        level_name = STAND_IN if player.kind == "exec" else player.kind
        bot = level(level_name, temperament)
        return bot(view, rng)

    def _ask_outside_bot(self, seat: int, command: str, view: View, rng: Random) -> Move:
        """Get a move from the seat's outside bot, which is started on first use."""
        from mustamaija_tui.bots.outside import BotFailure, OutsideBot
        from mustamaija_tui.text.bots import bot_refusal

        try:
            key = (seat, command)
            if key not in self._outside:
                self._outside[key] = OutsideBot(command)
            return self._outside[key](view, rng)
        except BotFailure as failure:
            raise bot_refusal(failure) from failure

    def close(self) -> None:
        """Stop the programs of the outside bots."""
        while self._outside:
            _key, bot = self._outside.popitem()
            bot.close()
