"""How good a move was, from what it cost."""

from enum import StrEnum

from mustamaija_tui.text.language import N_, _

NEGLIGIBLE = 0.005
STANDARD_ERRORS = 2


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(cost: float, error: float) -> "Grade":
        """A cost that may well be the luck of the sampled deals is not held against anyone."""
        if cost < max(NEGLIGIBLE, error):
            return Grade.BEST
        grade = next(grade for grade, least in _LEAST_COST.items() if cost >= least)
        return grade if cost > STANDARD_ERRORS * error else Grade.GOOD

    @property
    def approved(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)

    @property
    def sign(self) -> str:
        """As in chess, and empty for a move that needs none."""
        return {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}.get(self, "")

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LEAST_COST = {
    Grade.BLUNDER: 0.2,
    Grade.MISTAKE: 0.08,
    Grade.INACCURACY: 0.04,
    Grade.GOOD: 0,
}
_LABELS = {
    Grade.BEST: N_("Best move"),
    Grade.GOOD: N_("Good move"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}
