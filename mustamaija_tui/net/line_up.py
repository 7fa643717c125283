"""Who sits where at a hosted table's next deal: the only moment at which seats change hands."""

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
    """One seat, with all that follows it into the next game."""

    setting: Player  # What the host made of the seat: a guest's, a level's or an outside bot's.
    computer: Player  # Who plays it if no person does.
    holder: Holder | None = None
    benched: bool = False  # The computer begins the game on the holder's behalf.
    seat: int | None = None  # Its number in the last game. None for a seat that is added now.
    losses: int = 0
    given_up: bool = False  # A person had it in the last game, and went home.

    @property
    def has_person(self) -> bool:
        return self.holder is not None and not self.holder.dealt_out


class LineUp:
    """A plan for the game after `last`. The table does not change until `deal` is called.

    `benched` are the seats that the computer plays for their holders. `absent` are those among them
    whose holders are not connected.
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
        """Whether the next game goes on with the last one's score."""
        return not (self._last.score.decided or self._added_seats)

    @property
    def vacancies(self) -> int:
        """How many more latecomers can have a seat."""
        to_remove = max(-self._added_seats, 0)
        return len(self._vacant()) - to_remove

    def seat(self, token: str, name: str) -> Chair | None:
        """Give a latecomer the best vacant chair, and return it. None if there is no vacancy."""
        if self.vacancies <= 0:
            return None
        chair = self._vacant()[0]
        others = [each.holder.name for each in self._chairs if each.holder and each is not chair]
        name = distinct_name(name or KIND_NAMES["human"], others, first_number=2)
        chair.holder = Holder(token, name)
        chair.benched = False
        return chair

    def deal(self) -> Record:
        """Write the new seats into the hosted table, and return their game."""
        hosted = self._hosted
        last = self._last
        chairs = self._final_order()
        hosted.players = [chair.setting for chair in chairs]
        hosted.holders = {seat: chair.holder for seat, chair in enumerate(chairs) if chair.holder}
        players = _players_of(chairs)
        if self.keeps_score:
            return next_game(replace(last, players=players), secret=True)
        if hosted.rules == default_rules(len(last.players)):  # A duel has other usual rules.
            hosted.rules = default_rules(len(chairs))
        return new_game(players, hosted.rules, target=hosted.target, secret=True)

    def _chair(self, seat: int, benched: bool, absent: bool) -> Chair:
        """A seat of the last game, as it stands before any latecomer is seated."""
        setting = self._hosted.players[seat]
        holder = self._hosted.holders.get(seat)
        if holder and not holder.name:
            # A name such as "Player 2" stays with the person, wherever they sit next.
            holder = structs.replace(holder, name=self._last.players[seat].name)
        computer = Player("", STAND_IN) if setting.human else setting
        if character := characters(self._last.without_stand_ins().players)[seat]:
            computer = Player(character.name, character.level)
        chair = Chair(setting, computer, holder, benched, seat, self._last.score.losses[seat])
        if holder and holder.went_home:
            chair.holder = None
            chair.given_up = True
        elif holder and absent and not self._last.goes_on:
            # Someone who has vanished is not written down as a player of the next evening.
            chair.holder = structs.replace(holder, dealt_out=True)
        return chair

    def _vacant(self) -> list[Chair]:
        """The chairs that a latecomer may take, or that may be removed, the best first.

        A chair that was given up comes first, and then a computer's. A chair whose holder may
        still come back is last. Among equals, the one with the fewest losses comes first.
        """

        def rank(chair: Chair) -> tuple[bool, bool, int]:
            return chair.holder is not None, not chair.given_up, chair.losses

        free = [chair for chair in self._chairs if not chair.has_person]
        return sorted((chair for chair in free if chair.computer.kind in LEVELS), key=rank)

    def _final_order(self) -> list[Chair]:
        """The chairs that stay. A new evening draws places, so that the neighbours change."""
        to_remove = max(-self._added_seats, 0)
        removed = self._vacant()[:to_remove]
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
        if character:  # Its name is written down, or it could change when another seat does.
            named[seat] = Player(character.name, character.level)
        elif chairs[seat].has_person and chairs[seat].benched:
            named[seat] = replace(named[seat], kind=STAND_IN, stand_in=True)
    return tuple(named)
