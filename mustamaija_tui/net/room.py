"""A hosted table's room: who has which seat, and what needs everyone's consent.

Everyone in it is an `Attendee`: the host's own screen, each page, and each guest on a socket.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.net.limits import Allowance, Countdown, Limits
from mustamaija_tui.net.seats import distinct_name, open_seat
from mustamaija_tui.net.undo_vote import UndoVote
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

# Makes a block that catches one attendee's errors, so that they harm nobody else.
Guard = Callable[[], AbstractContextManager[None]]

_ROOM_REQUESTS = ("again", "agree", "disagree", "vouch", "deny", "step_out", "come_back")


def clean_name(name: str) -> str:
    """A typed name, put on one line and cut short enough to show."""
    return printable(" ".join(name.split()), LONGEST_SHOWN)


class FinishedGame(NamedTuple):
    """A game that has ended, kept so that a player who was away still gets its record."""

    number: int
    record: Record
    tokens: set[str]  # Of those who played it.


class Attendee(DirectClient):
    """One person's or device's place in a room, as a player or as a spectator.

    A newcomer who still waits to be given a seat has no `lobby` yet.
    """

    started = False

    def __init__(self, room: "Room", token: str, guard: Guard) -> None:
        super().__init__(room.table, ())
        self._guard = guard
        self.room = room
        self.token = token
        self.is_host = token == room.hosted.own_token
        self.vouched_for_by: set[int | None] = set()  # The seats that agree to their claim.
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
        """The record of a game that has ended. It shows every card, so no spectator gets it."""
        return super().finished_record if self.seats else None

    def earlier_games(self) -> list[Events]:
        """The match's earlier games that the room still has, as a spectator saw them."""
        current = self.room.hosted.games
        of_the_match = range(current - sum(self.match.losses), current)
        games = [game for game in self.room.finished if game.number in of_the_match]
        return [game.record.game.events(None) for game in games]

    def hindrance(self, request: str) -> str:
        """The code of what prevents this request now. Empty if nothing does."""
        if code := super().hindrance(request):
            return code
        if request in REQUESTS:
            return self._table.hindrance(request, self.seats)
        return ""

    def send(self, move: Move) -> None:
        self._check_seated()
        anothers_turn = self.view.to_move not in (self.viewer, None)
        if anothers_turn or self.viewer not in self.room.present():
            raise refusal("out_of_turn")
        super().send(move)

    def request(self, request: str, level: str = "") -> None:
        if request in ("vouch", "deny"):  # The host is asked too, with or without a seat.
            self.room.vouch(self, agree=request == "vouch")
            return
        self._check_seated()
        if code := self.hindrance(request):
            raise refusal(code)
        self.room.handle(self.seats[0], request)

    async def run(self, pause: Callable[[], float]) -> None:
        """Wait until cancelled, then leave the room. The game itself is run by `Room.run`."""
        try:
            await asyncio.Future()
        finally:
            self.room.drop(self)

    def tell(self, update: Update) -> None:
        """Pass an update to the listener. The guard keeps its errors from reaching the caller."""
        with self._guard(), speaking(None):  # Not in the language of whoever caused the update.
            super().tell(update)

    def _check_seated(self) -> None:
        if not self.seats:
            raise refusal("no_seat")
        if self.stopped or not self.started:
            raise refusal("not_started")


