"""The company at a hosted table: who has which seat, and who is connected."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from msgspec import structs

from mustamaija_tui.engine.rules import SEAT_COUNTS
from mustamaija_tui.net.attendee import Attendee, FinishedGame
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.line_up import LineUp
from mustamaija_tui.net.seats import distinct_name, open_seat
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.table.computers import STAND_IN
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.lobby import Promise
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.errors import refusal_text


class Company:
    """A hosted table's game, seats and attendees. It keeps them saved, and tells nobody of them.

    `Room` builds on this. The room's parts, such as its polls and clocks, see only this much.
    """

    def __init__(self, file: TableFile, limits: Limits) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits
        self.started = file.record is not None
        # In the lobby the table holds a deal that is never shown, saved or played.
        self.table = Table(file.record or self.first_game(), [file], secret_deals=True)
        self.attendees: list[Attendee] = []
        self.added_seats = 0  # For the next game. It is negative if seats are to be removed.
        self.players_vouch = False  # Whether the players may give a seat to a new device.
        self.finished: deque[FinishedGame] = deque(maxlen=limits.missed_records)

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
        return self.line_up().vacancies > len(self.latecomers())

    @property
    def spectators(self) -> int:
        """How many only watch. The host's own screen is not counted."""
        return sum(attendee.watches and not attendee.is_host for attendee in self.attendees)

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
            seat: self.name_of_holder(seat)
            for seat, holder in sorted(self.hosted.holders.items())
            if seat not in present and not holder.went_home
        }

    def claimable(self) -> dict[int, str]:
        """Those of the `away` seats that another device may ask for.

        The seat that the host's own screen sits in is left out, even if the host has stepped out:
        taking it would send that screen away from the table that it runs.
        """
        hosts_seats = {seat for seat, attendee in self.seated().items() if attendee.is_host}
        return {seat: name for seat, name in self.away().items() if seat not in hosts_seats}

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

    def name_of_holder(self, seat: int) -> str:
        """The holder's name. The game has a computer's name there if the holder was dealt out."""
        if self.hosted.holders[seat].dealt_out:
            return self.hosted.named_players[seat].name
        return self.players[seat].name

    def notify(self, tokens: Collection[str], code: str) -> None:
        """Tell the players with these tokens why something was not done."""
        for attendee in self.seated().values():
            if attendee.token in tokens:
                attendee.tell(Notice(partial(refusal_text, code), code))

    # The next deal.

    def line_up(self, also_benched: Collection[int] = ()) -> LineUp:
        benched = {*(self.hosted.holders.keys() - self.people()), *also_benched}
        absent = benched - self.seated().keys()
        return LineUp(self.hosted, self.table.record, benched, absent, self.added_seats)

    def promises(self) -> dict[Attendee, Promise]:
        """What each latecomer would get if the next game were dealt now."""
        latecomers = self.latecomers()
        if not latecomers:
            return {}
        line_up = self.line_up()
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

    def first_game(self) -> Record:
        hosted = self.hosted
        return new_game(hosted.named_players, hosted.rules, target=hosted.target, secret=True)

    # Changing a seat, and saving it.

    def hand_over(self, seat: int) -> None:
        """Let the computer play the seat until its holder takes it back."""
        self.put_in_game(seat, replace(self.players[seat], kind=STAND_IN, stand_in=True))

    def take_back(self, seat: int) -> None:
        """Let a seat's holder play it again, instead of the computer."""
        self.put_in_game(seat, replace(self.players[seat], kind="human", stand_in=False))

    def rename(self, seat: int, name: str) -> None:
        """Name a seat's holder. A game that has ended keeps the names that it was played with."""
        others = [player.name for other, player in enumerate(self.players) if other != seat]
        name = distinct_name(name, others, first_number=seat + 1)
        self.change_holder(seat, name=name)
        if self.started and not (self.game_over or self.hosted.holders[seat].dealt_out):
            self.put_in_game(seat, replace(self.players[seat], name=name, person=None))

    def put_in_game(self, seat: int, player: Player) -> None:
        """Change who plays a seat in the game in hand."""
        if self.players[seat] != player:
            self.table.seat(seat, player)

    def change_holder(self, seat: int, **changes: object) -> None:
        self.hosted.holders[seat] = structs.replace(self.hosted.holders[seat], **changes)
        self.save_seats()

    def save_seats(self) -> None:
        try:
            self.file.save(self.file.record)
        except OSError as error:
            # In the lobby there may be nobody to hear of it. The deal's own save will warn them.
            if self.started:
                self.table.note_saving({self.file: error})
        else:
            self.table.note_saving({})
