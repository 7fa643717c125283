"""The polls of a hosted table: a wish to undo, a wish to resign, and a claim to a seat.

Voters are identified by their tokens. A poll is "overtaken" when events have made it impossible to
grant.
"""

from collections.abc import Callable

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.company import Company
from mustamaija_tui.net.polls import Failure, Poll


class GameWish(Poll):
    """A player's wish about the current game, which that player has agreed to by asking.

    Its `kind` is also the name of the request that the table is given when the poll passes.
    """

    def __init__(self, company: Company, seat: int) -> None:
        super().__init__(company.players[seat].name, agreed=company.tokens_of({seat}))
        self._company = company
        self._seat = seat

    @property
    def seat(self) -> int:
        return self._seat

    def is_overtaken(self) -> bool:
        """Whether the game has ended, or the computer has taken over the asker's seat."""
        return self._company.table.game.over or self.seat not in self._company.people()

    def grant(self) -> None:
        self._company.table.grant(self.kind, [self.seat])

    def fail(self, why: Failure) -> None:
        """Tell the asker and the voters why, with a message code such as "undo_declined"."""
        self._company.notify(self.voters() | self.agreed, f"{self.kind}_{why}")


class UndoWish(GameWish):
    """A wish to take back a move. Every person who plays must agree before any of them moves."""

    kind = "undo"

    def __init__(self, company: Company, seat: int) -> None:
        super().__init__(company, seat)
        self._moves_when_asked = len(company.table.game.steps)

    def voters(self) -> set[str]:
        return self._company.tokens_of(self._company.people())

    def is_overtaken(self) -> bool:
        """Whether it is too late to undo. A move by any person since the wish makes it too late."""
        later_steps = self._company.table.game.steps[self._moves_when_asked :]
        people = self._company.people()
        a_person_moved = any(step.turn.seat in people for step in later_steps)
        return super().is_overtaken() or a_person_moved


class ResignWish(GameWish):
    """A wish to resign. That ends the game for all, so the people who hold cards must agree."""

    kind = "resign"

    def voters(self) -> set[str]:
        out = set(self._company.table.game.state.out)
        return self._company.tokens_of(self._company.people() - out)

    def is_overtaken(self) -> bool:
        """Whether it is too late to resign, as it is once the asker has run out of cards."""
        return super().is_overtaken() or self.seat in self._company.table.game.state.out


class SeatClaim(Poll):
    """A newcomer's request for the seat of an absent player, whom they say they are.

    The host's yes is always enough. While the host is not playing, the connected players may be
    allowed to approve it together. The `kind` is "share" if the newcomer is on another player's
    phone, and "claim" if on a device of their own.
    """

    def __init__(
        self,
        company: Company,
        newcomer: Attendee,
        seat: int,
        give_seat: Callable[[Attendee, int], None],
        send_away: Callable[[Attendee, str], None],
    ) -> None:
        holder_name = company.away()[seat]
        # If the newcomer has borrowed a phone, its other users have agreed by lending it.
        super().__init__(holder_name, agreed=company.tokens_on_phone_of(newcomer.lender))
        self._company = company
        self._give_seat = give_seat
        self._send_away = send_away
        self.newcomer = newcomer
        self.kind = "share" if newcomer.lender else "claim"
        self.decider = company.hosted.own_token  # This is the host's token.
        # The holder's token is stored instead of the seat's number, which a new deal may change.
        self.holder_token = company.hosted.holders[seat].token

    @property
    def seat(self) -> int:
        seat = self._company.seat_of(self.holder_token)
        assert seat is not None, "a claim ends when the seat's holder is gone"
        return seat

    def voters(self) -> set[str]:
        """The tokens of the connected players if they may decide, and otherwise the host's."""
        company = self._company
        players = company.tokens_of(company.present())
        host_plays = self.decider in players
        on_shared_phone = self.kind == "share"
        players_may_decide = on_shared_phone or (company.players_vouch and company.started)
        if players and players_may_decide and not host_plays:
            return players
        return {self.decider}

    def is_overtaken(self) -> bool:
        """Whether the absent holder has lost or given up the seat, or has come back to it."""
        if not self._company.holds_seat(self.holder_token):
            return True
        return self.seat not in self._company.away()

    def grant(self) -> None:
        self._give_seat(self.newcomer, self.seat)

    def fail(self, why: Failure) -> None:
        """Send the newcomer away, and tell the voters that the claim has ended."""
        self._send_away(self.newcomer, "not_answered" if why == "unanswered" else "not_approved")
        self._company.notify(self.voters(), "claim_ended")
