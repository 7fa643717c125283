"""Up to three moves for the player whose turn it is: the hint, and how others compare with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.bots import levels
from mustamaija_tui.coach.chances import ORDINARY, Candidate, choice_of, ratings_of, weigh
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.coach.wording import capitalised
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import _, percent

MOST_SUGGESTIONS = 3


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A move that the coach shows: the hint itself, or another move to compare with it."""

    choice: Candidate  # The move that is shown.
    hint: Candidate
    # Why the better of `choice` and `hint` is better. If `choice` is the hint, this compares the
    # hint with some other move.
    why: Reason

    @property
    def move(self) -> Move:
        return self.choice.move

    @property
    def as_good(self) -> bool:
        """Whether this move is an alternative to the hint, and just as good."""
        return self.choice is not self.hint and self.why.is_even

    def standing(self) -> str:
        """A word on how this move compares with the hint."""
        if self.choice is self.hint:
            return _("Hint")
        if self.as_good:
            return _("As good")
        return _("Worse") if self.hint.outdoes(self.choice) else _("Better")

    def reason(self, name: Namer = card_sign) -> str:
        """Why this move or the hint is the better one, as a phrase."""
        if self.why.is_even:
            return _("the best moves are equally good")
        words = self.why.words(name)
        argues_for_this_move = self.why.this is self.choice
        return words if argues_for_this_move else _("the hint {reason}", reason=words)

    def sentence(self, name: Namer = card_sign) -> str:
        """The reason as a whole sentence."""
        if self.why.this is self.choice and not self.why.is_even:
            return self.why.sentence(name)
        return f"{capitalised(self.reason(name))}."

    def line(self, name: Namer = card_sign) -> str:
        """The standing, the move and the reason together."""
        move = f"{self.standing()}: {move_text(self.move, name)}."
        return move if self.why.is_even else f"{move} {self.sentence(name)}"

    def outlook(self) -> str:
        """A sentence on the player's chance after this move."""
        if self.choice.proved and self.choice.chance == 0:
            return _("Your opponent can now win by force, but may miss it.")
        return _("Your chance of escaping Maija: {chance}.", chance=percent(self.choice.chance))


def suggestions(
    view: View,
    advice: str = ORDINARY,
    players: Sequence[Player] = (),
    seed: int = 0,
    level: str | None = None,
) -> list[Suggestion]:
    """The hint, and then the best other moves.

    The hint is the coach's own move, or that of the `level` if one is given.
    """
    level_moves = []
    if level:
        bot = levels.level(level)
        level_moves.append(bot(view, levels.move_rng(seed, view)))
    weighed = weigh(view, level_moves, advice, seed, ratings_of(players))
    hint = choice_of(level_moves[0], weighed) if level_moves else weighed[0]
    found = [Suggestion(hint, hint, Reason.of(view, hint, weighed))]
    for other in sorted(weighed, key=lambda choice: -choice.worth):
        # Skip a move that plays the same cards as one that is already in the list.
        repeats = any(set(other.move.cards) == set(each.move.cards) for each in found)
        if repeats or other.off_style:
            continue
        if other.outdoes(hint):
            why = Reason.of(view, other, [hint])
        else:
            why = Reason.of(view, hint, [other])
        found.append(Suggestion(other, hint, why))
    return found[:MOST_SUGGESTIONS]
