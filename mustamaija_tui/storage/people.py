"""The people of this computer: who is who, and whose seat is whose."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Protocol

from mustamaija_tui.storage.fields import LONGEST_TEXT
from mustamaija_tui.storage.person import Person
from mustamaija_tui.storage.person_file import PersonFile, person_files, write_person
from mustamaija_tui.storage.record import Player, Record, person_key
from mustamaija_tui.text.players import KIND_NAMES, PORTRAITS

__all__ = ["Person", "Roster", "change_person", "roster"]


class HumanSeat(Protocol):
    """A person's seat in a record or in an outcome."""

    @property
    def name(self) -> str: ...

    @property
    def person(self) -> str | None: ...


class Seat(HumanSeat, Protocol):
    """Any seat in a record or in an outcome."""

    @property
    def kind(self) -> str: ...


class Roster:
    """The stored people as they were at one moment."""

    def __init__(self, copies: Iterable[Person]) -> None:
        self._by_id: dict[str, Person] = {}
        for copy in sorted(copies, key=lambda person: person.id):
            self._by_id[copy.id] = copy.combined_with(self._by_id.get(copy.id, copy))
        self._owners: dict[tuple[str, str | None], Person] = {}  # What `of` has answered.

    @property
    def people(self) -> list[Person]:
        """Everyone by name, hidden people too. Those who are merged into another are left out."""
        standing = [each for each in self._by_id.values() if self._after_merges(each) is each]
        return sorted(standing, key=lambda person: person_key(person.name))

    def with_id(self, id: str) -> Person | None:
        """The stored person with this id, or the one whom they have been merged into."""
        stored = self._by_id.get(id)
        return self._after_merges(stored) if stored else None

    def named(self, name: str) -> Person | None:
        """The stored person who has this name today, or the one whom they have been merged into."""
        holder = self._holder_of(name)
        return self._after_merges(holder) if holder else None

    def called(self, name: str) -> Person:
        """The person who has this name today. If nobody has, it is a new one who is not stored."""
        return self.named(name) or self._newcomer(name)

    def of(self, seat: HumanSeat) -> Person:
        """The person whose game it is in this seat. It may be a guest who is not stored."""
        key = seat.name, seat.person
        if key not in self._owners:
            self._owners[key] = self._after_merges(self._who_sat(seat))
        return self._owners[key]

    def sits_in(self, person: Person, record: Record) -> bool:
        """Whether the person has a seat in this game."""
        return self.sits_among(person, record.players)

    def sits_among(self, person: Person, seats: Iterable[Seat]) -> bool:
        """Whether one of a game's seats is this person's."""
        return any(self.of(seat).id == person.id for seat in seats if seat.kind == "human")

    def is_open_to(self, person: Person, seats: Sequence[Seat]) -> bool:
        """Whether the person may continue a game: they sit in it, or no stored person does."""
        humans = (self.of(seat) for seat in seats if seat.kind == "human")
        return self.sits_among(person, seats) or not any(map(self.is_stored, humans))

    def merged_into(self, person: Person) -> list[Person]:
        """The other people whose games and progress now count as this person's."""
        others = (each for each in self._by_id.values() if each.id != person.id)
        return [each for each in others if self._after_merges(each).id == person.id]

    def latest(self, person: Person) -> Person:
        """The person as they are stored, merged or not. One who is not stored is returned as is."""
        return self._by_id.get(person.id, person)

    def is_stored(self, person: Person) -> bool:
        return person.id in self._by_id

    def identified(self, players: Sequence[Player]) -> tuple[Player, ...]:
        """The players of a new game, with the id of whoever has each person's name today."""
        seated = []
        for player in players:
            if player.human and not player.person:
                player = replace(player, person=self.called(player.name).id)
            seated.append(player)
        return tuple(seated)

    def as_called_today(self, record: Record) -> Record:
        """A stored game to play on, with its people under the names that they have now."""
        return replace(record, players=tuple(map(self._as_called_today, record.players)))

    def _as_called_today(self, player: Player) -> Player:
        """The player of a stored game, with their id, and their new name if it has changed."""
        if not player.human:
            return player
        person = self._who_sat(player)
        name = player.name if person.is_called(player.name) else person.name
        return Player(name, person=person.id)

    def free_portrait(self) -> int:
        """The first of the portraits that the fewest people have."""
        taken = [person.portrait for person in self.people]
        return min(range(len(PORTRAITS)), key=taken.count)

    def _who_sat(self, seat: HumanSeat) -> Person:
        """The person in a seat, whether or not they have been merged since.

        The seat's id counts only with a name that the person has had. A record from someone
        else's computer, or with a name changed by hand, goes by its name.
        """
        stored = self._by_id.get(seat.person or "")
        if stored and stored.has_been_called(seat.name):
            return stored
        newcomer = self._newcomer(seat.name)
        if seat.person == newcomer.id:
            return newcomer
        return self._first_called(seat.name) or newcomer

    def _first_called(self, name: str) -> Person | None:
        """The first person to have had this name. Records with only the name stay theirs."""
        if first := self._by_id.get(_id_for(name, 1)):
            return first
        holders = [each for each in self._by_id.values() if each.has_been_called(name)]
        # Someone who has given the name up had it before the one who has it now.
        return min(holders, key=lambda person: person.is_called(name), default=None)

    def _holder_of(self, name: str) -> Person | None:
        """Whoever has this name today. One who is not merged into another comes first."""
        holders = [each for each in self._by_id.values() if each.is_called(_storable(name))]
        return min(holders, key=lambda person: person.merged_into is not None, default=None)

    def _newcomer(self, name: str) -> Person:
        """The person who would be made for this name. Every computer gives them the same id."""
        name = _storable(name)
        first_turn = 2 if self._first_called(name) else 1
        ids = (_id_for(name, turn) for turn in count(first_turn))
        return Person(next(id for id in ids if id not in self._by_id), name)

    def _after_merges(self, person: Person) -> Person:
        """Follow the merges from this person to the one who is not merged into anybody.

        Two computers can merge the same people in opposite directions, which makes a circle. Then
        the person in the circle who has the lowest id stands for all.
        """
        passed: list[str] = []
        while person.merged_into in self._by_id:
            if person.id in passed:
                circle = passed[passed.index(person.id) :]
                return self._by_id[min(circle)]
            passed.append(person.id)
            person = self._by_id[person.merged_into]
        return person


