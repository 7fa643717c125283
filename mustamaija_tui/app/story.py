"""One player's game told in a few turning points. Each can be tried before its answer is shown."""

from copy import copy
from dataclasses import replace

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.record import Record
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.narration import Narrator


def has_story(record: Record) -> bool:
    """Whether the game is told as a story: it has ended, and a person played in it."""
    return record.game.over and bool(record.people)


class Story:
    """The turning points of a review's subject, with the one on show."""

    def __init__(self, review: Review) -> None:
        self.review = review
        self.points: list[Judgement] = []  # The weightiest first. Empty until `find_points`.
        self.is_ready = False  # Whether the points have been found.
        self._place = 0  # The index of the point on show.
        self._answered: set[int] = set()  # The places of the points whose answer has been shown.
        if review.viewer is None:  # A move is tried again with the other hands hidden.
            people = review.record.people
            loser = review.record.game.state.loser
            review.viewer = loser if loser in people else review.subject

    def find_points(self) -> None:
        """Judge the subject's moves and go to the weightiest. This blocks."""
        analysis = self.review.analysis
        list(analysis.judge_all([self.review.subject]))
        self.points = analysis.turning_points(self.review.subject)
        self.go_to(0)
        self.is_ready = True

    def illustrate(self) -> None:
        """Find a deal that shows the difference at each point. This blocks."""
        for point in self.points:
            self.review.analysis.illustrate(point.index)

    def for_next_person(self) -> "Story":
        """The story of the next person at the table, from the same analysis."""
        people = self.review.record.people
        later = [seat for seat in people if seat > self.review.subject]
        review = copy(self.review)
        review.viewer = (later or people)[0]
        return Story(review)

    @property
    def point(self) -> Judgement | None:
        """The turning point on show. None while it is being found, and if the game had none."""
        return self.points[self._place] if self.is_ready and self.points else None

    @property
    def view(self) -> View:
        """What the player saw at the point on show."""
        assert self.point
        return self.review.record.game.after(self.point.index).view(self.point.seat)

    @property
    def is_answered(self) -> bool:
        return self._place in self._answered

    @property
    def is_told(self) -> bool:
        """Whether nothing is left to tell after what is on show."""
        return not self.points or (self.is_answered and self._place == len(self.points) - 1)

    def go_to(self, place: int) -> None:
        """Show the point at this place. A place past the last wraps round."""
        if self.points:
            self._place = place % len(self.points)
            self.review.go_to(self.points[self._place].index + 1)
        else:
            self.review.go_to(self.review.length)

    def step(self, by: int) -> None:
        self.go_to(self._place + by)

    def show_answer(self) -> None:
        self._answered.add(self._place)

    def go_on(self) -> None:
        """Show the answer or, if that is on show, the next point."""
        if self.is_answered:
            self.step(1)
        else:
            self.show_answer()

    def position(self) -> Position:
        """The table before the move on show. Once it is answered, the right move lies on it."""
        point = self.point
        if not point:
            return self.review.position(self.review.move)
        position = self.review.position(point.index)
        return replace(position, better=point.best.move) if self.is_answered else position

    def opening(self) -> list[str]:
        """The sentences that begin the story: how the game went, and the odds at this table."""
        game = self.review.record.game
        ending = game.resignation.events if game.resignation else ()
        resigning = Narrator(self.review.names, you=None).tell(*ending[:1])
        sentences = (*resigning, self._outcome(), self.review.odds())
        return [sentence for sentence in sentences if sentence]

    def heading(self) -> str:
        """Which of the points is on show."""
        assert self.point
        values = {"n": self._place + 1, "total": len(self.points), "move": self.point.index + 1}
        return _("Moment {n} of {total}, move {move}", **values)

    def question(self, name: Namer = card_sign) -> str:
        """What the player is asked. It gives nothing of the answer away."""
        assert self.point
        if self.point.grade.approved:
            return _("This one went well. Can you find the move again?")
        return _(
            "The move in the game: {move}. {grade} ({change}). Can you find a better one?",
            move=move_text(self.point.played.move, name),
            grade=self.point.label(),
            change=self.point.change(),
        )

    def answer(self, name: Namer = card_sign) -> str:
        """The right move and its reason."""
        assert self.point
        return self.point.explanation(name)

    def evidence(self, name: Namer = card_sign) -> list[str]:
        """Sentences on how often the right move pays and, for a fault, a deal in which it does."""
        assert self.point
        sentences = [self.point.why.payoff()]
        if not self.point.grade.approved:
            sentences.append(self.review.difference(name))
        return [sentence for sentence in sentences if sentence]

    def puzzle(self) -> Puzzle:
        """The point on show as a puzzle."""
        assert self.point
        why = self.point.why
        advice = self.review.analysis.advice
        puzzle = Puzzle.of_mistake(self.review.record, self.point.index, why.theme, advice)
        if self.point.grade.approved and why.that:
            return replace(puzzle, played=why.that.move, was_played=False)
        return puzzle

    def board(self) -> Review:
        """The whole game at the move on show, to be looked through without losing this place."""
        return copy(self.review)

    def _outcome(self) -> str:
        review = self.review
        seat = review.subject
        name = review.names[seat]
        judged = review.analysis.judgements(seat)
        mistakes = sum(each.mistake for each in judged)
        if not judged:
            return _("{name} had no move to judge.", name=name)
        if review.record.game.state.loser != seat:
            if not mistakes:
                return _("{name} escaped, and made no clear mistake.", name=name)
            return ngettext(
                "{name} escaped, despite {n} mistake.",
                "{name} escaped, despite {n} mistakes.",
                mistakes,
                name=name,
            )
        if not mistakes:
            return _("{name} lost without making a clear mistake.", name=name)
        costliest = self.points[0].index + 1
        return _("{name} lost. Move {n} cost the most.", name=name, n=costliest)
