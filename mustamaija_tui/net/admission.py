"""Letting people into a hosted table's room, and sending them away."""

from collections.abc import Callable
from functools import partial

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.company import Company
from mustamaija_tui.net.polls import Polls
from mustamaija_tui.net.seats import open_seat
from mustamaija_tui.net.wishes import SeatClaim
from mustamaija_tui.storage.hosted_tables import Holder
from mustamaija_tui.storage.record import Player
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.network import dismissal, farewell
from mustamaija_tui.text.players import is_default_name


class Admission:
    """Decides what each arrival becomes: a player, a latecomer, a spectator or a seat's claimant.

    `changed` is called when the company has changed.
    """

    def __init__(self, company: Company, polls: Polls, changed: Callable[[], None]) -> None:
        self._company = company
        self._polls = polls
        self._changed = changed

    def admit(self, attendee: Attendee) -> None:
        """Let someone in, or raise `Refusal`."""
        seat = self._company.seat_of(attendee.token)
        if attendee.watches:
            self._enter(attendee, None)
        elif seat is None:
            self._admit_newcomer(attendee)
        else:
            self._admit_holder(attendee, seat)

    @property
    def claims(self) -> dict[int, SeatClaim]:
        """The open claims, by the seat that is asked for."""
        claims = (poll for poll in self._polls if isinstance(poll, SeatClaim))
        return {claim.seat: claim for claim in claims if not claim.is_overtaken()}

    def dismiss(self, attendee: Attendee | None, code: str) -> None:
        """Send someone away, for the reason that the code names."""
        if attendee:
            self.remove(attendee)
            attendee.tell(Notice(partial(farewell, code), code, final=True))

    def remove(self, attendee: Attendee) -> bool:
        """Forget an attendee and any claim of theirs. Returns whether they were in the room."""
        for poll in self._polls:
            if isinstance(poll, SeatClaim) and poll.newcomer is attendee:
                self._polls.close(poll)
                return True
        if attendee in self._company.attendees:
            self._company.attendees.remove(attendee)
            return True
        return False

    def send_guests_away(self) -> None:
        for poll in self._polls:
            self._polls.close(poll)
            if isinstance(poll, SeatClaim):
                self.dismiss(poll.newcomer, "closed")
        for attendee in tuple(self._company.attendees):
            if not attendee.is_host:
                self.dismiss(attendee, "closed")

    def _give_claimed_seat(self, newcomer: Attendee, seat: int) -> None:
        """Seat someone whose claim has been agreed to.

        A new device becomes the only one that opens the seat. A shared phone is given the seat's
        token instead, so that its holder can move between the two without asking again. The host's
        token is never given out, as it also decides who may sit.
        """
        old_token = self._company.hosted.holders[seat].token
        if newcomer.lender and old_token != self._company.hosted.own_token:
            newcomer.token = old_token
        else:
            self._company.change_holder(seat, token=newcomer.token)
            for game in self._company.finished:
                if old_token in game.seats:
                    game.seats[newcomer.token] = game.seats[old_token]
        self._return_to_seat(newcomer, seat)

    def _admit_newcomer(self, attendee: Attendee) -> None:
        """Find a seat for someone who has none, or have them claim the seat that they mean."""
        for older in self._company.latecomers():
            if older.token == attendee.token:
                self.dismiss(older, "replaced")
        name = attendee.name.casefold()
        away = self._company.claimable()
        # Someone with the name of an absent player may be that player, on another device.
        meant = [seat for seat, holder_name in away.items() if holder_name.casefold() == name]
        if not (name or self._company.has_vacancy):
            meant = list(away)
        if len(meant) == 1:
            self._claim(attendee, meant[0])
        elif not self._company.has_vacancy:
            raise dismissal("table_full")
        elif self._company.started:
            self._enter(attendee, None)
        else:
            seat = open_seat(self._company.hosted, attendee.name)
            assert seat is not None
            self._company.hosted.holders[seat] = Holder(attendee.token, "")
            self._company.rename(seat, attendee.name)
            self._enter(attendee, seat)

    def _admit_holder(self, attendee: Attendee, seat: int) -> None:
        """Let someone back to their own seat. A borrowed phone never takes it from their own."""
        sitting = self._company.seated().get(seat)
        if sitting and attendee.lender and sitting.lender != attendee.lender:
            raise dismissal("seat_in_use")
        may_rename = not self._company.started or is_default_name(
            self._company.name_of_holder(seat)
        )
        if attendee.name and may_rename:
            self._company.rename(seat, attendee.name)
        self._return_to_seat(attendee, seat)

    def _return_to_seat(self, attendee: Attendee, seat: int) -> None:
        """Give a seat back to its holder, who plays it at once unless they had stepped out."""
        holder = self._company.hosted.holders[seat]
        name = self._company.name_of_holder(seat)
        if claim := self.claims.get(seat):
            self.dismiss(claim.newcomer, "not_approved")
        if holder.dealt_out and self._company.game_over:
            # The finished game was the computer's. They come in at the next deal like anyone else.
            del self._company.hosted.holders[seat]
            self._company.save_seats()
            attendee.name = holder.name
            self._enter(attendee, None)
            return
        if holder.went_home or holder.dealt_out:
            self._company.hosted.holders[seat] = Holder(holder.token, holder.name)
        self._seat_attendee(attendee, seat)
        if holder.dealt_out:
            self._company.put_in_game(seat, Player(name))
        elif self._company.started and not self._company.hosted.holders[seat].stepped_out:
            self._company.take_back(seat)
        self._changed()

    def _claim(self, attendee: Attendee, seat: int) -> None:
        """Have a newcomer ask for the seat of someone who is away. Raises `Refusal`."""
        if earlier := self.claims.get(seat):
            if earlier.newcomer.token != attendee.token:
                raise dismissal("not_approved")
            self.dismiss(earlier.newcomer, "replaced")
        claim = SeatClaim(self._company, attendee, seat, self._give_claimed_seat, self.dismiss)
        self._polls.open(claim, self._company.limits.claim_wait)

    def _enter(self, attendee: Attendee, seat: int | None) -> None:
        self._seat_attendee(attendee, seat)
        self._changed()

    def _seat_attendee(self, attendee: Attendee, seat: int | None) -> None:
        """Put someone in a seat, or with None among those who watch. Raises `Refusal`.

        Whoever was in that seat is sent away, and so is the same spectator's older connection.
        """
        for old in tuple(self._company.attendees):
            if old.viewer == seat and (seat is not None or old.token == attendee.token):
                self.dismiss(old, "replaced")
        if attendee.watches and self._company.spectators >= self._company.limits.spectators:
            raise dismissal("too_many_spectators")
        self._company.attendees.append(attendee)
        attendee.sit_at(seat)
