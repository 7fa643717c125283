"""Up to three moves for the player whose turn it is, each with its chance and a reason."""

from dataclasses import dataclass

from mustamaija_tui.bots import levels
from mustamaija_tui.coach.chances import (
    ORDINARY,
    Option,
    loses,
    obvious_move,
    option_of,
    same_move,
    weigh,
    wins,
)
from mustamaija_tui.coach.reasons import Reason, capitalised, reason_for
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent

MOST_SUGGESTIONS = 3
REAL_MERIT = 3


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`why` argues for this move or, if nothing speaks for it, for the hint against it."""

    move: Move
    chance: float
    why: Reason

    @property
    def has_merit(self) -> bool:
        return self.why.this.move == self.move

    def reason(self, name: Namer = card_sign) -> str:
        words = self.why.words(name)
        return words if self.has_merit else _("the hint is better: {reason}", reason=words)

    def line(self, name: Namer = card_sign) -> str:
        """The move, its chance and its reason, within two lines of 80 columns."""
        move = capitalised(move_text(self.move, name))
        return f"{move} ({percent(self.chance)}): {self.reason(name)}."


def suggestions(
    view: View, advice: str = ORDINARY, seed: int = 0, level: str | None = None
) -> list[Suggestion]:
    """The hint first: the coach's own move, or that of the `level` if one is given."""
    asked = [levels.level(level)(view, levels.move_rng(seed, view))] if level else []
    weighed = weigh(view, asked, advice, seed)
    hint = option_of(asked[0], weighed) if asked else weighed[0]
    found = [Suggestion(hint.move, hint.chance, reason_for(view, hint, weighed))]
    for option in sorted(weighed, key=lambda option: -option.chance):
        # Answers that differ only in which cards they beat are one idea.
        repeats = any(set(option.move.cards) == set(each.move.cards) for each in found)
        off_style = option.chance > weighed[0].chance
        if not (repeats or off_style):
            other = _alternative(view, option, hint)
            if other.has_merit or len(found) == 1 or same_move(other.move, obvious_move(view)):
                found.append(other)
    return found[:MOST_SUGGESTIONS]


def winning_reason(view: View, move: Move) -> Reason:
    """For a move that is known to win an ending."""
    weighed = weigh(view, [move])
    return reason_for(view, option_of(move, weighed), weighed)


def _alternative(view: View, option: Option, hint: Option) -> Suggestion:
    merit = Reason.of(view, option, hint)
    hopeless = wins(hint) and loses(option)
    if option.chance < hint.chance and (hopeless or merit.weight < REAL_MERIT):
        return Suggestion(option.move, option.chance, Reason.of(view, hint, option))
    return Suggestion(option.move, option.chance, merit)
