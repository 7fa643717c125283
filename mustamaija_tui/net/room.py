"""A hosted table's room: who is in it, who has which seat, and what they are told.

Everyone in it is an `Attendee`: the host's own screen, each page, and each guest on a socket.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from msgspec import structs

from mustamaija_tui.engine.rules import SEAT_COUNTS
from mustamaija_tui.net.attendee import Attendee, Guard
from mustamaija_tui.net.briefing import lobbies
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.line_up import LineUp
from mustamaija_tui.net.polls import Polls
from mustamaija_tui.net.seats import clean_name, distinct_name, open_seat
from mustamaija_tui.net.waits import Waits
from mustamaija_tui.net.wishes import ResignWish, SeatClaim, UndoWish
from mustamaija_tui.storage.hosted_tables import Holder, TableFile
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.table.computers import STAND_IN
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.lobby import Promise
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reacted, Reset, Update
from mustamaija_tui.text.errors import Refusal, refusal, refusal_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import dismissal, farewell
from mustamaija_tui.text.players import is_default_name
from mustamaija_tui.text.reactions import REACTION_LABELS


class FinishedGame(NamedTuple):
    """A game that has ended, kept so that a player who was away still gets its record."""

    number: int
    record: Record
    seats: dict[str, int]  # Of the people who played it, by their tokens.


class Room:
    """Seats those who come to a hosted table, takes their requests, and tells them the news."""

    def __init__(self, file: TableFile, limits: Limits) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits
        self.started = file.record is not None
        # In the lobby the table holds a deal that is never shown, saved or played.
        self.table = Table(file.record or self._first_game(), [file], secret_deals=True)
        self.table.listeners.append(self._hear)
        self.attendees: list[Attendee] = []
        self.polls = Polls(changed=self.refresh)
        self.waits = Waits(self)
        self.added_seats = 0  # For the next game. It is negative if seats are to be removed.
        self.players_vouch = False  # Whether the players may give a seat to a new device.
        self.finished: deque[FinishedGame] = deque(maxlen=limits.missed_records)
        self.watchers: list[Callable[[], None]] = []  # Pages at the door, which show the seats.
        self._dealt = asyncio.Event()
        if self.started:
            self._keep_if_finished()
        else:
            self._save_seats()

    async def run(self, pause: Callable[[], float]) -> None:
        """Play the computer's turns, until cancelled or an outside bot fails."""
        if self.started:  # A reopened table. A new one gets its first game from `start`.
            self.table.open()
        else:
            await self._dealt.wait()
        await play_computers(self.table, pause)

    def close(self) -> None:
        self._send_guests_away()
        self.attendees.clear()
        self.waits.stop()
        self.table.close()
        self.file.release()

    # Who is where.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.record.players if self.started else self.hosted.named_players

    @property
    def game_over(self) -> bool:
        return self.started and self.table.game.over

    @property
    def full(self) -> bool:
        """Whether no seat waits for a guest, so that the game can start."""
        for_people = {seat for seat, player in enumerate(self.hosted.players) if player.human}
        return self.started or for_people <= self.hosted.holders.keys()

    @property
    def has_vacancy(self) -> bool:
        """Whether a newcomer can have a seat: now in the lobby, and otherwise at the next deal."""
        if not self.started:
            return open_seat(self.hosted, "") is not None
        return self._line_up().vacancies > len(self.latecomers())

    @property
    def claims(self) -> dict[int, SeatClaim]:
        """The open claims, by the seat that is asked for."""
        claims = (poll for poll in self.polls if isinstance(poll, SeatClaim))
        return {claim.seat: claim for claim in claims if not claim.is_overtaken()}

    def seated(self) -> dict[int, Attendee]:
        """The attendees who have a seat, by seat."""
        return {each.viewer: each for each in self.attendees if each.viewer is not None}

    def latecomers(self) -> list[Attendee]:
        """Those who wait for a seat at the next deal, in the order in which they came."""
        return [each for each in self.attendees if each.is_latecomer]

    def people(self) -> set[int]:
        """The seats that their holders play for themselves, whether they are connected or not."""
        return {seat for seat in self.hosted.holders if self.players[seat].human}

    def present(self) -> set[int]:
        """The seats whose holders are connected, and play for themselves."""
        return self.people() & self.seated().keys()

    def away(self) -> dict[int, str]:
        """The seats that are kept for someone who is not `present`, with the holders' names."""
        present = self.present()
        return {
            seat: self._name_of_holder(seat)
            for seat, holder in sorted(self.hosted.holders.items())
            if seat not in present and not holder.went_home
        }

    def seat_of(self, token: str) -> int | None:
        """The seat that this token opens. One who went home can open theirs until the next deal."""
        for seat, holder in self.hosted.holders.items():
            if holder.token == token:
                return seat
        return None

    def holds_seat(self, token: str) -> bool:
        """Whether this token's owner has a seat, and has not given it up."""
        seat = self.seat_of(token)
        return seat is not None and not self.hosted.holders[seat].went_home

    def tokens_of(self, seats: Collection[int]) -> set[str]:
        return {self.hosted.holders[seat].token for seat in seats}

    def tokens_on_phone_of(self, lender: str) -> set[str]:
        """The tokens of a phone's owner and of those who share it. Empty for no `lender`."""
        if not lender:
            return set()
        return {lender, *(each.token for each in self.attendees if each.lender == lender)}

    def promises(self) -> dict[Attendee, Promise]:
        """What each latecomer would get if the next game were dealt now."""
        latecomers = self.latecomers()
        if not latecomers:
            return {}
        line_up = self._line_up()
        promises = {}
        for latecomer in latecomers:
            chair = line_up.seat(latecomer.token, latecomer.name)
            inherits = chair.seat if chair and line_up.keeps_score else None
            promises[latecomer] = Promise(gets_seat=chair is not None, inherits=inherits)
        return promises

    def possible_resizings(self) -> list[str]:
        """Which of the requests "add_seat" and "remove_seat" can be made now."""
        if not self.started or self.table.record.goes_on:
            return []
        seats = len(self.players) + self.added_seats
        possible = []
        if seats + 1 in SEAT_COUNTS:
            possible.append("add_seat")
        if seats - 1 in SEAT_COUNTS and self.has_vacancy:
            possible.append("remove_seat")
        return possible

    # Coming and going.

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
        seat = self.seat_of(token)
        if watch:
            self._enter(attendee, None)
        elif seat is None:
            self._admit_newcomer(attendee)
        else:
            self._admit_holder(attendee, seat)
        return attendee

    def drop(self, attendee: Attendee) -> None:
        """Take out someone whose connection has ended. Their seat is kept for them."""
        if self._remove(attendee):
            self.refresh()

    def dismiss(self, attendee: Attendee | None, code: str) -> None:
        """Send someone away, for the reason that the code names."""
        if attendee:
            self._remove(attendee)
            attendee.tell(Notice(partial(farewell, code), code, final=True))

    def give_claimed_seat(self, newcomer: Attendee, seat: int) -> None:
        """Seat someone whose claim has been agreed to.

        A new device becomes the only one that opens the seat. A shared phone is given the seat's
        token instead, so that its holder can move between the two without asking again.
        """
        old_token = self.hosted.holders[seat].token
        if newcomer.lender:
            newcomer.token = old_token
        else:
            self._change_holder(seat, token=newcomer.token)
            for game in self.finished:
                if old_token in game.seats:
                    game.seats[newcomer.token] = game.seats[old_token]
        self._return_to_seat(newcomer, seat)

    def _admit_newcomer(self, attendee: Attendee) -> None:
        """Find a seat for someone who has none, or have them claim the seat that they mean."""
        for older in self.latecomers():
            if older.token == attendee.token:
                self.dismiss(older, "replaced")
        name = attendee.name.casefold()
        away = self.away()
        # Someone with the name of an absent player may be that player, on another device.
        meant = [seat for seat, holder_name in away.items() if holder_name.casefold() == name]
        if not (name or self.has_vacancy):
            meant = list(away)
        if len(meant) == 1:
            self._claim(attendee, meant[0])
        elif not self.has_vacancy:
            raise dismissal("table_full")
        elif self.started:
            self._enter(attendee, None)
        else:
            seat = open_seat(self.hosted, attendee.name)
            assert seat is not None
            self.hosted.holders[seat] = Holder(attendee.token, "")
            self._rename(seat, attendee.name)
            self._enter(attendee, seat)

    def _admit_holder(self, attendee: Attendee, seat: int) -> None:
        """Let someone back to their own seat. A borrowed phone never takes it from their own."""
        sitting = self.seated().get(seat)
        if sitting and attendee.lender and sitting.lender != attendee.lender:
            raise dismissal("seat_in_use")
        may_rename = not self.started or is_default_name(self._name_of_holder(seat))
        if attendee.name and may_rename:
            self._rename(seat, attendee.name)
        self._return_to_seat(attendee, seat)

    def _return_to_seat(self, attendee: Attendee, seat: int) -> None:
        """Give a seat back to its holder, who plays it at once unless they had stepped out."""
        holder = self.hosted.holders[seat]
        name = self._name_of_holder(seat)
        if claim := self.claims.get(seat):
            self.dismiss(claim.newcomer, "not_approved")
        if holder.dealt_out and self.game_over:
            # The finished game was the computer's. They come in at the next deal like anyone else.
            del self.hosted.holders[seat]
            self._save_seats()
            attendee.name = holder.name
            self._enter(attendee, None)
            return
        if holder.went_home or holder.dealt_out:
            self.hosted.holders[seat] = Holder(holder.token, holder.name)
        self._seat_attendee(attendee, seat)
        if holder.dealt_out:
            self._put_in_game(seat, Player(name))
        elif self.started and not self.hosted.holders[seat].stepped_out:
            self._take_back(seat)
        self.refresh()

    def _claim(self, attendee: Attendee, seat: int) -> None:
        """Have a newcomer ask for the seat of someone who is away. Raises `Refusal`."""
        if earlier := self.claims.get(seat):
            if earlier.newcomer.token != attendee.token:
                raise dismissal("not_approved")
            self.dismiss(earlier.newcomer, "replaced")
        self.polls.open(SeatClaim(self, attendee, seat), self.limits.claim_wait)

    def _enter(self, attendee: Attendee, seat: int | None) -> None:
        self._seat_attendee(attendee, seat)
        self.refresh()

    def _seat_attendee(self, attendee: Attendee, seat: int | None) -> None:
        """Put someone in a seat, or with None among those who watch. Raises `Refusal`.

        Whoever was in that seat is sent away, and so is the same spectator's older connection.
        """
        for old in tuple(self.attendees):
            if old.viewer == seat and (seat is not None or old.token == attendee.token):
                self.dismiss(old, "replaced")
        if attendee.watches and self.spectators >= self.limits.spectators:
            raise dismissal("too_many_spectators")
        self.attendees.append(attendee)
        attendee.sit_at(seat)

    def _remove(self, attendee: Attendee) -> bool:
        """Forget an attendee and any claim of theirs. Returns whether they were in the room."""
        for poll in self.polls:
            if isinstance(poll, SeatClaim) and poll.newcomer is attendee:
                self.polls.close(poll)
                return True
        if attendee in self.attendees:
            self.attendees.remove(attendee)
            return True
        return False

    def _send_guests_away(self) -> None:
        self.waits.ready.clear()
        for poll in self.polls:
            self.polls.close(poll)
            if isinstance(poll, SeatClaim):
                self.dismiss(poll.newcomer, "closed")
        for attendee in tuple(self.attendees):
            if not attendee.is_host:
                self.dismiss(attendee, "closed")

    @property
    def spectators(self) -> int:
        """How many only watch. The host's own screen is not counted."""
        return sum(attendee.watches and not attendee.is_host for attendee in self.attendees)

    # What the host decides.

    def start(self) -> None:
        """Deal the first game. Raises `Refusal` while a seat is open."""
        if not self.full:
            raise Refusal(_("A seat is still open: wait for a guest, or give it to the computer."))
        if not self.started:
            self.started = True
            self.table.begin(self._first_game())
            self._dealt.set()

    def offer_seat(self, seat: int, kind: str) -> None:
        """In the lobby: empty the seat, for another person or for a computer level."""
        if not self.started:
            self.hosted.players[seat] = Player("", kind)
            self.free_seat(seat)

    def free_seat(self, seat: int, code: str = "removed") -> None:
        """In the lobby: send the seat's holder away. The seat is again what the host made it."""
        self.dismiss(self.seated().get(seat), code)
        self.hosted.holders.pop(seat, None)
        self._save_seats()
        self.refresh()

    def hand_over(self, seat: int) -> None:
        """Let the computer play the seat until its holder takes it back."""
        self._put_in_game(seat, replace(self.players[seat], kind=STAND_IN, stand_in=True))

    def settle_claim(self, seat: int, agree: bool, refusal: str = "not_approved") -> None:
        """Give a claimed seat to the newcomer, or send them away with the code `refusal`."""
        claim = self.claims.get(seat)
        if claim and agree:
            self.polls.close(claim)
            claim.grant()
        elif claim:
            self.dismiss(claim.newcomer, refusal)
            self.refresh()

    def back_to_lobby(self) -> None:
        """After a game: open every seat to new people."""
        self.started = False
        self.added_seats = 0
        self.file.record = None
        self.hosted.holders.clear()
        if self.full:  # Every seat that was meant for a person has been removed.
            self.hosted.players[0] = Player("")
        self._send_guests_away()
        self._save_seats()
        self.refresh()

    # What the players ask for.

    def handle(self, seat: int, request: str) -> None:
        """Carry out a seat's request, which the table has allowed. Raises `Refusal`."""
        match request:
            case "step_out":
                self._change_holder(seat, stepped_out=True)
                self.hand_over(seat)
            case "come_back":
                self._change_holder(seat, stepped_out=False)
                self._take_back(seat)
            case "go_home":
                self._go_home(seat)
            case "play_on":
                self._play_on(seat)
            case "undo":
                self._ask_for_undo(seat)
            case "resign":
                self._ask_to_resign(seat)
            case "again":
                self.waits.ready.add(seat)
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
        self.waits.ready.discard(seat)
        self._change_holder(seat, went_home=True)
        if attendee.is_host:
            self._tell(Changed(), replaced_view_of=attendee)
        else:
            self.dismiss(attendee, "went_home")
        self.hand_over(seat)
        self.refresh()

    def _play_on(self, seat: int) -> None:
        """Stop waiting for those who hold this seat's player up."""
        awaited = set(self.waits.holding_up(seat))
        if self.game_over:
            reading = awaited & self.present()  # They are dealt in as if they had asked for it.
            self.waits.ready |= reading
            awaited -= reading
        tokens = self.tokens_of(awaited)  # The last hand-over may bring a deal with new places.
        for token in tokens:
            if (other := self.seat_of(token)) is not None:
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

    # Dealing.

    def deal_next_game(self) -> None:
        """Deal again. Latecomers sit down, and the computer plays for those who never answered."""
        line_up = self._line_up(also_benched=self.people() - self.present() - self.waits.ready)
        for latecomer in self.latecomers():
            line_up.seat(latecomer.token, latecomer.name)
        record = line_up.deal()
        self.waits.ready.clear()
        self.added_seats = 0
        for attendee in self.attendees:
            if not attendee.watches:
                attendee.sit_at(self.seat_of(attendee.token))
        self.table.begin(record)

    def _line_up(self, also_benched: Collection[int] = ()) -> LineUp:
        benched = {*(self.hosted.holders.keys() - self.people()), *also_benched}
        absent = benched - self.seated().keys()
        return LineUp(self.hosted, self.table.record, benched, absent, self.added_seats)

    def _first_game(self) -> Record:
        hosted = self.hosted
        return new_game(hosted.named_players, hosted.rules, target=hosted.target, secret=True)

    # Changing a seat, and saving it.

    def _name_of_holder(self, seat: int) -> str:
        """The holder's name. The game has a computer's name there if the holder was dealt out."""
        if self.hosted.holders[seat].dealt_out:
            return self.hosted.named_players[seat].name
        return self.players[seat].name

    def _rename(self, seat: int, name: str) -> None:
        """Name a seat's holder. A game that has ended keeps the names that it was played with."""
        others = [player.name for other, player in enumerate(self.players) if other != seat]
        name = distinct_name(name, others, first_number=seat + 1)
        self._change_holder(seat, name=name)
        if self.started and not (self.game_over or self.hosted.holders[seat].dealt_out):
            self._put_in_game(seat, replace(self.players[seat], name=name))

    def _take_back(self, seat: int) -> None:
        """Let a seat's holder play it again, instead of the computer."""
        self._put_in_game(seat, replace(self.players[seat], kind="human", stand_in=False))

    def _put_in_game(self, seat: int, player: Player) -> None:
        """Change who plays a seat in the game in hand."""
        if self.players[seat] != player:
            self.table.seat(seat, player)

    def _change_holder(self, seat: int, **changes: object) -> None:
        self.hosted.holders[seat] = structs.replace(self.hosted.holders[seat], **changes)
        self._save_seats()

    def _save_seats(self) -> None:
        try:
            self.file.save(self.file.record)
        except OSError as error:
            # In the lobby there may be nobody to hear of it. The deal's own save will warn them.
            if self.started:
                self.table.note_saving({self.file: error})
        else:
            self.table.note_saving({})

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
        if self.waits.deal_is_due:
            self.deal_next_game()

    def notify(self, tokens: Collection[str], code: str) -> None:
        """Tell the players with these tokens why something was not done."""
        for attendee in self.seated().values():
            if attendee.token in tokens:
                attendee.tell(Notice(partial(refusal_text, code), code))

    def _hear(self, update: Update) -> None:
        """Act on the table's news, and pass it on to those whom it concerns."""
        match update:
            case Notice():  # A full disk or a failed bot is the host's business.
                for attendee in self.attendees:
                    if attendee.is_host:
                        attendee.tell(update)
                if update.final:
                    self._send_guests_away()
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
        briefed = lobbies(self)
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
