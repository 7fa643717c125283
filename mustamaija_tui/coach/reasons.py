"""Why one move is better than another. The search says which is, and a principle says why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.coach.chances import Candidate, obvious_move, same_move
from mustamaija_tui.coach.counting import LATE, Effect
from mustamaija_tui.coach.lessons import THEMES, Theme
from mustamaija_tui.coach.principles import Comparison, first_principle
from mustamaija_tui.coach.wording import capitalised, move_name
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import _

SLIGHT_GAIN = 0.03  # A smaller gain in the chance of escaping is told only if a claim explains it.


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
        """The reason for playing `this`, compared with the likeliest of the `others`."""
        that = _likeliest_alternative(view, this, others)
        # The history is dropped to save memory, since a long game has thousands of reasons.
        return Reason(replace(view, history=()), this, that)

    def words(self, name: Namer = card_sign) -> str:
        """The reason as it follows the name of `this` move, with no capital and no full stop."""
        if self.that is None:
            return _only_move(self.view)
        other = move_name(self.that.move, name)
        if self.is_even:
            return _("{other} is just as good", other=other)
        if not self.this.outdoes(self.that):
            if self.that.off_style:
                return self._against_collecting(self.that, name)
            return _("the coach prefers {other}", other=other)
        if claim := self.claim(name):
            return _("unlike {other}, it {claim}", other=other, claim=claim)
        return _("it does better than {other} in trial games, for no simple reason", other=other)

    def objection(self, name: Namer = card_sign) -> str:
        """The reason as it follows the name of `that` move, which must be the worse one."""
        better = move_name(self.this.move, name)
        if claim := self.claim(name):
            return _("unlike this, {better} {claim}", better=better, claim=claim)
        return _("{better} does better in trial games, for no simple reason", better=better)

    def sentence(self, name: Namer = card_sign) -> str:
        """The reason as a sentence that follows the name of `this` move."""
        return capitalised(f"{self.words(name)}.")

    def claim(self, name: Namer = card_sign) -> str:
        """What is true of `this` move and false of `that`. Empty if nothing simple is."""
        _theme, claim = self._theme_and_claim(name)
        return claim

    def merit(self, name: Namer = card_sign) -> str:
        """What is true of `this` move and false of `that`, even if `this` is no better for it."""
        assert self.that
        _theme, claim = first_principle(self._comparison(self.that, name))
        return claim

    def payoff(self) -> str:
        """A sentence on how often `this` move pays, over the deals that fit what was seen.

        It is empty in a solved ending, where the cards can lie in only one way.
        """
        if self.that is None or is_open_ending(self.view):
            return ""
        return _(
            "Between equals, this move escapes in {n} of 100 deals that fit the cards seen, and "
            "the other in {other}.",
            n=round(100 * self.this.worth),
            other=round(100 * self.that.worth),
        )

    @property
    def gain(self) -> float:
        """How much more of the chance between equals `this` move keeps than `that`."""
        return self.this.worth - self.that.worth if self.that else 0

    @property
    def theme(self) -> Theme:
        theme, _claim = self._theme_and_claim(card_sign)
        return THEMES[theme]

    @property
    def is_even(self) -> bool:
        """Whether the two moves are as good as each other.

        A slight gain counts as none if the coach has no claim that explains it.
        """
        if self.that is None:
            return False
        if self.this.outdoes(self.that):
            return self.gain < SLIGHT_GAIN and not self.claim()
        return not self.that.outdoes(self.this)

    def _against_collecting(self, collecting: Candidate, name: Namer) -> str:
        """Why `this` move is advised, although a collector's move scores higher."""
        other = move_name(collecting.move, name)
        warning = _("{other} pays only if you keep taking, to hoard a huge hand", other=other)
        claim = self.merit(name)
        if not claim:
            return warning
        return _("it {claim}; {warning}", claim=claim, warning=warning)

    def _comparison(self, that: Candidate, name: Namer) -> Comparison:
        this = Effect.of(self.view, self.this.move)
        return Comparison(self.view, this, Effect.of(self.view, that.move), name)

    def _theme_and_claim(self, name: Namer) -> tuple[str, str]:
        """The id of the reason's theme, and its claim."""
        if self.that is None or not self.this.outdoes(self.that):
            return "other", ""
        pair = self._comparison(self.that, name)
        if goes_out := pair.claim(_("goes out at once"), lambda move: move.goes_out):
            return "ending", goes_out
        theme, claim = first_principle(pair)
        is_solved = self.this.proved and self.that.proved
        if not is_solved:
            return theme, claim
        if not claim:
            return "ending", _("wins by force")
        # In a solved ending every card is known, so remembering cards is not the lesson.
        if theme == "memory":
            theme = "lead"
        return theme, _("wins by force: it {claim}", claim=claim)


def _likeliest_alternative(
    view: View, this: Candidate, others: Sequence[Candidate]
) -> Candidate | None:
    """The move that a person would most likely make instead of `this`. None if there is none.

    That is the obvious move. If `this` is itself the obvious move, it is the most tempting error:
    the best move that is clearly worse. Failing that, it is the best of the rest.
    """
    ranked = [other for other in others if other is not this]
    ranked.sort(key=lambda other: -other.worth)
    obvious = [other for other in ranked if same_move(other.move, obvious_move(view))]
    worse = [other for other in ranked if this.outdoes(other)]
    if view.left_to_draw > LATE and not view.table:
        # Early in the game, few people would lead Maija or a trump.
        saved = {card for card in view.hand if card == MAIJA or card.suit == view.trump}
        worse = [other for other in worse if saved.isdisjoint(other.move.cards)]
    preferred = obvious or worse or ranked
    return preferred[0] if preferred else None


def _only_move(view: View) -> str:
    """Why the player has no choice."""
    if view.phase == "lead":
        return _("it is the only card left")
    if view.table == (MAIJA,):
        return _("nothing beats Maija")
    return _("no card in the hand beats anything")
