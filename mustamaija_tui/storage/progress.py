"""Which lessons, puzzles and stops a person has solved, and which failed ones are to come back.

Progress is a set of entries such as "solved lesson-lead 2027-01-31". Entries are only ever added,
so two copies of a person's progress are combined by taking the entries of both.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from mustamaija_tui.storage.people import Person, change_person, roster
from mustamaija_tui.storage.person_file import PROGRESS_ENTRY
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


@dataclass
class Solved:
    """What has been solved and what has been failed, by the ids of lessons and exercises."""

    ids: set[str] = field(default_factory=set)
    # The day on which each exercise was last failed, unless it was solved on a later day.
    failed: dict[str, date] = field(default_factory=dict)

    @property
    def due(self) -> set[str]:
        """The exercises that were failed before today, and so are to be tried again."""
        return {id for id, day in self.failed.items() if day < date.today()}

    @property
    def done(self) -> set[str]:
        """The exercises that are solved, and are not due to be tried again."""
        return self.ids - self.due

    def entries(self) -> set[str]:
        """This progress as the entries of a person's file."""
        entries = {f"failed {id} {day}" for id, day in self.failed.items()}
        for id in self.ids:
            if id in self.failed:  # It was solved on the day when it was failed.
                entries.add(f"solved {id} {self.failed[id]}")
            else:
                entries.add(f"solved {id}")
        return entries


def read_solved(person: Person) -> Solved:
    """The person's progress, with that of everyone who has been merged into them."""
    people = roster()
    entries = set(people.latest(person).progress)
    for other in people.merged_into(person):
        entries |= other.progress
    last_solved = _last_days("solved", entries)
    last_failed = _last_days("failed", entries)
    # An exercise goes by its later result. If both results are of one day, it is in both groups.
    return Solved(
        ids={id for id, day in last_solved.items() if day >= last_failed.get(id, date.min)},
        failed={id: day for id, day in last_failed.items() if day >= last_solved.get(id, date.min)},
    )


def mark_solved(person: Person, id: str, failed: bool = False) -> None:
    """Save that the person solved an exercise, or that they `failed` it. Raises `Refusal`.

    A failed one comes back from tomorrow on.
    """
    result = "failed" if failed else "solved"
    try:
        change_person(person, earned=[f"{result} {id} {date.today()}"])
    except Refusal as refusal:
        raise Refusal(_("Progress was not saved. {why}", why=refusal)) from refusal


def _last_days(result: str, entries: set[str]) -> dict[str, date]:
    """The last day on which each exercise had this result. An entry with no day is the oldest."""
    days: dict[str, date] = {}
    for entry in sorted(entries):  # Sorting puts an exercise's entries in the order of their days.
        parts = re.fullmatch(PROGRESS_ENTRY, entry)
        if parts and parts["result"] == result:
            with suppress(ValueError):  # A day that is not in the calendar.
                days[parts["id"]] = date.fromisoformat(parts["day"] or str(date.min))
    return days
