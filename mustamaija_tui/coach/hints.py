"""Up to three moves for the player whose turn it is: the hint, and how others compare with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mustamaija_tui.bots import levels
from mustamaija_tui.coach.chances import (
    ORDINARY,
    Candidate,
    choice_of,
    ratings_of,
    same_move,
    weigh,
)
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.coach.wording import capitalised, move_name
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
    # Why the hint is better than some clearly worse move. It is told when `why` has equal moves.
    over_worse: Reason | None = None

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
        """Why this move or the hint is the better one, as a phrase that names the other."""
        if self.why.this is self.choice:
            return self.why.words(name)
        return self.why.objection(name)

    def sentence(self, name: Namer = card_sign) -> str:
        """The reason as a whole sentence."""
        return f"{capitalised(self.reason(name))}."

    def line(self, name: Namer = card_sign) -> str:
        """The standing, the move and the reason together."""
        move = f"{self.standing()}: {move_text(self.move, name)}."
        return move if self.as_good else f"{move} {self.sentence(name)}"

    def outlook(self, name: Namer = card_sign) -> str:
        """What follows the reason: the chances after its two moves or, if equal, how they differ.

        It is empty if there is no more to say.
        """
        if self.choice.proved and self.choice.worth == 0:
            return _("Your opponent can now win by force, but may miss it.")
        other = self.why.that if self.why.this is self.choice else self.why.this
        # The chance of a collector's move is no guide to someone who plays in the ordinary way.
        if other is None or (other.off_style and not self.why.is_even):
            return ""
        if self.why.is_even:
            return self._among_equals(other if self.choice is self.hint else self.choice, name)
        return _(
            "Chance between equals: {chance} against {other}.",
            chance=percent(self.choice.worth),
            other=percent(other.worth),
        )

    def _among_equals(self, equal: Candidate, name: Namer) -> str:
        """How the hint differs from an `equal` move or, if they are alike, from a worse one."""
        for_hint = replace(self.why, this=self.hint, that=equal).merit(name)
        for_equal = replace(self.why, this=equal, that=self.hint).merit(name)
        if for_hint and for_equal:
            return _("The hint {claim}. The other move {other}.", claim=for_hint, other=for_equal)
        if for_hint:
            return _("The difference is that the hint {claim}.", claim=for_hint)
        if self.over_worse and self.over_worse.that:
            return _(
                "Unlike {other}, the hint {claim}.",
                other=move_name(self.over_worse.that.move, name),
                claim=self.over_worse.claim(name),
            )
        return ""


def suggestions(
    view: View,
    advice: str = ORDINARY,
    players: Sequence[Player] = (),
    seed: int = 0,
    level: str | None = None,
    picked: Move | None = None,
) -> list[Suggestion]:
    """The hint, the move that it is compared with, and the best other move.

    The hint is the coach's own move, or that of the `level` if one is given. It is compared with
    the legal move that the player has `picked`, or else with the likeliest move.
    """
    level_moves = []
    if level:
        bot = levels.level(level)
        level_moves.append(bot(view, levels.move_rng(seed, view)))
    picked_moves = [picked] if picked else []
    weighed = weigh(view, level_moves + picked_moves, advice, seed, ratings_of(players))
    hint = choice_of(level_moves[0], weighed) if level_moves else weighed[0]
    if picked and not same_move(picked, hint.move):
        why = Reason.of(view, hint, [choice_of(picked, weighed)])
    else:
        why = Reason.of(view, hint, weighed)
    others = [_beside_hint(view, other, hint) for other in _others_to_show(why, weighed)]
    # "As good" comes straight after the hint, or it would seem to mean as good as a worse move.
    others.sort(key=lambda each: (not each.as_good, -each.choice.worth))
    over_worse = _reason_over_worse(view, hint, weighed) if why.is_even else None
    return [Suggestion(hint, hint, why, over_worse), *others]


def _reason_over_worse(view: View, hint: Candidate, weighed: Sequence[Candidate]) -> Reason | None:
    """The reason for the hint against the best move that a simple claim shows to be worse."""
    for other in sorted(weighed, key=lambda choice: -choice.worth):
        reason = Reason.of(view, hint, [other])
        if reason.claim():
            return reason
    return None


def _others_to_show(why: Reason, weighed: Sequence[Candidate]) -> list[Candidate]:
    """The moves to show beside the hint: the one that its reason names, and the best others."""
    shown = [why.this]
    if why.that and not why.that.off_style:
        shown.append(why.that)
    for other in sorted(weighed, key=lambda choice: -choice.worth):
        # Skip a move that plays the same cards as one that is already in the list.
        repeats = any(set(other.move.cards) == set(each.move.cards) for each in shown)
        if not (repeats or other.off_style):
            shown.append(other)
    return shown[1:MOST_SUGGESTIONS]


def _beside_hint(view: View, other: Candidate, hint: Candidate) -> Suggestion:
    """Another move, with the reason why it or the hint is the better one."""
    if hint.outdoes(other):
        return Suggestion(other, hint, Reason.of(view, hint, [other]))
    return Suggestion(other, hint, Reason.of(view, other, [hint]))
