"""A hosted table's room: it takes people's requests, and sends them updates.

Everyone in it is an `Attendee`: the host's own screen, each guest in a browser, and each guest at a
terminal. The table is "in the lobby" until its first deal. A latecomer watches until the next deal,
and then gets a seat.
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
    """Runs a hosted table: carries out its people's requests, deals the games and sends updates."""

    def __init__(self, file: TableFile, limits: Limits) -> None:
        super().__init__(file, limits)
        self.table.listeners.append(self._hear)
        self.polls = Polls(changed=self.refresh)
        # These are called after every update. Browsers use them, since a page shows which seats
        # are free even before its guest has joined.
        self.watchers: list[Callable[[], None]] = []
        self._admission = Admission(self, self.polls, changed=self.refresh)
        self._waits = Waits(self, changed=self.refresh, deal=self._deal_next_game)
        self._dealt = asyncio.Event()
        if self.started:
            self._remember_if_finished()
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
        """Empty a seat, and set its `kind` to "human" or a computer level.

        This does nothing once the game has started.
        """
        if not self.started:
            self.hosted.players[seat] = Player("", kind)
            self.free_seat(seat)

    def free_seat(self, seat: int, code: str = "removed") -> None:
        """Empty a seat in the lobby, and send its holder away for the reason that `code` names.

        The seat goes back to what the host set it to: open to a guest, or a computer's.
        """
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
        """Send the guests away after a game, and return to the lobby with every seat empty."""
        self.started = False
        self.added_seats = 0
        self._waits.ready.clear()
        self.file.record = None
        self.hosted.holders.clear()
        if self.full:
            # A table that is full with nobody at it has only computers. Open a seat for a guest.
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
                if self.seated()[seat].reactions.spend():  # Too frequent reactions are dropped.
                    self._tell(Reacted(seat, request))
            case _:
                self.table.grant(request, [seat])

    def _go_home(self, seat: int) -> None:
        """Let a player give up their seat for good. The computer finishes the game for them.

        A guest is then sent away. The host becomes a spectator, so that the table stays open.
        """
        attendee = self.seated()[seat]
        if attendee.is_host:
            # With no seat, the host is not sent away when the seat is freed below.
            attendee.watches = True
            attendee.sit_at(None)
        if not self.started:
            self.free_seat(seat, "went_home")
            return
        self._waits.ready.discard(seat)
        self.change_holder(seat, went_home=True)
        if attendee.is_host:
            self._tell(Changed(), unseated=attendee)
        else:
            self._admission.dismiss(attendee, "went_home")
        self.hand_over(seat)
        self.refresh()

    def _stop_waiting(self, seat: int) -> None:
        """Go on without the slow or absent players, as the player of `seat` has asked.

        The computer takes over their seats. Between games, though, those who are connected are
        simply counted as ready for the next game.
        """
        awaited = set(self._waits.holding_up(seat))
        if self.game_over:
            connected = awaited & self.present()
            self._waits.ready |= connected
            awaited -= connected
        for awaited_seat in awaited:
            self.hand_over(awaited_seat)
        self.refresh()

    def _ask_for_undo(self, seat: int) -> None:
        """Open a poll on this seat's wish to undo. Raises `Refusal` if none can be held now."""
        if self.game_over:  # Everyone has seen all the cards by now.
            raise refusal("game_over")
        already_asked = any(poll.kind == "undo" for poll in self.polls)
        a_voter_is_away = self.people() != self.present()
        computer_plays_seat = seat not in self.people()
        if already_asked or a_voter_is_away or computer_plays_seat:
            raise refusal("undo_later")
        self.polls.open(UndoWish(self, seat), self.limits.vote_wait)

    def _ask_to_resign(self, seat: int) -> None:
        """Open a poll on this seat's wish to resign. Raises `Refusal` if none can be held now."""
        self.table.game.resign(seat)  # This changes nothing, but raises if the rules forbid it.
        already_asked = any(poll.kind == "resign" for poll in self.polls)
        computer_plays_seat = seat not in self.people()
        if already_asked or computer_plays_seat:
            raise refusal("resign_later")
        self.polls.open(ResignWish(self, seat), self.limits.vote_wait)

    def _deal_next_game(self) -> None:
        """Deal the next game, with the latecomers in the vacant seats.

        The computer plays for anyone who is disconnected and did not ask for this game.
        """
        disconnected = self.people() - self.present()
        line_up = self.line_up(also_benched=disconnected - self._waits.ready)
        for latecomer in self.latecomers():
            line_up.seat(latecomer.token, latecomer.name)
        record = line_up.deal()
        self._waits.ready.clear()
        self.added_seats = 0
        # The deal may have moved people, so each one's seat is looked up again.
        for attendee in self.attendees:
            if not attendee.watches:
                attendee.sit_at(self.seat_of(attendee.token))
        self.table.begin(record)

    def _remember_if_finished(self) -> None:
        """If the game is over, add it to `finished`, with the seat of each person dealt into it."""
        if self.table.game.over:
            holders = self.hosted.holders.items()
            seats = {holder.token: seat for seat, holder in holders if not holder.dealt_out}
            record = self.table.record.without_stand_ins()
            self.finished.append(FinishedGame(self.hosted.games, record, seats))

    # Telling.

    def refresh(self) -> None:
        """Act on a change in the room: end decided polls, update everyone, and deal if due."""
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
                self._remember_if_finished()
                self._tell(update)
                # A move can make a poll obsolete, and a game's end can make the next deal due.
                if self.polls or self.game_over:
                    self.refresh()

    def _tell(self, update: Update, unseated: Attendee | None = None) -> None:
        """Bring everyone's lobby up to date, and send them the update.

        `unseated` is someone who has just lost their seat. They are sent a `Reset` instead, because
        they may no longer see that seat's cards.
        """
        new_lobbies = lobbies(self, self.polls, self._waits)
        for attendee, lobby in new_lobbies.items():
            attendee.lobby = lobby
        for attendee in new_lobbies:
            is_new_to_game = self.started and not attendee.started
            attendee.started = self.started
            if is_new_to_game:
                attendee.hear(Reset("deal"))  # They need the whole game, and not just one change.
            elif attendee is unseated:
                attendee.hear(Reset())
            else:
                attendee.hear(update)
        for watcher in self.watchers:
            watcher()