class Room:
    """Seats those who come to a hosted table, takes their requests, and tells them the news."""

    def __init__(self, file: TableFile, limits: Limits) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits
        self.started = file.record is not None
        # In the lobby the table holds a deal that is never shown, saved or played.
        self.table = Table(file.record or self._deal(), [file], secret_deals=True)
        self.table.listeners.append(self._hear)
        # Newcomers who ask for the seat of someone who is away, and wait for the host's word.
        self.claims: dict[int, Attendee] = {}
        self.players_vouch = False  # Whether the players together may agree to a claim too.
        self.finished: deque[FinishedGame] = deque(maxlen=limits.missed_records)
        self.watchers: list[Callable[[], None]] = []  # Pages at the door, which show the seats.
        self._attendees: list[Attendee] = []
        self._dealt = asyncio.Event()
        self._undo_vote: UndoVote | None = None
        self._ready: set[int] = set()  # The seats that have asked for the next game.
        self._countdown = Countdown(partial(self._tell, Changed()))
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
        self._attendees.clear()
        self._countdown.plan(None)  # This stops the countdown.
        self.table.close()
        self.file.release()

    # Who is where.

    def seated(self) -> dict[int, Attendee]:
        """The attendees who have a seat, by seat."""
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
        return self.started or open_seat(self.hosted, "") is None

    def seat_of(self, token: str) -> int | None:
        for seat, holder in self.hosted.holders.items():
            if holder.token == token:
                return seat
        return None

    def admit(
        self, token: str, name: str = "", watch: bool = False, guard: Guard = nullcontext
    ) -> Attendee:
        """Let someone in as a player or a spectator, or raise `Refusal`.

        The `guard` catches any error that their listener raises.
        """
        attendee = Attendee(self, token, guard)
        seat = self.seat_of(token)
        name = clean_name(name)
        # Someone with the name of an absent player may be that player, on another device.
        may_be_returning = name.casefold() in map(str.casefold, self.away().values())
        if seat is None and not (self.started or may_be_returning):
            seat = open_seat(self.hosted, name)
        if watch:
            self._enter(attendee, None)
        elif seat is None:
            self._claim(attendee, name)
        else:
            if not self.started and (name or seat not in self.hosted.holders):
                self.hosted.holders[seat] = Holder(token, distinct_name(self.players, name, seat))
                self._save_seats()
            self._enter(attendee, seat)
        return attendee

    def drop(self, attendee: Attendee) -> None:
        """Take out someone who has left. Their seat is kept for them."""
        if attendee in (*self._attendees, *self.claims.values()):
            self._remove(attendee)
            self._seats_changed()

    # What the host decides.

    def start(self) -> None:
        """Deal the first game. Raises `Refusal` while a seat is open."""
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
        """Let the computer play the seat until its holder takes it back."""
        self._let_play(seat, STAND_IN)

    def settle_claim(self, seat: int, agree: bool, refusal: str = "not_approved") -> None:
        """Give a claimed seat to the newcomer, or send them away with the code `refusal`.

        If they get it, the seat belongs to their device, and the old device no longer opens it.
        """
        attendee = self.claims.pop(seat, None)
        if not attendee:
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
        self.started = False
        self.file.record = None
        self.hosted.holders.clear()
        self._send_guests_away()
        self._save_seats()
        self._seats_changed()

    # What the players ask for.

    def handle(self, seat: int, request: str) -> None:
        """Carry out a seat's request, which the table has allowed. Raises `Refusal`."""
        match request:
            case "step_out" | "come_back":
                self._set_stepped_out(seat, stepped_out=request == "step_out")
            case "undo":
                self._ask_for_undo(seat)
            case "agree" | "disagree":
                self._vote(seat, agree=request == "agree")
            case "again":
                self._ready.add(seat)
                self._seats_changed()
            case _ if request in REACTION_LABELS:
                if self.seated()[seat].reactions.spend():
                    self._tell(Reacted(seat, request))
            case _:
                self.table.grant(request, [seat])

    def _set_stepped_out(self, seat: int, stepped_out: bool) -> None:
        holder = self.hosted.holders[seat]
        self.hosted.holders[seat] = Holder(holder.token, holder.name, stepped_out)
        self._let_play(seat, STAND_IN if stepped_out else "human")

    def _ask_for_undo(self, seat: int) -> None:
        """Open a vote on an undo, with the asker's own vote already given."""
        if self.table.game.over:  # Everyone has seen all the cards by now.
            raise refusal("game_over")
        people = self._people()
        if self._undo_vote or people != self.present() or seat not in people:
            raise refusal("undo_later")
        self._undo_vote = UndoVote(asker=seat, undecided=people)
        self._vote(seat, agree=True)

    def _vote(self, seat: int, agree: bool) -> None:
        vote = self._undo_vote
        if not (vote and vote.waits_for(seat)):
            return
        if not agree:
            self._call_off_undo("undo_declined")
            return
        vote.agree(seat)
        if vote.passed:
            self._forget_wishes()
            self.table.grant("undo", [vote.asker])
        else:
            self._tell(Changed())

    def _call_off_undo(self, code: str) -> None:
        """End the vote on an undo, if there is one, and tell those who had agreed why."""
        if not self._undo_vote:
            return
        agreed = self.present() - self._undo_vote.undecided
        self._forget_wishes()
        self._tell(Changed())
        for seat in agreed:
            self.seated()[seat].tell(Notice(partial(refusal_text, code), code))

    def _undo_put_to(self, asked: Attendee) -> int | None:
        """The seat whose undo waits for this person's vote."""
        vote = self._undo_vote
        return vote.asker if vote and vote.waits_for(asked.viewer) else None

    def _claim_put_to(self, asked: Attendee) -> int | None:
        """The seat whose newcomer waits for this person's word."""
        may_vouch = self.players_vouch and self.started and asked.viewer in self.present()
        if asked.is_host or may_vouch:
            for seat, newcomer in self.claims.items():
                if asked.viewer not in newcomer.vouched_for_by:
                    return seat
        return None

    def vouch(self, asked: Attendee, agree: bool) -> None:
        """Take this person's answer to a claim.

        The host's answer settles it, and so does anybody's no. A player's yes waits for the others.
        """
        seat = self._claim_put_to(asked)
        if seat is None:
            return
        if asked.is_host or not agree:
            self.settle_claim(seat, agree)
        else:
            self.claims[seat].vouched_for_by.add(asked.viewer)
            self._seats_changed()

    def _deal_next_game(self) -> None:
        self._forget_wishes()
        self.table.grant("again", ())

    def _forget_wishes(self) -> None:
        """Forget any vote on an undo, and who was ready for the next game."""
        self._undo_vote = None
        self._ready = set()

    # The clocks.

    def _keep_time(self) -> Wait | None:
        """Count down whatever the table is waiting for. Returns the wait, if worth showing."""
        clock = self._countdown
        if self._undo_vote:
            give_up = partial(self._call_off_undo, "undo_unanswered")
            clock.plan("undo", self.limits.vote_wait, give_up)
            return Wait("undo", self._undo_vote.asker, round(clock.left))
        if self._ready:
            clock.plan("next_game", self.limits.next_game_wait, self._deal_next_game)
            return Wait("next_game", None, round(clock.left))
        return self._time_the_move()

    def _time_the_move(self) -> Wait | None:
        """Count down to the computer taking over from a person who does not move."""
        clock = self._countdown
        mover = self._timed_mover()
        if mover is None:
            clock.plan(None)
            return None
        is_here = mover in self.present()
        patience = self.limits.idle_wait if is_here else self.limits.away_wait
        # A new game, a new move, or the mover's leaving or return starts the count again.
        turn = (self.hosted.games, len(self.table.game.steps), patience)
        clock.plan(turn, patience, partial(self.hand_over, mover))
        just_thinking = is_here and clock.left == patience
        return None if just_thinking else Wait("move", mover, round(clock.left))

    def _timed_mover(self) -> int | None:
        """The seat of the person whose move is on the clock.

        No clock runs while the host is playing and so can decide, or while nobody else is waiting.
        """
        if not self.started or self.table.computer_to_move:
            return None
        mover = self.table.game.state.to_move
        present = self.present()
        host_decides = self.seat_of(self.hosted.own_token) in present
        others_wait = bool(present - {mover})
        return mover if others_wait and not host_decides else None

    # Seats.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.record.players if self.started else self.hosted.named_players

    def _people(self) -> set[int]:
        """The seats that people play, whether they are here or not."""
        return {seat for seat, player in enumerate(self.players) if player.human}

    def _presence(self, seat: int) -> Presence:
        if seat not in self.hosted.holders:
            return "open" if self.players[seat].human else "here"
        if seat in self._ready:
            return "ready"
        return "here" if seat in self.present() else "away"

    def _claim(self, attendee: Attendee, name: str) -> None:
        """Have a newcomer ask for the seat of someone who is away. Raises `Refusal`.

        The name only tells which seat is meant: the host decides who gets it.
        """
        meant = [
            seat
            for seat, holder_name in self.away().items()
            if not name or name.casefold() == holder_name.casefold()
        ]
        if len(meant) != 1:
            raise dismissal("table_full")
        seat = meant[0]
        earlier = self.claims.get(seat)
        if earlier and earlier.token != attendee.token:
            raise dismissal("not_approved")
        self._dismiss(earlier, "replaced")
        self.claims[seat] = attendee
        self._tell(Changed())

    def _enter(self, attendee: Attendee, seat: int | None) -> None:
        """Put someone in a seat, or with None among the spectators. Raises `Refusal`.

        Whoever was in that seat is sent away, and so is the same spectator's older connection.
        """
        for old in tuple(self._attendees):
            if old.viewer == seat and (seat is not None or old.token == attendee.token):
                self._dismiss(old, "replaced")
        if seat is None and self._spectators >= self.limits.spectators:
            raise dismissal("too_many_spectators")
        self._attendees.append(attendee)
        if seat is not None:
            attendee.seats = (seat,)
            attendee.viewer = seat
            self._dismiss(self.claims.get(seat), "not_approved")  # Its holder has come back.
            if not self.hosted.holders[seat].stepped_out:
                self._let_play(seat, "human")
        self._seats_changed()

    def _let_play(self, seat: int, kind: str) -> None:
        """Change who plays the seat in a game: "human", or a computer level."""
        if self.started and self.players[seat].kind != kind:
            self.table.seat(seat, replace(self.players[seat], kind=kind, stand_in=kind != "human"))

    def _remove(self, attendee: Attendee) -> None:
        self._attendees = [other for other in self._attendees if other is not attendee]
        self.claims = {seat: other for seat, other in self.claims.items() if other is not attendee}

    def _dismiss(self, attendee: Attendee | None, code: str) -> None:
        """Send someone away, for the reason that the code names."""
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
        """How many are watching. The host's own screen is not counted."""
        return sum(not attendee.seats and not attendee.is_host for attendee in self._attendees)

    # Saving and telling.

    def _deal(self) -> Record:
        hosted = self.hosted
        return new_game(hosted.named_players, hosted.rules, target=hosted.target, secret=True)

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
            tokens = {holder.token for holder in self.hosted.holders.values()}
            record = self.table.record.without_stand_ins()
            self.finished.append(FinishedGame(self.hosted.games, record, tokens))

    def _seats_changed(self) -> None:
        """Settle all that depends on who is here, and tell everyone."""
        if self._undo_vote:
            if self.present() != self._people():  # An undo needs the same company throughout.
                self._call_off_undo("undo_overtaken")
        elif not self._ready & self.present():  # Nobody who was ready is here any more.
            self._forget_wishes()
        elif self._ready >= self.present():  # The next game waits only for those who are here.
            self._deal_next_game()
        for seat, newcomer in tuple(self.claims.items()):
            if self.present() and newcomer.vouched_for_by >= self.present():
                self.settle_claim(seat, agree=True)
        self._tell(Changed())

    def _hear(self, update: Update) -> None:
        """Act on the table's news, and pass it on to those whom it concerns."""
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
                    self._call_off_undo("undo_overtaken")
            case Reset():
                self._tell(update)

    def _tell(self, update: Update) -> None:
        """Bring everyone's lobby up to date, and give them the news."""
        spectators = self._spectators
        wait = self._keep_time()
        seats = tuple(
            Occupant(player.name, player.kind, self._presence(seat))
            for seat, player in enumerate(self.players)
        )
        allowed = self._allowed_requests()
        for attendee in tuple(self._attendees):
            attendee.lobby = Lobby(
                attendee.viewer,
                seats,
                spectators,
                self.hosted.rules,
                self.hosted.target,
                allowed,
                self._undo_put_to(attendee),
                self._claim_put_to(attendee),
                wait,
            )
            joins_game = self.started and not attendee.started
            attendee.started = self.started
            attendee.hear(Reset("deal") if joins_game else update)
        for watcher in self.watchers:
            watcher()

    def _allowed_requests(self) -> tuple[str, ...]:
        aids = []
        if self.hosted.allows_undo:
            aids.append("undo")
        if self.hosted.allows_hints:
            aids.append("hint")
        table_requests = sorted(REQUESTS - AIDS - NEW_GAMES)
        return (*aids, *table_requests, *_ROOM_REQUESTS, *REACTION_LABELS)
