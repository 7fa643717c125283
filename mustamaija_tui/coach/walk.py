"""Learning from one's mistakes: each is set as a problem, with the answer hidden."""

from collections.abc import Callable
from functools import partial

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.chances import same_move
from mustamaija_tui.coach.grades import Grade
from mustamaija_tui.coach.judgement import Judgement, judge
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.numbers import percent


def no_mistakes(name: str) -> str:
    return _("{name}: no mistakes to learn from in this game.", name=name)


class MistakeWalk:
    """One seat's mistakes in order or, if it made none, its inaccuracies.

    Making one blocks until the seat's moves are judged. `answer` is the better move, once it has
    been found or asked for.
    """

    def __init__(self, analysis: Analysis, seat: int) -> None:
        faults = [each for each in analysis.judge_all([seat]) if not each.grade.approved]
        self.mistakes = [each for each in faults if each.mistake] or faults
        self.seat = seat
        self.answer: Move | None = None
        self._analysis = analysis
        self._number = self._found = 0

    @property
    def over(self) -> bool:
        """Past the last mistake there is only `closing` to show."""
        return self._number >= len(self.mistakes)

    @property
    def mistake(self) -> Judgement:
        return self.mistakes[self._number]

    @property
    def game(self) -> Game:
        """As it stood before the mistake."""
        return self._analysis.game.after(self.mistake.index)

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    def heading(self) -> str:
        return _("Mistake {n} of {total}", n=self._number + 1, total=len(self.mistakes))

    def task(self, name: Namer = card_sign) -> str:
        return _(
            "Move {n} was: {move}. {grade} Find a better one.",
            n=self.mistake.index + 1,
            move=move_text(self.mistake.move, name),
            grade=self.mistake.headline(),
        )

    def attempt(self, move: Move, name: Namer = card_sign) -> Callable[[], str]:
        """Judge a try, which takes a while. Gives the verdict, which names no other move."""
        mistake = self.mistake
        tried = judge(self.view, move, self._analysis.advice)
        reason = None
        if same_move(move, mistake.move):
            verdict = N_("That is the move that was played. Try another.")
        elif not tried.grade.approved or tried.chance <= mistake.chance:
            better = round(100 * tried.chance) > round(100 * mistake.chance)
            verdict = N_("That is no better ({chance}). Try another.")
            verdict = N_("Better ({chance}), but there is better still.") if better else verdict
        else:
            self._found += self.answer is None
            self.answer, reason = move, Reason.of(mistake.why.view, tried.played, mistake.played)
            verdict = N_("Yes, a good move ({chance}): {reason}.")
            if tried.grade is Grade.BEST:
                verdict = N_("Yes, the best move ({chance}): {reason}.")
        return lambda: _(
            verdict, chance=percent(tried.chance), reason=reason and reason.words(name)
        )

    def reveal(self, name: Namer = card_sign) -> Callable[[], str]:
        self.answer = self.mistake.best
        return partial(self.mistake.explanation, name)

    def next(self) -> None:
        self._number += 1
        self.answer = None

    def closing(self) -> str:
        return ngettext(
            "You mended {found} of {n} mistake on your own.",
            "You mended {found} of {n} mistakes on your own.",
            len(self.mistakes),
            found=self._found,
        )
