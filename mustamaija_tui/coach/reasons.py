"""Why one move is better than another. The search says which is, and a principle says why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mustamaija_tui.coach.chances import Candidate, obvious_move, same_move
from mustamaija_tui.coach.counting import LATE, Effect
from mustamaija_tui.coach.lessons import THEMES, Theme
from mustamaija_tui.coach.principles import Comparison, first_principle
from mustamaija_tui.coach.wording import capitalised
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import _


@dataclass(frozen=True, slots=True)
class Reason:
    """The reason for playing one move rather than another.

    It is put into words when it is shown, in the language of that moment.
    """

    view: View
    this: Candidate  # The move that is argued for.
    that: Candidate | None  # The move that it is compared with. None if there is no other.

    @staticmethod
    def of(view: View, this: Candidate, others: Sequence[Candidate]) -> "Reason":
        """The reason for playing `this`, compared with the most instructive of the `others`.

        The first choice for the comparison is the obvious move, if it is clearly worse than `this`.
        The second is the best move that is clearly worse. The last is the best of all the others.
        """
        ranked = [other for other in others if other is not this]
        ranked.sort(key=lambda other: -other.worth)
        worse = [other for other in ranked if this.outdoes(other)]
        if view.left_to_draw > LATE and not view.table:
            # Early in the game, leading Maija or a trump is nearly always worse. Leave such
            # leads out, or every hint would give the same reason.
            saved = {card for card in view.hand if card == MAIJA or card.suit == view.trump}
            worse = [other for other in worse if saved.isdisjoint(other.move.cards)]
        obvious = [other for other in worse if same_move(other.move, obvious_move(view))]
        preferred = obvious or worse or ranked
        that = preferred[0] if preferred else None
        # The history is dropped to save memory, since a long game has thousands of reasons.
        return Reason(replace(view, history=()), this, that)

    def words(self, name: Namer = card_sign) -> str:
        """The reason as a phrase, with no capital and no full stop."""
        _theme, words = self._theme_and_words(name)
        return words

    def sentence(self, name: Namer = card_sign) -> str:
        """The reason as a sentence that follows the name of the move."""
        words = self.words(name)
        if self.that and self.this.outdoes(self.that):
            return capitalised(_("It {reason}.", reason=words))
        return capitalised(f"{words}.")

    @property
    def theme(self) -> Theme:
        theme, _words = self._theme_and_words(card_sign)
        return THEMES[theme]

    @property
    def is_even(self) -> bool:
        """Whether the two moves are as good as each other."""
        if self.that is None:
            return False
        return not (self.this.outdoes(self.that) or self.that.outdoes(self.this))

    def _theme_and_words(self, name: Namer) -> tuple[str, str]:
        """The id of the reason's theme, and its words."""
        if self.that is None:
            return "other", _only_move(self.view)
        effect = Effect.of(self.view, self.this.move)
        if effect.goes_out:
            return "ending", _("goes out at once, and is safe")
        if not self.this.outdoes(self.that):
            return "other", self._no_better_than(self.that, name)
        pair = Comparison(self.view, effect, Effect.of(self.view, self.that.move), name)
        theme, words = first_principle(pair)
        is_solved = self.this.proved and self.that.proved
        if not is_solved:
            return theme, words or _("does better when played out, though no simple rule says why")
        if not words:
            return "ending", _("wins by force")
        # In a solved ending every card is known, so remembering cards is not the lesson.
        if theme == "memory":
            theme = "lead"
        return theme, _("wins by force, because it {reason}", reason=words)

    def _no_better_than(self, that: Candidate, name: Namer) -> str:
        """What to say when `that` move is at least as good as this one."""
        move = move_text(that.move, name)
        if self.is_even:
            return _("just as good: {move}", move=move)
        if that.off_style:
            return _("this is the ordinary move, though a collector would {move}", move=move)
        return _("the coach would rather {move}", move=move)


def _only_move(view: View) -> str:
    """Why the player has no choice."""
    if view.phase == "lead":
        return _("it is the only card left")
    if view.table == (MAIJA,):
        return _("nothing beats Maija")
    return _("no card in the hand beats anything")
