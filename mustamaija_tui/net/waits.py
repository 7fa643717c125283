"""What a hosted table waits for: a person's move, or people to be ready for the next game."""

from collections.abc import Callable
from functools import partial

from mustamaija_tui.net.company import Company
from mustamaija_tui.net.limits import Countdown
from mustamaija_tui.table.lobby import Wait


class Waits:
    """The room's two clocks.

    One ends a wait by itself. The other, shorter one lets the players end it with "play on". They
    can do that at once if the person who is waited for is away.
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
        self._patience_ran_out_for: object = None  # The latest wait that outlasted the patience.

    @property
    def deal_is_due(self) -> bool:
        """Whether the next game is wanted, and there is nobody left to wait for."""
        return self._next_game_is_wanted and not self._awaited()

    def keep_time(self) -> Wait | None:
        """Set the clocks for what is waited for now. Returns the wait, if it is worth showing."""
        company = self._company
        wait = self._current_wait
        if wait != self._patience_ran_out_for:
            # Someone who takes their seat back in the same turn gets their time to think again.
            self._patience_ran_out_for = None
        patience = self._limits.reading_time if company.game_over else self._limits.thinking_time
        self._patience.plan(wait, patience, partial(self._lose_patience, wait))
        if not self._next_game_is_wanted:
            return self._time_the_move()
        self._deadline.plan("next_game", self._limits.next_game_wait, self._deal)
        return Wait("next_game", None, round(self._deadline.left))

    def holding_up(self, seat: int | None) -> tuple[int, ...]:
        """The seats that the player of this seat may play on without."""
        awaited = self._awaited()
        if seat is None or seat in awaited:
            return ()
        if self._patience_ran_out_for != self._current_wait:
            awaited -= self._company.present()
        return tuple(sorted(awaited))

    def stop(self) -> None:
        self._deadline.plan(None)
        self._patience.plan(None)

    @property
    def _next_game_is_wanted(self) -> bool:
        """Whether a player who is here is ready. If no player is here, a latecomer counts."""
        company = self._company
        if not company.game_over:
            return False
        seated = company.seated().keys()
        return bool(self.ready & seated if seated else company.latecomers())

    @property
    def _current_wait(self) -> tuple[int, int, bool] | None:
        """A value that stands for the present wait, and differs for the next. None for no wait."""
        company = self._company
        if not self._awaited():
            return None
        return company.hosted.games, len(company.table.game.steps), company.game_over

    def _awaited(self) -> set[int]:
        """The seats of the people whom the table is waiting for."""
        company = self._company
        if not company.started:
            return set()
        if self._next_game_is_wanted:
            return company.people() - self.ready
        return {seat for seat in company.people() if seat == company.table.game.state.to_move}

    def _lose_patience(self, wait: object) -> None:
        self._patience_ran_out_for = wait
        self._changed()

    def _time_the_move(self) -> Wait | None:
        """Count down to the computer taking over from a person who does not move.

        No clock runs while the host is playing and so can decide, or while nobody else is waiting.
        """
        company = self._company
        clock = self._deadline
        mover = next(iter(self._awaited()), None)
        present = company.present()
        host_plays = company.seat_of(company.hosted.own_token) in present
        others_wait = bool(present - {mover} or company.latecomers())
        if mover is None or host_plays or not others_wait:
            clock.plan(None)  # This stops the clock.
            return None
        is_here = mover in present
        seconds = self._limits.idle_wait if is_here else self._limits.away_wait
        # A new game, a new move, or the mover's leaving or return starts the count again.
        clock.plan((self._current_wait, is_here), seconds, partial(company.hand_over, mover))
        just_thinking = is_here and clock.left == seconds
        return None if just_thinking else Wait("move", mover, round(clock.left))
