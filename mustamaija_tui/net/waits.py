"""What a hosted table waits for: a person's move, or people to be ready for the next game."""

from functools import partial
from typing import TYPE_CHECKING

from mustamaija_tui.net.limits import Countdown
from mustamaija_tui.table.lobby import Wait

if TYPE_CHECKING:
    from mustamaija_tui.net.room import Room


class Waits:
    """The room's two clocks.

    One ends a wait by itself. The other, shorter one lets the players end it with "play on". They
    can do that at once if the person who is waited for is away.
    """

    def __init__(self, room: "Room") -> None:
        self._room = room
        self._limits = room.limits
        self.ready: set[int] = set()  # The seats that have asked for the next game.
        self._deadline = Countdown(stepped=room.refresh)
        self._patience = Countdown()
        self._patience_ran_out_for: object = None  # The latest wait that outlasted the patience.

    @property
    def deal_is_due(self) -> bool:
        """Whether the next game is wanted, and there is nobody left to wait for."""
        return self._next_game_is_wanted and not self._awaited()

    def keep_time(self) -> Wait | None:
        """Set the clocks for what is waited for now. Returns the wait, if it is worth showing."""
        room = self._room
        wait = self._current_wait
        patience = self._limits.reading_time if room.game_over else self._limits.thinking_time
        self._patience.plan(wait, patience, partial(self._lose_patience, wait))
        if not self._next_game_is_wanted:
            return self._time_the_move()
        self._deadline.plan("next_game", self._limits.next_game_wait, room.deal_next_game)
        return Wait("next_game", None, round(self._deadline.left))

    def holding_up(self, seat: int | None) -> tuple[int, ...]:
        """The seats that the player of this seat may play on without."""
        awaited = self._awaited()
        if seat is None or seat in awaited:
            return ()
        if self._patience_ran_out_for != self._current_wait:
            awaited -= self._room.present()
        return tuple(sorted(awaited))

    def stop(self) -> None:
        self._deadline.plan(None)
        self._patience.plan(None)

    @property
    def _next_game_is_wanted(self) -> bool:
        """Whether a player who is here is ready. If no player is here, a latecomer counts."""
        room = self._room
        if not room.game_over:
            return False
        seated = room.seated().keys()
        return bool(self.ready & seated if seated else room.latecomers())

    @property
    def _current_wait(self) -> tuple[int, int, bool] | None:
        """A value that stands for the present wait, and differs for the next. None for no wait."""
        room = self._room
        if not self._awaited():
            return None
        return room.hosted.games, len(room.table.game.steps), room.game_over

    def _awaited(self) -> set[int]:
        """The seats of the people whom the table is waiting for."""
        room = self._room
        if not room.started:
            return set()
        if self._next_game_is_wanted:
            return room.people() - self.ready
        return {seat for seat in room.people() if seat == room.table.game.state.to_move}

    def _lose_patience(self, wait: object) -> None:
        self._patience_ran_out_for = wait
        self._room.refresh()

    def _time_the_move(self) -> Wait | None:
        """Count down to the computer taking over from a person who does not move.

        No clock runs while the host is playing and so can decide, or while nobody else is waiting.
        """
        room = self._room
        clock = self._deadline
        mover = next(iter(self._awaited()), None)
        present = room.present()
        host_plays = room.seat_of(room.hosted.own_token) in present
        others_wait = bool(present - {mover} or room.latecomers())
        if mover is None or host_plays or not others_wait:
            clock.plan(None)  # This stops the clock.
            return None
        is_here = mover in present
        seconds = self._limits.idle_wait if is_here else self._limits.away_wait
        # A new game, a new move, or the mover's leaving or return starts the count again.
        clock.plan((self._current_wait, is_here), seconds, partial(room.hand_over, mover))
        just_thinking = is_here and clock.left == seconds
        return None if just_thinking else Wait("move", mover, round(clock.left))
