"""The company at a hosted table: who has which seat, and who is connected.

A seat's holder is the person it is kept for, connected or not, and a secret token proves who they
are. An attendee is someone who is connected now. The table is "in the lobby" until its first deal.
"""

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
    """A hosted table's game, seats and attendees, with the methods that change and save them.

    `Room` extends this with requests and updates. The room's parts, such as its polls and clocks,
    are given only the `Company`.
    """

    def __init__(self, file: TableFile, limits: Limits) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits
        self.started = file.record is not None
        # A `Table` needs a game, so in the lobby it gets one that is never shown, saved or played.
        self.table = Table(file.record or self.first_game(), [file], secret_deals=True)
        self.attendees: list[Attendee] = []
        self.added_seats = 0  # For the next game. It is negative if seats are to be removed.
        self.players_vouch = False  # Whether the players may approve a claim to a seat.
        # The latest finished games, for players who were away when they ended.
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
        """The seats that a person plays and not the computer, connected or not."""
        return {seat for seat in self.hosted.holders if self.players[seat].human}

    def present(self) -> set[int]:
        """The seats that a person plays and not the computer, and whose person is connected."""
        return self.people() & self.seated().keys()

    def away(self) -> dict[int, str]:
        """The names of the holders who are away, by seat.

        A holder is away if they are disconnected or the computer plays for them. One who has gone
        home is not listed, as their seat is no longer kept.
        """
        present = self.present()
        return {
            seat: self.name_of_holder(seat)
            for seat, holder in sorted(self.hosted.holders.items())
            if seat not in present and not holder.went_home
        }

    def claimable(self) -> dict[int, str]:
        """The seats of absent holders that another device may ask for, with the holders' names.

        The host's seat is left out while the host is connected, even if the computer plays it.
        Taking that seat would dismiss the host from their own table.
        """
        hosts_seats = {seat for seat, attendee in self.seated().items() if attendee.is_host}
        return {seat: name for seat, name in self.away().items() if seat not in hosts_seats}

    def seat_of(self, token: str) -> int | None:
        """The seat whose holder has this token, or None.

        A holder who has gone home is still found until the next deal.
        """
        for seat, holder in self.hosted.holders.items():
            if holder.token == token:
                return seat
        return None

    def holds_seat(self, token: str) -> bool:
        """Whether this token's owner has a seat, and has not given it up."""
        seat = self.seat_of(token)
        return seat is not None and not self.hosted.holders[seat].went_home

    def tokens_of(self, seats: Collection[int]) -> set[str]:
        """The tokens of the holders of these seats."""
        return {self.hosted.holders[seat].token for seat in seats}

    def tokens_on_phone_of(self, lender: str) -> set[str]:
        """The tokens of everyone who uses one phone: its owner and those who have borrowed it.

        `lender` is the owner's token. If it is empty, so is the result.
        """
        if not lender:
            return set()
        borrowers = {attendee.token for attendee in self.attendees if attendee.lender == lender}
        return {lender} | borrowers

    def name_of_holder(self, seat: int) -> str:
        """The name of the person for whom the seat is kept."""
        if self.hosted.holders[seat].dealt_out:
            # They were away at the deal, so the game has a computer player's name in their seat.
            return self.hosted.named_players[seat].name
        return self.players[seat].name

    def notify(self, tokens: Collection[str], code: str) -> None:
        """Send the players with these tokens the refusal message that `code` names."""
        for attendee in self.seated().values():
            if attendee.token in tokens:
                attendee.tell(Notice(partial(refusal_text, code), code))

    # The next deal.

    def line_up(self, also_benched: Collection[int] = ()) -> LineUp:
        """Plan the next game's seats. Latecomers are not yet in the plan.

        A benched seat begins the game with the computer playing for its holder. The seats that the
        computer plays for a holder now stay benched, and `also_benched` adds more.
        """
        played_by_computer = self.hosted.holders.keys() - self.people()
        benched = played_by_computer | set(also_benched)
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
            # If the score carries on, the latecomer takes over the losses of the seat they get.
            inherits = chair.seat if chair and line_up.keeps_score else None
            promises[latecomer] = Promise(gets_seat=chair is not None, inherits=inherits)
        return promises

    def possible_resizings(self) -> list[str]:
        """Which of the requests "add_seat" and "remove_seat" can be made now.

        The number of seats can change only after a game, and not in the middle of a match.
        """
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
        """Deal a game that starts a new score, with the table's players and rules."""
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
        """Set the name of a seat's holder. A number is added if another player has that name.

        The game's record is changed too, unless the game is over or the holder was not dealt into
        it.
        """
        others = [player.name for other, player in enumerate(self.players) if other != seat]
        name = distinct_name(name, others, first_number=seat + 1)
        self.change_holder(seat, name=name)
        if self.started and not (self.game_over or self.hosted.holders[seat].dealt_out):
            # The link to a stored person is dropped, because it belonged to the old name.
            self.put_in_game(seat, replace(self.players[seat], name=name, person=None))

    def put_in_game(self, seat: int, player: Player) -> None:
        """Make `player` the one who plays this seat in the current game."""
        if self.players[seat] != player:
            self.table.seat(seat, player)

    def change_holder(self, seat: int, **changes: object) -> None:
        """Change fields of the seat's `Holder`, and save the table."""
        self.hosted.holders[seat] = structs.replace(self.hosted.holders[seat], **changes)
        self.save_seats()

    def save_seats(self) -> None:
        """Save the table's file. A failure does not raise, but becomes a warning to the host."""
        try:
            self.file.save(self.file.record)
        except OSError as error:
            # In the lobby there may be nobody to hear of it. The deal's own save will warn them.
            if self.started:
                self.table.note_saving({self.file: error})
        else:
            self.table.note_saving(failures={})
