"""The three things that need consent at a hosted table: an undo, a resignation and a seat."""

from typing import TYPE_CHECKING

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.polls import Failure, Poll

if TYPE_CHECKING:
    from mustamaija_tui.net.room import Room


class GameWish(Poll):
    """A player's wish about the game in hand. Its `kind` is also the table's request."""

    def __init__(self, room: "Room", seat: int) -> None:
        super().__init__(room.players[seat].name, agreed=room.tokens_of({seat}))
        self._room = room
        self._seat = seat

    @property
    def seat(self) -> int:
        return self._seat

    def is_overtaken(self) -> bool:
        return self._room.table.game.over or self.seat not in self._room.people()

    def grant(self) -> None:
        self._room.table.grant(self.kind, [self.seat])

    def fail(self, why: Failure) -> None:
        self._room.notify(self.voters() | self.agreed, f"{self.kind}_{why}")


class UndoWish(GameWish):
    """A wish to take back a move. Every person who plays must agree before any of them moves."""

    kind = "undo"

    def __init__(self, room: "Room", seat: int) -> None:
        super().__init__(room, seat)
        self._moves = len(room.table.game.steps)

    def voters(self) -> set[str]:
        return self._room.tokens_of(self._room.people())

    def is_overtaken(self) -> bool:
        moved_since = {step.turn.seat for step in self._room.table.game.steps[self._moves :]}
        return super().is_overtaken() or bool(moved_since & self._room.people())


class ResignWish(GameWish):
    """A wish to resign. That ends the game for all, so the people who hold cards must agree."""

    kind = "resign"

    def voters(self) -> set[str]:
        out = set(self._room.table.game.state.out)
        return self._room.tokens_of(self._room.people() - out)

    def is_overtaken(self) -> bool:
        return super().is_overtaken() or self.seat in self._room.table.game.state.out


class SeatClaim(Poll):
    """A newcomer's wish for the seat of someone who is away, on a new device or a shared phone.

    The host decides. While the host does not play, the players who are here can also agree.
    """

    def __init__(self, room: "Room", newcomer: Attendee, seat: int) -> None:
        # Those who use the lent phone have agreed by lending it.
        super().__init__(room.away()[seat], agreed=room.tokens_on_phone_of(newcomer.lender))
        self._room = room
        self.newcomer = newcomer
        self.kind = "share" if newcomer.lender else "claim"
        self.decider = room.hosted.own_token
        # The seat is known by its holder's token, as a deal may draw new places.
        self.holder_token = room.hosted.holders[seat].token

    @property
    def seat(self) -> int:
        seat = self._room.seat_of(self.holder_token)
        assert seat is not None, "a claim ends when the seat's holder is gone"
        return seat

    def voters(self) -> set[str]:
        room = self._room
        players = room.tokens_of(room.present())
        host_plays = self.decider in players
        may_vouch = self.kind == "share" or (room.players_vouch and room.started)
        if players and may_vouch and not host_plays:
            return players
        return {self.decider}

    def is_overtaken(self) -> bool:
        return not self._room.holds_seat(self.holder_token) or self.seat not in self._room.away()

    def grant(self) -> None:
        self._room.give_claimed_seat(self.newcomer, self.seat)

    def fail(self, why: Failure) -> None:
        self._room.dismiss(self.newcomer, "not_answered" if why == "unanswered" else "not_approved")
        self._room.notify(self.voters(), "claim_ended")
