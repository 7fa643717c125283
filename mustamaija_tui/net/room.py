"""A hosted table's room: what its people ask for, and what they are told.

Everyone in it is an `Attendee`: the host's own screen, each page, and each guest on a socket.
"""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext

from mustamaija_tui.net.admission import Admission
from mustamaija_tui.net.attendee import Attendee, FinishedGame, Guard
from mustamaija_tui.net.briefing import lobbies
from mustamaija_tui.net.company import Company
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.polls import Polls
from mustamaija_tui.net.seats import clean_name
from mustamaija_tui.net.waits import Waits
from mustamaija_tui.net.wishes import ResignWish, SeatClaim, UndoWish
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.storage.record import Player
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reacted, Reset, Update
from mustamaija_tui.text.errors import Refusal, refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.reactions import REACTION_LABELS


class Room(Company):
    """Takes the requests of a hosted table's company, deals their games and tells them the news."""

    def __init__(self, file: TableFile, limits: Limits) -> None:
        super().__init__(file, limits)
        self.table.listeners.append(self._hear)
        self.polls = Polls(changed=self.refresh)
        self.watchers: list[Callable[[], None]] = []  # Pages at the door, which show the seats.
        self._admission = Admission(self, self.polls, changed=self.refresh)
        self._waits = Waits(self, changed=self.refresh, deal=self._deal_next_game)
        self._dealt = asyncio.Event()
        if self.started:
            self._keep_if_finished()
        else:
            self.save_seats()

    async def run(self, pause: Callable[[], float]) -> None:
        """Play the computer's turns, until cancelled or an outside bot fails."""
        if self.started:  # A reopened table. A new one gets its first game from `start`.
            self.table.open()
        else:
            await self._dealt.wait()
        await play_computers(self.table, pause)

    def close(self) -> None:
        self._admission.send_guests_away()
        self.attendees.clear()
        self._waits.stop()
        self.table.close()
        self.file.release()

    # Coming and going.

    @property
    def claims(self) -> dict[int, SeatClaim]:
        """The open claims, by the seat that is asked for."""
        return self._admission.claims

    def admit(
        self,
        token: str,
        name: str = "",
        watch: bool = False,
        guard: Guard = nullcontext,
        lender: str = "",
    ) -> Attendee:
        """Let someone in as a player, a latecomer or a spectator, or raise `Refusal`.

        The `guard` catches any error that their listener raises. The `lender` is the token of the
        player whose phone they use, if it is not their own.
        """
        attendee = Attendee(self, token, clean_name(name), watch, lender, guard)
        self._admission.admit(attendee)
        return attendee

    def drop(self, attendee: Attendee) -> None:
        """Take out someone whose connection has ended. Their seat is kept for them."""
        if self._admission.remove(attendee):
            self.refresh()

    # What the host decides.

    def start(self) -> None:
        """Deal the first game. Raises `Refusal` while a seat is open."""
        if not self.full:
            raise Refusal(_("A seat is still open: wait for a guest, or give it to the computer."))
        if not self.started:
            self.started = True
            self.table.begin(self.first_game())
            self._dealt.set()

    def offer_seat(self, seat: int, kind: str) -> None:
        """In the lobby: empty the seat, for another person or for a computer level."""
        if not self.started:
            self.hosted.players[seat] = Player("", kind)
            self.free_seat(seat)

    def free_seat(self, seat: int, code: str = "removed") -> None:
        """In the lobby: send the seat's holder away. The seat is again what the host made it."""
        self._admission.dismiss(self.seated().get(seat), code)
        self.hosted.holders.pop(seat, None)
        self.save_seats()
        self.refresh()

    def settle_claim(self, seat: int, agree: bool, refusal: str = "not_approved") -> None:
        """Give a claimed seat to the newcomer, or send them away with the code `refusal`."""
        claim = self.claims.get(seat)
        if claim and agree:
            self.polls.close(claim)
            claim.grant()
        elif claim:
            self._admission.dismiss(claim.newcomer, refusal)
            self.refresh()

    def back_to_lobby(self) -> None:
        """After a game: open every seat to new people."""
        self.started = False
        self.added_seats = 0
        self._waits.ready.clear()
        self.file.record = None
        self.hosted.holders.clear()
        if self.full:  # Every seat that was meant for a person has been removed.
            self.hosted.players[0] = Player("")
        self._admission.send_guests_away()
        self.save_seats()
        self.refresh()

    # What the players ask for.

    def handle(self, seat: int, request: str) -> None:
        """Carry out a seat's request, which the table has allowed. Raises `Refusal`."""
        match request:
            case "step_out":
                self.change_holder(seat, stepped_out=True)
                self.hand_over(seat)
            case "come_back":
                self.change_holder(seat, stepped_out=False)
                self.take_back(seat)
            case "go_home":
                self._go_home(seat)
            case "stop_waiting":
                self._stop_waiting(seat)
            case "undo":
                self._ask_for_undo(seat)
            case "resign":
                self._ask_to_resign(seat)
            case "again":
                self._waits.ready.add(seat)
                self.refresh()
            case "add_seat" | "remove_seat":
                self.added_seats += 1 if request == "add_seat" else -1
                self.refresh()
            case _ if request in REACTION_LABELS:
                if self.seated()[seat].reactions.spend():
                    self._tell(Reacted(seat, request))
            case _:
                self.table.grant(request, [seat])

    def _go_home(self, seat: int) -> None:
        """Give up a seat. The computer finishes the game, and a host stays on to watch."""
        attendee = self.seated()[seat]
        if attendee.is_host:
            attendee.watches = True
            attendee.sit_at(None)
        if not self.started:
            self.free_seat(seat, "went_home")
            return
        self._waits.ready.discard(seat)
        self.change_holder(seat, went_home=True)
        if attendee.is_host:
            self._tell(Changed(), replaced_view_of=attendee)
        else:
            self._admission.dismiss(attendee, "went_home")
        self.hand_over(seat)
        self.refresh()

    def _stop_waiting(self, seat: int) -> None:
        """Stop waiting for those who hold this seat's player up."""
        awaited = set(self._waits.holding_up(seat))
        if self.game_over:
            reading = awaited & self.present()  # They are dealt in as if they had asked for it.
            self._waits.ready |= reading
            awaited -= reading
        for other in awaited:
            self.hand_over(other)
        self.refresh()

    def _ask_for_undo(self, seat: int) -> None:
        if self.game_over:  # Everyone has seen all the cards by now.
            raise refusal("game_over")
        is_being_asked = any(poll.kind == "undo" for poll in self.polls)
        if is_being_asked or self.people() != self.present() or seat not in self.people():
            raise refusal("undo_later")
        self.polls.open(UndoWish(self, seat), self.limits.vote_wait)

    def _ask_to_resign(self, seat: int) -> None:
        self.table.game.resign(seat)  # This changes nothing, but raises if the rules forbid it.
        if any(poll.kind == "resign" for poll in self.polls) or seat not in self.people():
            raise refusal("resign_later")
        self.polls.open(ResignWish(self, seat), self.limits.vote_wait)

    def _deal_next_game(self) -> None:
        """Deal again. Latecomers sit down, and the computer plays for those who never answered."""
        line_up = self.line_up(also_benched=self.people() - self.present() - self._waits.ready)
        for latecomer in self.latecomers():
            line_up.seat(latecomer.token, latecomer.name)
        record = line_up.deal()
        self._waits.ready.clear()
        self.added_seats = 0
        for attendee in self.attendees:
            if not attendee.watches:
                attendee.sit_at(self.seat_of(attendee.token))
        self.table.begin(record)

    def _keep_if_finished(self) -> None:
        if self.table.game.over:
            holders = self.hosted.holders.items()
            seats = {holder.token: seat for seat, holder in holders if not holder.dealt_out}
            record = self.table.record.without_stand_ins()
            self.finished.append(FinishedGame(self.hosted.games, record, seats))

    # Telling.

    def refresh(self) -> None:
        """Settle all that depends on who is here and what they want, and tell everyone."""
        self.polls.settle()
        self._tell(Changed())
        if self._waits.deal_is_due:
            self._deal_next_game()

    def _hear(self, update: Update) -> None:
        """Act on the table's news, and pass it on to those whom it concerns."""
        match update:
            case Notice():  # A full disk or a failed bot is the host's business.
                for attendee in self.attendees:
                    if attendee.is_host:
                        attendee.tell(update)
                if update.final:
                    self._admission.send_guests_away()
            case Changed():
                self.refresh()
            case Moved() | Reset():
                self._keep_if_finished()
                self._tell(update)
                if self.polls or self.game_over:
                    self.refresh()

    def _tell(self, update: Update, replaced_view_of: Attendee | None = None) -> None:
        """Bring everyone's lobby up to date, and give them the news.

        One attendee may have lost their seat. They are told that their view has been replaced.
        """
        briefed = lobbies(self, self.polls, self._waits)
        for attendee, lobby in briefed.items():
            attendee.lobby = lobby
        for attendee in briefed:
            joins_game = self.started and not attendee.started
            attendee.started = self.started
            if joins_game:
                attendee.hear(Reset("deal"))
            else:
                attendee.hear(Reset() if attendee is replaced_view_of else update)
        for watcher in self.watchers:
            watcher()
