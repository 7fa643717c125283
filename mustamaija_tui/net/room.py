"""A hosted table's room: who has which seat, and what needs everyone's consent.

Everyone in it is an `Attendee`: the host's own screen, each page, and each guest on a socket.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.net.limits import Allowance, Countdown, Limits
from mustamaija_tui.storage.hosted_tables import Holder, TableFile
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.table.client import DirectClient
from mustamaija_tui.table.computers import STAND_IN
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.lobby import Lobby, Occupant, Presence, Wait
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.table import AIDS, NEW_GAMES, REQUESTS, Table
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reacted, Reset, Update
from mustamaija_tui.text.errors import Refusal, refusal, refusal_text
from mustamaija_tui.text.language import _, speaking
from mustamaija_tui.text.network import dismissal, farewell
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.reactions import REACTION_LABELS
from mustamaija_tui.text.safe import printable

Guard = Callable[[], AbstractContextManager[None]]

_ROOM_REQUESTS = ("again", "agree", "disagree", "vouch", "deny", "step_out", "come_back")


def clean_name(name: str) -> str:
    """On one line, and short enough to show."""
    return printable(" ".join(name.split()), LONGEST_SHOWN)


class FinishedGame(NamedTuple):
    """It waits for the players, named by their `tokens`, who were away when it ended."""

    number: int
    record: Record
    tokens: set[str]


class Attendee(DirectClient):
    """One who still waits for the host to give them a seat has no `lobby`."""

    started = False

    def __init__(self, room: "Room", token: str, guard: Guard) -> None:
        super().__init__(room.table, ())
        self._guard = guard
        self.room, self.token = room, token
        self.is_host = token == room.hosted.own_token
        self.vouched_for_by: set[int | None] = set()
        self.reactions = Allowance(1, room.limits.reactions_per_second)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.room.players

    @property
    def match(self) -> Match:
        """The score before this game."""
        return self._table.record.match or Match((0,) * len(self.players))

    @property
    def finished_record(self) -> Record | None:
        """It shows every card, so a spectator never gets it."""
        return super().finished_record if self.seats else None

    def earlier_games(self) -> list[Events]:
        now = self.room.hosted.games
        of_the_match = range(now - sum(self.match.losses), now)
        return [
            it.record.game.events(None) for it in self.room.finished if it.number in of_the_match
        ]

    def hindrance(self, request: str) -> str:
        if (code := super().hindrance(request)) or request not in REQUESTS:
            return code
        return self._table.hindrance(request, self.seats)

    def send(self, move: Move) -> None:
        self._check_seated()
        if self.view.to_move not in (self.viewer, None) or self.viewer not in self.room.present():
            raise refusal("out_of_turn")
        super().send(move)

    def request(self, request: str, level: str = "") -> None:
        if request in ("vouch", "deny"):  # The host is asked too, with or without a seat.
            return self.room.vouch(self, request == "vouch")
        self._check_seated()
        if code := self.hindrance(request):
            raise refusal(code)
        return self.room.handle(self.seats[0], request)

    async def run(self, pause: Callable[[], float]) -> None:
        """The room keeps the game going, so this only stays."""
        try:
            await asyncio.Future()
        finally:
            self.room.drop(self)

    def tell(self, update: Update) -> None:
        """Pass news on to the listener, whose errors must not reach whoever caused the news."""
        with self._guard(), speaking(None):  # The news may come from a page in another language.
            super().tell(update)

    def _check_seated(self) -> None:
        if self.stopped or not (self.seats and self.started):
            raise refusal("not_started" if self.seats else "no_seat")


class Room:
    """`claims` are newcomers who ask for the seat of someone away, and wait for the host's word.

    Where `players_vouch`, the word of all the people who are playing is as good.
    """

    def __init__(self, file: TableFile, limits: Limits) -> None:
        self.file, self.hosted, self.limits = file, file.hosted, limits
        self.started = file.record is not None
        # In the lobby the table holds a deal that is never shown, saved or played.
        self.table = Table(file.record or self._deal(), [file], secret_deals=True)
        self.table.listeners.append(self._hear)
        self.claims: dict[int, Attendee] = {}
        self.players_vouch = False
        self.finished: deque[FinishedGame] = deque(maxlen=limits.missed_records)
        self.watchers: list[Callable[[], None]] = []  # Pages at the door, which show the seats.
        self._attendees: list[Attendee] = []
        self._dealt = asyncio.Event()
        self._undo_asker: int | None = None
        self._undecided: set[int] = set()
        self._ready: set[int] = set()
        self._countdown = Countdown(partial(self._tell, Changed()))
        if self.started:
            self._keep_if_finished()
        else:
            self._save_seats()

    async def run(self, pause: Callable[[], float]) -> None:
        """Play the computer's turns, until cancelled or an outside bot fails."""
        if self.started:
            self.table.open()
        else:
            await self._dealt.wait()
        await play_computers(self.table, pause)

    def close(self) -> None:
        self._send_guests_away()
        self._attendees.clear()
        self._countdown.plan(None)
        self.table.close()
        self.file.release()

    # Who is where.

    def seated(self) -> dict[int, Attendee]:
        return {each.viewer: each for each in self._attendees if each.viewer is not None}

    def present(self) -> set[int]:
        """The seats whose holders are here and play for themselves."""
        return {seat for seat in self.seated() if self.players[seat].human}

    def away(self) -> dict[int, str]:
        """The seats whose holders are not `present`, with their names."""
        gone = self.hosted.holders.keys() - self.present()
        return {seat: self.players[seat].name for seat in sorted(gone)}

    @property
    def full(self) -> bool:
        return self.started or self._open_seat("") is None

    def seat_of(self, token: str) -> int | None:
        return next((seat for seat, it in self.hosted.holders.items() if it.token == token), None)

    def admit(
        self, token: str, name: str = "", watch: bool = False, guard: Guard = nullcontext
    ) -> Attendee:
        """Let someone in, or raise `Refusal`. They are told all news inside the `guard`."""
        attendee = Attendee(self, token, guard)
        seat = self.seat_of(token)
        name = clean_name(name)
        lost_device = name.casefold() in map(str.casefold, self.away().values())
        if seat is None and not (self.started or lost_device):
            seat = self._open_seat(name)
        if watch:
            self._enter(attendee, None)
        elif seat is None:
            self._claim(attendee, name)
        else:
            if not self.started and (name or seat not in self.hosted.holders):
                self.hosted.holders[seat] = Holder(token, self._distinct(name, seat))
                self._save_seats()
            self._enter(attendee, seat)
        return attendee

    def drop(self, attendee: Attendee) -> None:
        """The seat is kept for its holder."""
        if attendee in (*self._attendees, *self.claims.values()):
            self._remove(attendee)
            self._seats_changed()

    # What the host decides.

    def start(self) -> None:
        """Raises `Refusal`."""
        if not self.full:
            raise Refusal(_("A seat is still open: wait for a guest, or give it to the computer."))
        if not self.started:
            self.started = True
            self.table.begin(self._deal())
            self._dealt.set()

    def offer_seat(self, seat: int, kind: str) -> None:
        """In the lobby: empty the seat, for another person or for a computer level."""
        if self.started:
            return
        self._dismiss(self.claims.get(seat), "not_approved")
        self._dismiss(self.seated().get(seat), "removed")
        self.hosted.holders.pop(seat, None)
        self.hosted.players[seat] = Player("", kind)
        self._save_seats()
        self._seats_changed()

    def hand_over(self, seat: int) -> None:
        """The computer plays the seat until its holder takes it back."""
        self._let_play(seat, STAND_IN)

    def settle_claim(self, seat: int, agree: bool, refusal: str = "not_approved") -> None:
        """Agreeing ties the seat to the newcomer's device, and the lost one opens it no more."""
        if not (attendee := self.claims.pop(seat, None)):
            return
        if not agree:
            self._dismiss(attendee, refusal)
            self._seats_changed()
            return
        lost = self.hosted.holders[seat]
        self.hosted.holders[seat] = Holder(attendee.token, lost.name)
        for game in self.finished:
            if lost.token in game.tokens:
                game.tokens.add(attendee.token)
        self._save_seats()
        self._enter(attendee, seat)

    def back_to_lobby(self) -> None:
        """After a game: open every seat to new people."""
        self.started, self.file.record = False, None
        self.hosted.holders.clear()
        self._send_guests_away()
        self._save_seats()
        self._seats_changed()

    # What the players ask for.

    def handle(self, seat: int, request: str) -> None:
        """For a request that the table allows. Raises `Refusal`."""
        match request:
            case "step_out" | "come_back":
                holder, out = self.hosted.holders[seat], request == "step_out"
                self.hosted.holders[seat] = Holder(holder.token, holder.name, stepped_out=out)
                self._let_play(seat, STAND_IN if out else "human")
            case "undo":
                self._ask_for_undo(seat)
            case "agree" | "disagree":
                self._vote(seat, request == "agree")
            case "again":
                self._ready.add(seat)
                self._seats_changed()
            case _ if request in REACTION_LABELS:
                if self.seated()[seat].reactions.spend():
                    self._tell(Reacted(seat, request))
            case _:
                self.table.grant(request, [seat])

    def _ask_for_undo(self, seat: int) -> None:
        if self.table.game.over:  # Everyone has seen all the cards by now.
            raise refusal("game_over")
        people = {other for other, player in enumerate(self.players) if player.human}
        if self._undo_asker is not None or people != self.present() or seat not in people:
            raise refusal("undo_later")
        self._undo_asker, self._undecided = seat, people
        self._vote(seat, agree=True)

    def _vote(self, seat: int, agree: bool) -> None:
        if seat not in self._undecided:
            return
        if agree:
            self._undecided.remove(seat)
        if agree and self._undecided:
            self._tell(Changed())
        else:
            self._end_poll("" if agree else "undo_declined")

    def _end_poll(self, refusal: str) -> None:
        if (asker := self._undo_asker) is None:
            return
        agreed = self.present() - self._undecided
        self._forget_wishes()
        if not refusal:
            self.table.grant("undo", [asker])
            return
        self._tell(Changed())
        for seat in agreed:
            self.seated()[seat].tell(Notice(partial(refusal_text, refusal), refusal))

    def _claim_put_to(self, asked: Attendee) -> int | None:
        """The seat whose newcomer waits for this person's word."""
        vouches = self.players_vouch and self.started and asked.viewer in self.present()
        waiting = (n for n, it in self.claims.items() if asked.viewer not in it.vouched_for_by)
        return next(waiting, None) if asked.is_host or vouches else None

    def vouch(self, asked: Attendee, agree: bool) -> None:
        if (seat := self._claim_put_to(asked)) is None:
            return
        if asked.is_host or not agree:
            self.settle_claim(seat, agree)
        else:
            self.claims[seat].vouched_for_by.add(asked.viewer)
            self._seats_changed()

    def _again(self) -> None:
        self._forget_wishes()
        self.table.grant("again", ())

    def _forget_wishes(self) -> None:
        self._undo_asker, self._undecided, self._ready = None, set(), set()

    def _keep_time(self) -> Wait | None:
        """Count down whatever the table is waiting for. Gives the wait, if it is worth showing."""
        clock, limits, game, present = self._countdown, self.limits, self.table.game, self.present()
        mover = game.state.to_move if self.started and not self.table.computer_to_move else None
        host_decides = self.seat_of(self.hosted.own_token) in present
        if self._undo_asker is not None:
            clock.plan("undo", limits.vote_wait, partial(self._end_poll, "undo_unanswered"))
            return Wait("undo", self._undo_asker, round(clock.left))
        if self._ready:
            clock.plan("next_game", limits.next_game_wait, self._again)
            return Wait("next_game", None, round(clock.left))
        if mover is None or host_decides or not present - {mover}:
            clock.plan(None)
            return None
        patience = limits.idle_wait if mover in present else limits.away_wait
        turn = self.hosted.games, len(game.steps), patience
        clock.plan(turn, patience, partial(self.hand_over, mover))
        just_thinking = mover in present and clock.left == patience
        return None if just_thinking else Wait("move", mover, round(clock.left))

    # Seats.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.record.players if self.started else self.hosted.named_players

    def _presence(self, seat: int) -> Presence:
        if seat not in self.hosted.holders:
            return "open" if self.players[seat].human else "here"
        return "ready" if seat in self._ready else "here" if seat in self.present() else "away"

    def _open_seat(self, name: str) -> int | None:
        """The seat that bears this name, or else one that is meant for anybody."""
        players, holders = self.hosted.players, self.hosted.holders

        def drawbacks(seat: int) -> tuple[bool, bool]:
            meant_for = players[seat].name.casefold()
            return meant_for != name.casefold(), bool(meant_for)

        free = (seat for seat, player in enumerate(players) if player.human and seat not in holders)
        return min(free, key=drawbacks, default=None)

    def _distinct(self, name: str, seat: int) -> str:
        """A namesake gets a number: the seat's, unless that name is taken too."""
        taken = {it.name.casefold() for other, it in enumerate(self.players) if other != seat}
        numbered = (f"{name[: LONGEST_SHOWN - 3]} {n}" for n in count(seat + 1))
        return next(each for each in chain([name], numbered) if each.casefold() not in taken)

    def _claim(self, attendee: Attendee, name: str) -> None:
        """A name only tells which seat is meant: the host decides who gets it."""
        meant = [seat for seat, it in self.away().items() if name.casefold() in ("", it.casefold())]
        if len(meant) != 1:
            raise dismissal("table_full")
        earlier = self.claims.get(meant[0])
        if earlier and earlier.token != attendee.token:
            raise dismissal("not_approved")
        self._dismiss(earlier, "replaced")
        self.claims[meant[0]] = attendee
        self._tell(Changed())

    def _enter(self, attendee: Attendee, seat: int | None) -> None:
        for old in tuple(self._attendees):
            if old.viewer == seat and (seat is not None or old.token == attendee.token):
                self._dismiss(old, "replaced")
        if seat is None and self._spectators >= self.limits.spectators:
            raise dismissal("too_many_spectators")
        self._attendees.append(attendee)
        if seat is not None:
            attendee.seats, attendee.viewer = (seat,), seat
            self._dismiss(self.claims.get(seat), "not_approved")  # Its holder has come back.
            if not self.hosted.holders[seat].stepped_out:
                self._let_play(seat, "human")
        self._seats_changed()

    def _let_play(self, seat: int, kind: str) -> None:
        if self.started and self.players[seat].kind != kind:
            self.table.seat(seat, replace(self.players[seat], kind=kind))

    def _remove(self, attendee: Attendee) -> None:
        self._attendees = [other for other in self._attendees if other is not attendee]
        self.claims = {seat: other for seat, other in self.claims.items() if other is not attendee}

    def _dismiss(self, attendee: Attendee | None, code: str) -> None:
        if attendee:
            self._remove(attendee)
            attendee.tell(Notice(partial(farewell, code), code, final=True))

    def _send_guests_away(self) -> None:
        self._forget_wishes()
        for attendee in (*self.claims.values(), *self._attendees):
            if not attendee.is_host:
                self._dismiss(attendee, "closed")

    @property
    def _spectators(self) -> int:
        """The host's own screen is not counted as one."""
        return sum(not it.seats and not it.is_host for it in self._attendees)

    # Saving and telling.

    def _deal(self) -> Record:
        hosted = self.hosted
        return new_game(hosted.named_players, hosted.rules, target=hosted.target, secret=True)

    def _save_seats(self) -> None:
        try:
            self.file.save(self.file.record)
        except OSError as error:
            if self.started:  # In the lobby there may be nobody to hear it, so the deal warns.
                self.table.note_saving({self.file: error})
        else:
            self.table.note_saving({})

    def _keep_if_finished(self) -> None:
        if self.table.game.over:
            tokens = {holder.token for holder in self.hosted.holders.values()}
            self.finished.append(FinishedGame(self.hosted.games, self.table.record, tokens))

    def _seats_changed(self) -> None:
        """An undo needs the same company throughout. The next game waits only for those here."""
        if self._undo_asker is not None:
            if self.present() != {seat for seat, it in enumerate(self.players) if it.human}:
                self._end_poll("undo_overtaken")
        elif not self._ready & self.present():
            self._forget_wishes()
        elif self._ready >= self.present():
            self._again()
        for seat, newcomer in tuple(self.claims.items()):
            if self.present() and newcomer.vouched_for_by >= self.present():
                self.settle_claim(seat, agree=True)
        self._tell(Changed())

    def _hear(self, update: Update) -> None:
        game = self.table.game
        match update:
            case Notice():  # A full disk or a failed bot is the host's business.
                for attendee in self._attendees:
                    if attendee.is_host:
                        attendee.tell(update)
                if update.final:
                    self._send_guests_away()
            case Changed():
                self._seats_changed()
            case Moved():
                self._keep_if_finished()
                self._tell(update)
                if game.over or self.players[game.steps[-1].turn.seat].human:
                    self._end_poll("undo_overtaken")
            case Reset():
                self._tell(update)

    def _tell(self, update: Update) -> None:
        hosted, spectators, wait = self.hosted, self._spectators, self._keep_time()
        seats = tuple(
            Occupant(player.name, player.kind, self._presence(seat))
            for seat, player in enumerate(self.players)
        )
        aids = ["undo"] * hosted.allows_undo + ["hint"] * hosted.allows_hints
        allowed = (*aids, *sorted(REQUESTS - AIDS - NEW_GAMES), *_ROOM_REQUESTS, *REACTION_LABELS)
        for each in tuple(self._attendees):
            asker = self._undo_asker if each.viewer in self._undecided else None
            pending = asker, self._claim_put_to(each), wait
            each.lobby = Lobby(
                each.viewer, seats, spectators, hosted.rules, hosted.target, allowed, *pending
            )
            joins_game, each.started = self.started and not each.started, self.started
            each.hear(Reset("deal") if joins_game else update)
        for watcher in self.watchers:
            watcher()
