"""A person: someone who has games, progress and a rating, whatever they are called today."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mustamaija_tui.storage.record import Player, person_key

# The fields that have one value at a time. Between two copies of a person, the value that has
# been changed more times wins. Clocks cannot be trusted to tell which change was later.
SINGLE_VALUED = ("name", "portrait", "level", "hidden", "merged_into", "tour_round")


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who plays on this computer, or a guest who is known only from the games."""

    id: str
    name: str  # As it is stored: someone who has given no name is "Player".
    former_names: frozenset[str] = frozenset()
    portrait: int | None = None  # The number of the picture. A guest has none.
    level: str | None = None  # The computer level that they have chosen to play against.
    hidden: bool = False  # Whether they are left out of the lists of people to pick from.
    merged_into: str | None = None  # The id of the person whose games theirs now count as.
    tour_round: int = 0  # How many times they have started the tour afresh.
    progress: frozenset[str] = frozenset()  # The entries that storage/progress.py writes.
    # How many times each of the `SINGLE_VALUED` fields has been changed.
    revisions: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def player(self) -> Player:
        """This person in a seat."""
        return Player(self.name, person=self.id)

    def is_called(self, name: str) -> bool:
        return person_key(name) == person_key(self.name)

    def has_been_called(self, name: str) -> bool:
        """Whether this is their name now or was one before."""
        names = (self.name, *self.former_names)
        return person_key(name) in map(person_key, names)

    def changed(self, **changes: Any) -> "Person":
        """This person with new values, which win over those in any older copy."""
        revisions = dict(self.revisions)
        for name, value in changes.items():
            if name in SINGLE_VALUED and value != getattr(self, name):
                revisions[name] = revisions.get(name, 0) + 1
        person = replace(self, revisions=revisions, **changes)
        return replace(person, former_names=(self.former_names | {self.name}) - {person.name, ""})

    def combined_with(self, other: "Person") -> "Person":
        """One person made of two copies. The order of the copies makes no difference."""
        values = {}
        revisions = {}
        for name in SINGLE_VALUED:
            winner = max(self._rank(name), other._rank(name))
            source = self if winner == self._rank(name) else other
            values[name] = getattr(source, name)
            revisions[name] = source.revisions.get(name, 0)
        all_names = self.former_names | other.former_names | {self.name, other.name}
        return Person(
            self.id,
            former_names=all_names - {values["name"], ""},
            progress=self.progress | other.progress,
            revisions=revisions,
            **values,
        )

    def _rank(self, name: str) -> tuple[int, bool, str]:
        """How strongly this copy's value of a field counts. The value itself settles a tie."""
        value = getattr(self, name)
        return self.revisions.get(name, 0), value is not None, str(value)
