"""The vote that an undo needs at a hosted table."""

from dataclasses import dataclass


@dataclass
class UndoVote:
    """One player's request for an undo. It passes when every person at the table has agreed."""

    asker: int  # The seat that asked.
    undecided: set[int]  # The seats that have not agreed yet.

    def waits_for(self, seat: int | None) -> bool:
        return seat in self.undecided

    def agree(self, seat: int) -> None:
        self.undecided.remove(seat)

    @property
    def passed(self) -> bool:
        return not self.undecided