def roster() -> Roster:
    """The people as they are stored now. It never raises: damaged files give what they can."""
    return _roster_of(person_files())


def change_person(person: Person, earned: Iterable[str] = (), **changes: Any) -> Person:
    """Store the person with these changes, in one write, and return them. Raises `Refusal`.

    `earned` are entries to add to their progress. Someone new gets a portrait that is free.
    """
    files = person_files()
    people = _roster_of(files)
    latest = people.latest(person)
    if latest.portrait is None:
        latest = replace(latest, portrait=people.free_portrait())
    if "name" in changes:
        changes["name"] = _storable(changes["name"])
    changed = latest.changed(progress=latest.progress.union(earned), **changes)
    own_files = [file for file in files if _is_of(file, person) and not file.damaged]
    if [file.person for file in own_files] != [changed]:
        write_person(changed, replaced=own_files)
    return changed


def _roster_of(files: Iterable[PersonFile]) -> Roster:
    return Roster(file.person for file in files if file.person)


def _is_of(file: PersonFile, person: Person) -> bool:
    return file.person is not None and file.person.id == person.id


def _storable(name: str) -> str:
    """The name as a record would hold it. No name is the default name."""
    valid = name.encode(errors="replace").decode()
    return valid.strip()[:LONGEST_TEXT] or KIND_NAMES["human"]


def _id_for(name: str, turn: int) -> str:
    """The id of a new person of this name. `turn` is 1 for the name's first holder, and so on."""
    return hashlib.sha256(f"{turn} {person_key(name)}".encode()).hexdigest()[:16]
