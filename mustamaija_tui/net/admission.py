"""Letting people into a hosted table's room, and sending them away.

A seat's holder is the person it is kept for, known by a secret token. A newcomer without that token
may claim the seat of an absent holder, which opens a poll. A latecomer watches until the next deal,
and then gets a seat.
"""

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

    `changed` is called after the seats or the people present have changed.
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
        """The claims that still wait for an answer, by the seat that is asked for."""
        claims = (poll for poll in self._polls if isinstance(poll, SeatClaim))
        return {claim.seat: claim for claim in claims if not claim.is_overtaken()}

    def dismiss(self, attendee: Attendee | None, code: str) -> None:
        """Remove someone and tell them why. `code` names the reason. Does nothing for None."""
        if attendee:
            self.remove(attendee)
            attendee.tell(Notice(partial(farewell, code), code, final=True))

    def remove(self, attendee: Attendee) -> bool:
        """Take an attendee out of the room, or close the poll if they are still claiming a seat.

        Returns False if they had gone already.
        """
        for poll in self._polls:
            if isinstance(poll, SeatClaim) and poll.newcomer is attendee:
                self._polls.close(poll)
                return True
        if attendee in self._company.attendees:
            self._company.attendees.remove(attendee)
            return True
        return False

    def send_guests_away(self) -> None:
        """Close every poll, and dismiss everyone but the host.

        That includes those who claim a seat.
        """
        for poll in self._polls:
            self._polls.close(poll)
            if isinstance(poll, SeatClaim):
                self.dismiss(poll.newcomer, "closed")
        for attendee in tuple(self._company.attendees):
            if not attendee.is_host:
                self.dismiss(attendee, "closed")

    def _give_claimed_seat(self, newcomer: Attendee, seat: int) -> None:
        """Seat someone whose claim has been agreed to, and settle which token opens the seat."""
        company = self._company
        old_token = company.hosted.holders[seat].token
        on_borrowed_phone = bool(newcomer.lender)
        # The host's token is never given out, because it also decides who may sit.
        is_hosts_token = old_token == company.hosted.own_token
        if on_borrowed_phone and not is_hosts_token:
            # With one token on both, the player can move between this phone and their own device.
            newcomer.token = old_token
        else:
            # Only the new device opens the seat now. It also gets the player's finished games.
            company.change_holder(seat, token=newcomer.token)
            for game in company.finished:
                if old_token in game.seats:
                    game.seats[newcomer.token] = game.seats[old_token]
        self._return_to_seat(newcomer, seat)

    def _admit_newcomer(self, attendee: Attendee) -> None:
        """Let in someone who wants to play and holds no seat. Raises `Refusal`.

        If they seem to be an absent player on a new device, they claim that player's seat instead.
        """
        company = self._company
        for latecomer in company.latecomers():
            if latecomer.token == attendee.token:  # This is the same person's older connection.
                self.dismiss(latecomer, "replaced")
        possible_seats = self._seats_possibly_theirs(attendee.name)
        if len(possible_seats) == 1:
            self._claim(attendee, possible_seats[0])
        elif not company.has_vacancy:
            raise dismissal("table_full")
        elif company.started:
            self._enter(attendee, None)  # They watch as a latecomer until the next deal.
        else:
            seat = open_seat(company.hosted, attendee.name)
            assert seat is not None
            company.hosted.holders[seat] = Holder(attendee.token, name="")
            company.rename(seat, attendee.name)
            self._enter(attendee, seat)

    def _seats_possibly_theirs(self, name: str) -> list[int]:
        """The seats of the absent players whom a newcomer with this name may be.

        A newcomer who gives no name at a full table may be any of the absent players.
        """
        absent = self._company.claimable()
        if not name and not self._company.has_vacancy:
            return list(absent)
        wanted = name.casefold()
        return [seat for seat, holder_name in absent.items() if holder_name.casefold() == wanted]

    def _admit_holder(self, attendee: Attendee, seat: int) -> None:
        """Let in someone whose token opens this seat. They may give a new name as they come.

        Raises `Refusal` if they are on a borrowed phone while another device is using the seat.
        """
        company = self._company
        occupant = company.seated().get(seat)
        if occupant and attendee.lender and occupant.lender != attendee.lender:
            raise dismissal("seat_in_use")
        # Once play has begun, only a default name such as "Player 2" may be changed.
        may_rename = not company.started or is_default_name(company.name_of_holder(seat))
        if attendee.name and may_rename:
            company.rename(seat, attendee.name)
        self._return_to_seat(attendee, seat)

    def _return_to_seat(self, attendee: Attendee, seat: int) -> None:
        """Give a seat back to its holder, and turn down anyone else's claim to it.

        A holder is `dealt_out` if they were away at the deal, and the game began with a computer
        player in their seat.
        """
        company = self._company
        holder = company.hosted.holders[seat]
        name = company.name_of_holder(seat)
        if claim := self.claims.get(seat):
            self.dismiss(claim.newcomer, "not_approved")
        if holder.dealt_out and company.game_over:
            # They had no part in the game that has ended, so they return as a latecomer.
            del company.hosted.holders[seat]
            company.save_seats()
            attendee.name = holder.name
            self._enter(attendee, None)
            return
        if holder.went_home or holder.dealt_out:
            # A fresh `Holder` has none of the marks of absence.
            company.hosted.holders[seat] = Holder(holder.token, holder.name)
        self._seat_attendee(attendee, seat)
        # Someone who chose to leave their seat to the computer must ask to play it again.
        stepped_out = company.hosted.holders[seat].stepped_out
        if holder.dealt_out:
            company.put_in_game(seat, Player(name))
        elif company.started and not stepped_out:
            company.take_back(seat)
        self._changed()

    def _claim(self, attendee: Attendee, seat: int) -> None:
        """Open a poll on giving an absent player's seat to this newcomer.

        Raises `Refusal` if someone else is claiming the seat. The newcomer's own earlier claim is
        replaced.
        """
        if earlier := self.claims.get(seat):
            if earlier.newcomer.token != attendee.token:
                raise dismissal("not_approved")
            self.dismiss(earlier.newcomer, "replaced")
        claim = SeatClaim(self._company, attendee, seat, self._give_claimed_seat, self.dismiss)
        self._polls.open(claim, self._company.limits.claim_wait)

    def _enter(self, attendee: Attendee, seat: int | None) -> None:
        """Add someone to the room, in a seat or with None to watch, and announce the change."""
        self._seat_attendee(attendee, seat)
        self._changed()

    def _seat_attendee(self, attendee: Attendee, seat: int | None) -> None:
        """Put someone in a seat, or among those who watch if `seat` is None.

        Raises `Refusal` if there are too many spectators.
        """
        company = self._company
        for other in tuple(company.attendees):
            if seat is None:
                # Many may watch, so only the same person's older connection has to go.
                is_replaced = other.viewer is None and other.token == attendee.token
            else:
                is_replaced = other.viewer == seat
            if is_replaced:
                self.dismiss(other, "replaced")
        if attendee.watches and company.spectators >= company.limits.spectators:
            raise dismissal("too_many_spectators")
        company.attendees.append(attendee)
        attendee.sit_at(seat)
