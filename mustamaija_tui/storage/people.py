"""The people who play on this computer, and which of them sat in a game's seat.

A person has a permanent id, and a name that may change. One person can be merged into another, and
their games then count as the other's. A guest has games but no file, and so is not "stored".
"""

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
        """`copies` has a person from each file. Those with the same id are combined into one."""
        self._by_id: dict[str, Person] = {}
        for copy in sorted(copies, key=lambda person: person.id):
            combined_so_far = self._by_id.get(copy.id, copy)
            self._by_id[copy.id] = copy.combined_with(combined_so_far)
        # A cache for `of`, keyed by a seat's name and person id.
        self._owners: dict[tuple[str, str | None], Person] = {}

    @property
    def people(self) -> list[Person]:
        """Everyone, sorted by name. Hidden people are included, but merged ones are not."""
        unmerged = [each for each in self._by_id.values() if self._after_merges(each) is each]
        return sorted(unmerged, key=lambda person: person_key(person.name))

    def with_id(self, id: str) -> Person | None:
        """The stored person with this id, or the one whom they have been merged into."""
        stored = self._by_id.get(id)
        return self._after_merges(stored) if stored else None

    def named(self, name: str) -> Person | None:
        """The stored person who has this name today, or the one whom they have been merged into."""
        holder = self._holder_of(name)
        return self._after_merges(holder) if holder else None

    def called(self, name: str) -> Person:
        """The person who has this name today. If there is none, a new person who is not stored."""
        return self.named(name) or self._newcomer(name)

    def of(self, seat: HumanSeat) -> Person:
        """The person to whom this seat's game counts, after any merges. It may be a guest."""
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
        """Whether the person may continue a game that has these seats.

        They may if they sit in the game, or if all its human players are guests.
        """
        humans = (self.of(seat) for seat in seats if seat.kind == "human")
        return self.sits_among(person, seats) or not any(map(self.is_stored, humans))

    def merged_into(self, person: Person) -> list[Person]:
        """The other people whose games and progress now count as this person's."""
        others = (each for each in self._by_id.values() if each.id != person.id)
        return [each for each in others if self._after_merges(each).id == person.id]

    def latest(self, person: Person) -> Person:
        """This person as now stored, without following merges. A guest is returned as is."""
        return self._by_id.get(person.id, person)

    def is_stored(self, person: Person) -> bool:
        return person.id in self._by_id

    def identified(self, players: Sequence[Player]) -> tuple[Player, ...]:
        """The players of a new game, with each human's person id filled in from their name."""
        seated = []
        for player in players:
            if player.human and not player.person:
                player = replace(player, person=self.called(player.name).id)
            seated.append(player)
        return tuple(seated)

    def as_called_today(self, record: Record) -> Record:
        """The record, with its human players renamed to the names that they have now."""
        return replace(record, players=tuple(map(self._as_called_today, record.players)))

    def _as_called_today(self, player: Player) -> Player:
        """The player of a stored game, with their id, and their new name if it has changed."""
        if not player.human:
            return player
        person = self._who_sat(player)
        name = player.name if person.is_called(player.name) else person.name
        return Player(name, person=person.id)

    def free_portrait(self) -> int:
        """The number of the least used portrait. A tie goes to the lowest number."""
        taken = [person.portrait for person in self.people]
        return min(range(len(PORTRAITS)), key=taken.count)

    def _who_sat(self, seat: HumanSeat) -> Person:
        """The person who sat in this seat, without following merges.

        The seat's person id is trusted only if that person has had the seat's name. Otherwise the
        person is found by the name, since the record may come from another computer or have been
        edited by hand.
        """
        stored = self._by_id.get(seat.person or "")
        if stored and stored.has_been_called(seat.name):
            return stored
        newcomer = self._newcomer(seat.name)
        if seat.person == newcomer.id:  # A guest, who has an id but has never been stored.
            return newcomer
        return self._first_called(seat.name) or newcomer

    def _first_called(self, name: str) -> Person | None:
        """The first stored person to have had this name, or None.

        A record that has a name but no person id belongs to that person.
        """
        if first := self._by_id.get(_id_for(name, holder_number=1)):
            return first
        holders = [each for each in self._by_id.values() if each.has_been_called(name)]
        # Someone who has given the name up had it before the one who has it now.
        return min(holders, key=lambda person: person.is_called(name), default=None)

    def _holder_of(self, name: str) -> Person | None:
        """The stored person who has this name today. If several have, an unmerged one is chosen."""
        holders = [each for each in self._by_id.values() if each.is_called(_storable(name))]
        return min(holders, key=lambda person: person.merged_into is not None, default=None)

    def _newcomer(self, name: str) -> Person:
        """Make a new person with this name, without storing them.

        Their id comes from the name and from how many people have had the name before, so every
        computer gives them the same id.
        """
        name = _storable(name)
        first_number = 2 if self._first_called(name) else 1
        ids = (_id_for(name, holder_number) for holder_number in count(first_number))
        unused_id = next(id for id in ids if id not in self._by_id)
        return Person(unused_id, name)

    def _after_merges(self, person: Person) -> Person:
        """Follow the merges from this person to the one who is not merged into anybody.

        Two computers can merge the same people in opposite directions, which makes a circle. Then
        the person in the circle who has the lowest id stands for all.
        """
        visited: list[str] = []
        while person.merged_into in self._by_id:
            if person.id in visited:
                circle = visited[visited.index(person.id) :]
                return self._by_id[min(circle)]
            visited.append(person.id)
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
    is_saved_already = len(own_files) == 1 and own_files[0].person == changed
    if not is_saved_already:
        write_person(changed, replaced=own_files)
    return changed


def _roster_of(files: Iterable[PersonFile]) -> Roster:
    return Roster(file.person for file in files if file.person)


def _is_of(file: PersonFile, person: Person) -> bool:
    return file.person is not None and file.person.id == person.id


def _storable(name: str) -> str:
    """The name as it can be stored: valid UTF-8, trimmed and cut. Empty becomes "Player"."""
    valid = name.encode(errors="replace").decode()
    return valid.strip()[:LONGEST_TEXT] or KIND_NAMES["human"]


def _id_for(name: str, holder_number: int) -> str:
    """The id for a person of this name. `holder_number` is 1 for the first to have the name."""
    return hashlib.sha256(f"{holder_number} {person_key(name)}".encode()).hexdigest()[:16]
