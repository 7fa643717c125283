"""Planning who sits where at a hosted table's next deal.

Seats change hands only at a deal. A seat's holder is the person it is kept for, and a latecomer is
someone who waits for a seat. A holder is "dealt out" if the game begins with a computer player in
their seat, under its own name.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from msgspec import structs

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.seats import distinct_name
from mustamaija_tui.storage.hosted_tables import Holder, HostedTable
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.table.computers import STAND_IN
from mustamaija_tui.table.dealing import by_lot, new_game, next_game
from mustamaija_tui.text.players import KIND_NAMES, characters


@dataclass(eq=False)
class Chair:
    """A seat in the plan, with its player and losses. It has no new number until the deal."""

    setting: Player  # Whom the host meant the seat for: a guest, a level or an outside bot.
    computer: Player  # Who plays it if no person does.
    holder: Holder | None = None
    benched: bool = False  # The computer begins the game on the holder's behalf.
    seat: int | None = None  # Its number in the last game. None for a seat that is added now.
    losses: int = 0
    given_up: bool = False  # A person had it in the last game, and went home.

    @property
    def has_person(self) -> bool:
        """Whether a person is dealt into the next game in this chair."""
        return self.holder is not None and not self.holder.dealt_out


class LineUp:
    """A plan for the game after `last`. The table does not change until `deal` is called.

    `benched` are the seats in which the computer will play for the holder. `absent` are the benched
    seats whose holders are not connected. `added_seats` is negative to remove seats.
    """

    def __init__(
        self,
        hosted: HostedTable,
        last: Record,
        benched: Collection[int],
        absent: Collection[int],
        added_seats: int,
    ) -> None:
        self._hosted = hosted
        self._last = last
        self._added_seats = added_seats
        self._chairs = [
            self._chair(seat, benched=seat in benched, absent=seat in absent)
            for seat in range(len(last.players))
        ]
        for _added in range(added_seats):
            computer = Player("", STAND_IN)
            self._chairs.append(Chair(setting=computer, computer=computer))

    @property
    def keeps_score(self) -> bool:
        """Whether the next game carries on the score. A new match or number of seats resets it."""
        return not (self._last.score.decided or self._added_seats)

    @property
    def vacancies(self) -> int:
        """How many more latecomers can have a seat."""
        return len(self._vacant()) - self._seats_to_remove

    @property
    def _seats_to_remove(self) -> int:
        return -self._added_seats if self._added_seats < 0 else 0

    def seat(self, token: str, name: str) -> Chair | None:
        """Give a latecomer the best vacant chair, and return it. None if there is no vacancy."""
        if self.vacancies <= 0:
            return None
        chair = self._vacant()[0]
        other_chairs = [other for other in self._chairs if other is not chair]
        names_taken = [other.holder.name for other in other_chairs if other.holder]
        name = distinct_name(name or KIND_NAMES["human"], names_taken, first_number=2)
        chair.holder = Holder(token, name)
        chair.benched = False
        return chair

    def deal(self) -> Record:
        """Carry out the plan: store the new seats in the hosted table, and deal their game."""
        hosted = self._hosted
        last = self._last
        chairs = self._final_order()
        hosted.players = [chair.setting for chair in chairs]
        hosted.holders = {seat: chair.holder for seat, chair in enumerate(chairs) if chair.holder}
        players = _players_of(chairs)
        if self.keeps_score:
            return next_game(replace(last, players=players), secret=True)
        # The default rules depend on the number of seats, so a table that uses them may switch.
        if hosted.rules == default_rules(len(last.players)):
            hosted.rules = default_rules(len(chairs))
        return new_game(players, hosted.rules, target=hosted.target, secret=True)

    def _chair(self, seat: int, benched: bool, absent: bool) -> Chair:
        """Make the chair for a seat of the last game, before any latecomer is seated."""
        last = self._last
        setting = self._hosted.players[seat]
        holder = self._hosted.holders.get(seat)
        if holder and not holder.name:
            # A default name such as "Player 2" stays with the person, wherever they sit next.
            holder = structs.replace(holder, name=last.players[seat].name)
        computer = self._computer_for(seat)
        chair = Chair(setting, computer, holder, benched, seat, last.score.losses[seat])
        if holder and holder.went_home:
            chair.holder = None
            chair.given_up = True
        elif holder and absent and not last.goes_on:
            # No match is under way, so an absent holder is not made a player of the next one.
            chair.holder = structs.replace(holder, dealt_out=True)
        return chair

    def _computer_for(self, seat: int) -> Player:
        """The computer player who gets this seat of the last game if no person has it.

        An animal character that had the seat in the last game keeps it.
        """
        last_players = self._last.without_stand_ins().players
        if character := characters(last_players)[seat]:
            return Player(character.name, character.level)
        setting = self._hosted.players[seat]
        return Player("", STAND_IN) if setting.human else setting

    def _vacant(self) -> list[Chair]:
        """The chairs that a latecomer may take, or that may be removed, the best first.

        A chair that was given up comes first, and then a computer's. A chair whose holder may
        still come back is last. Among equals, the one with the fewest losses comes first.
        """

        def rank(chair: Chair) -> tuple[bool, bool, int]:
            holder_may_return = chair.holder is not None
            return holder_may_return, not chair.given_up, chair.losses  # False sorts first.

        free = [chair for chair in self._chairs if not chair.has_person]
        # Only a built-in level gives way. An outside bot keeps its chair.
        replaceable = [chair for chair in free if chair.computer.kind in LEVELS]
        return sorted(replaceable, key=rank)

    def _final_order(self) -> list[Chair]:
        """The next game's chairs in seat order, without those that are to be removed.

        When a match of three or more has ended, the order is shuffled to give new neighbours.
        """
        removed = self._vacant()[: self._seats_to_remove]
        chairs = [chair for chair in self._chairs if chair not in removed]
        if self._last.score.decided and len(chairs) > 2:
            return by_lot(chairs)
        return chairs


def _players_of(chairs: list[Chair]) -> tuple[Player, ...]:
    """The chairs' players, with the names that the game's record will have."""
    players = []
    for chair in chairs:
        if chair.holder and chair.has_person:
            players.append(Player(chair.holder.name))
        else:
            players.append(chair.computer)
    named = list(with_default_names(players))
    for seat, character in enumerate(characters(named)):
        if character:
            # A nameless computer's animal depends on the other seats. Naming it fixes the animal.
            named[seat] = Player(character.name, character.level)
        elif chairs[seat].has_person and chairs[seat].benched:
            # The computer begins the game as this person's stand-in, under the person's name.
            named[seat] = replace(named[seat], kind=STAND_IN, stand_in=True)
    return tuple(named)
