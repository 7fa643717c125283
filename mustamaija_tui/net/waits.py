"""What a hosted table waits for: a person's move, or people to be ready for the next game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mustamaija_tui.net.company import Company
from mustamaija_tui.net.limits import Countdown
from mustamaija_tui.table.lobby import Wait


class _WaitId(NamedTuple):
    """The point in play at which the table waits. It tells one wait from the next."""

    game: int
    moves: int
    game_over: bool


class Waits:
    """The two clocks that run while a hosted table waits for someone.

    When `_deadline` runs out, the table goes on by itself: the computer takes over the seat, or the
    next game is dealt. When the shorter `_patience` runs out, the other players may choose to stop
    waiting. They may do so at once if the awaited person is disconnected.
    """

    def __init__(
        self, company: Company, changed: Callable[[], None], deal: Callable[[], None]
    ) -> None:
        self._changed = changed
        self._deal = deal
        self._company = company
        self._limits = company.limits
        self.ready: set[int] = set()  # The seats that have asked for the next game.
        self._deadline = Countdown(stepped=changed)
        self._patience = Countdown()
        # The id of the latest wait during which `_patience` ran out.
        self._patience_ran_out_for: _WaitId | None = None

    @property
    def deal_is_due(self) -> bool:
        """Whether the next game is wanted, and there is nobody left to wait for."""
        return self._next_game_is_wanted and not self._awaited()

    def keep_time(self) -> Wait | None:
        """Start or stop both clocks to suit what the table is waiting for now.

        Returns the countdown to show to the players, or None if there is none to show.
        """
        self._time_the_patience()
        if not self._next_game_is_wanted:
            return self._time_the_move()
        self._deadline.plan("next_game", self._limits.next_game_wait, self._deal)
        return Wait("next_game", seat=None, seconds=round(self._deadline.left))

    def holding_up(self, seat: int | None) -> tuple[int, ...]:
        """The awaited seats that the player of `seat` may choose to stop waiting for.

        A spectator has no such choice, and neither has a player who is awaited too.
        """
        awaited = self._awaited()
        if seat is None or seat in awaited:
            return ()
        if self._patience_ran_out_for != self._wait_id:
            awaited -= self._company.present()  # Those who are connected still have time.
        return tuple(sorted(awaited))

    def stop(self) -> None:
        self._deadline.stop()
        self._patience.stop()

    @property
    def _next_game_is_wanted(self) -> bool:
        """Whether the game is over, and a connected player has asked for the next one.

        If no player is connected, it is enough that a latecomer is waiting for a seat.
        """
        company = self._company
        if not company.game_over:
            return False
        connected_seats = company.seated().keys()
        if connected_seats:
            return bool(self.ready & connected_seats)
        return bool(company.latecomers())

    @property
    def _wait_id(self) -> _WaitId | None:
        """The id of the present wait, or None if the table is waiting for nobody."""
        company = self._company
        if not self._awaited():
            return None
        return _WaitId(company.hosted.games, len(company.table.game.steps), company.game_over)

    def _awaited(self) -> set[int]:
        """The seats of the people whom the table is waiting for."""
        company = self._company
        if not company.started:
            return set()
        if self._next_game_is_wanted:
            return company.people() - self.ready
        return {seat for seat in company.people() if seat == company.table.game.state.to_move}

    def _time_the_patience(self) -> None:
        """Count down to the moment from which the others may stop waiting for a slow player."""
        wait_id = self._wait_id
        if wait_id != self._patience_ran_out_for:
            # That wait has ended. If it resumes because its player takes the seat back from the
            # computer, they get their full time again.
            self._patience_ran_out_for = None
        if wait_id is None:
            self._patience.stop()
            return
        limits = self._limits
        seconds = limits.reading_time if self._company.game_over else limits.thinking_time
        self._patience.plan(wait_id, seconds, partial(self._lose_patience, wait_id))

    def _lose_patience(self, wait_id: _WaitId) -> None:
        """Let the other players end this wait from now on, and announce the change."""
        self._patience_ran_out_for = wait_id
        self._changed()

    def _time_the_move(self) -> Wait | None:
        """Count down to the computer taking over from a person who does not move.

        Returns the countdown to show, if any. No clock runs while nobody else is waiting. Nor does
        one run while the host is playing, since the host can hand the seat over themselves.
        """
        company = self._company
        clock = self._deadline
        mover = next(iter(self._awaited()), None)  # During a game at most one seat is awaited.
        present = company.present()
        host_plays = company.seat_of(company.hosted.own_token) in present
        others_wait = bool(present - {mover} or company.latecomers())
        if mover is None or host_plays or not others_wait:
            clock.stop()
            return None
        is_here = mover in present
        seconds = self._limits.idle_wait if is_here else self._limits.away_wait
        # A new game, a new move, or the mover's leaving or return starts the count again.
        clock.plan((self._wait_id, is_here), seconds, partial(company.hand_over, mover))
        # A connected player is probably just thinking, so the clock is hidden until its first step.
        if is_here and clock.left == seconds:
            return None
        return Wait("move", mover, round(clock.left))
