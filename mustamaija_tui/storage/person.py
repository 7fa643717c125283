"""A person: someone who has games, progress and a rating, whatever they are called today."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mustamaija_tui.storage.record import Player, person_key

# The fields that have one value at a time. Between two copies of a person, the value that has
# been changed more times wins. Clocks cannot be trusted to tell which change was later.
SINGLE_VALUED = ("name", "portrait", "level", "language", "hidden", "merged_into", "tour_round")


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who plays on this computer, or a guest who is known only from the games."""

    id: str
    name: str  # As it is stored: someone who has given no name is "Player".
    former_names: frozenset[str] = frozenset()
    portrait: int | None = None  # The number of the picture. A guest has none.
    level: str | None = None  # The computer level that they have chosen to play against.
    language: str | None = None  # The language that they last played in.
    hidden: bool = False  # Whether they are left out of the lists of people to pick from.
    merged_into: str | None = None  # The id of the person whose games theirs now count as.
    tour_round: int = 0  # How many times they have started the tour afresh.
    progress: frozenset[str] = frozenset()  # The entries that storage/progress.py writes.
    # How many times each of the `SINGLE_VALUED` fields has been changed.
    revisions: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def player(self) -> Player:
        """The `Player` that represents this person in a game."""
        return Player(self.name, person=self.id)

    def is_called(self, name: str) -> bool:
        return person_key(name) == person_key(self.name)

    def has_been_called(self, name: str) -> bool:
        """Whether this is their name now or was one before."""
        names = (self.name, *self.former_names)
        return person_key(name) in map(person_key, names)

    def changed(self, **changes: Any) -> "Person":
        """A copy of this person with the given fields changed.

        Each changed field's revision count goes up, so that the new value wins when this copy is
        combined with an older one. A name that is replaced joins the `former_names`.
        """
        revisions = dict(self.revisions)
        for field_name, value in changes.items():
            if field_name in SINGLE_VALUED and value != getattr(self, field_name):
                revisions[field_name] = revisions.get(field_name, 0) + 1
        person = replace(self, revisions=revisions, **changes)
        names_so_far = self.former_names | {self.name}
        return replace(person, former_names=names_so_far - {person.name, ""})

    def combined_with(self, other: "Person") -> "Person":
        """Combine two copies of the same person. The order of the copies makes no difference.

        Each single-valued field comes from the copy in which it has been changed more times. The
        progress and the former names of both copies are kept.
        """
        values = {}
        revisions = {}
        for field_name in SINGLE_VALUED:
            source = self if self._rank(field_name) >= other._rank(field_name) else other
            values[field_name] = getattr(source, field_name)
            revisions[field_name] = source.revisions.get(field_name, 0)
        all_names = self.former_names | other.former_names | {self.name, other.name}
        return Person(
            self.id,
            former_names=all_names - {values["name"], ""},
            progress=self.progress | other.progress,
            revisions=revisions,
            **values,
        )

    def _rank(self, field_name: str) -> tuple[int, bool, str]:
        """A key for choosing between two copies' values of a field. The larger key wins.

        The number of changes decides. The value itself only breaks a tie.
        """
        value = getattr(self, field_name)
        return self.revisions.get(field_name, 0), value is not None, str(value)
