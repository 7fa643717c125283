"""The three things that need consent at a hosted table: an undo, a resignation and a seat."""

from collections.abc import Callable

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.company import Company
from mustamaija_tui.net.polls import Failure, Poll


class GameWish(Poll):
    """A player's wish about the game in hand. Its `kind` is also the table's request."""

    def __init__(self, company: Company, seat: int) -> None:
        super().__init__(company.players[seat].name, agreed=company.tokens_of({seat}))
        self._company = company
        self._seat = seat

    @property
    def seat(self) -> int:
        return self._seat

    def is_overtaken(self) -> bool:
        return self._company.table.game.over or self.seat not in self._company.people()

    def grant(self) -> None:
        self._company.table.grant(self.kind, [self.seat])

    def fail(self, why: Failure) -> None:
        self._company.notify(self.voters() | self.agreed, f"{self.kind}_{why}")


class UndoWish(GameWish):
    """A wish to take back a move. Every person who plays must agree before any of them moves."""

    kind = "undo"

    def __init__(self, company: Company, seat: int) -> None:
        super().__init__(company, seat)
        self._moves = len(company.table.game.steps)

    def voters(self) -> set[str]:
        return self._company.tokens_of(self._company.people())

    def is_overtaken(self) -> bool:
        moved_since = {step.turn.seat for step in self._company.table.game.steps[self._moves :]}
        return super().is_overtaken() or bool(moved_since & self._company.people())


class ResignWish(GameWish):
    """A wish to resign. That ends the game for all, so the people who hold cards must agree."""

    kind = "resign"

    def voters(self) -> set[str]:
        out = set(self._company.table.game.state.out)
        return self._company.tokens_of(self._company.people() - out)

    def is_overtaken(self) -> bool:
        return super().is_overtaken() or self.seat in self._company.table.game.state.out


class SeatClaim(Poll):
    """A newcomer's wish for the seat of someone who is away, on a new device or a shared phone.

    The host decides. While the host does not play, the players who are here can also agree.
    """

    def __init__(
        self,
        company: Company,
        newcomer: Attendee,
        seat: int,
        give_seat: Callable[[Attendee, int], None],
        send_away: Callable[[Attendee, str], None],
    ) -> None:
        # Those who use the lent phone have agreed by lending it.
        super().__init__(company.away()[seat], agreed=company.tokens_on_phone_of(newcomer.lender))
        self._company = company
        self._give_seat = give_seat
        self._send_away = send_away
        self.newcomer = newcomer
        self.kind = "share" if newcomer.lender else "claim"
        self.decider = company.hosted.own_token
        # The seat is known by its holder's token, as a deal may draw new places.
        self.holder_token = company.hosted.holders[seat].token

    @property
    def seat(self) -> int:
        seat = self._company.seat_of(self.holder_token)
        assert seat is not None, "a claim ends when the seat's holder is gone"
        return seat

    def voters(self) -> set[str]:
        company = self._company
        players = company.tokens_of(company.present())
        host_plays = self.decider in players
        may_vouch = self.kind == "share" or (company.players_vouch and company.started)
        if players and may_vouch and not host_plays:
            return players
        return {self.decider}

    def is_overtaken(self) -> bool:
        return (
            not self._company.holds_seat(self.holder_token) or self.seat not in self._company.away()
        )

    def grant(self) -> None:
        self._give_seat(self.newcomer, self.seat)

    def fail(self, why: Failure) -> None:
        self._send_away(self.newcomer, "not_answered" if why == "unanswered" else "not_approved")
        self._company.notify(self.voters(), "claim_ended")
