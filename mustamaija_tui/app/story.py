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
    """One player's game as a few turning points, of which one is shown at a time.

    The player is the `subject` of the review. Each point is first shown as a question, and then
    with its answer.
    """

    def __init__(self, review: Review) -> None:
        self.review = review
        self.points: list[Judgement] = []  # The most important first. Empty until `find_points`.
        self.is_ready = False  # Whether the points have been found.
        self._index = 0  # The index of the point on show.
        self._answered: set[int] = set()  # The indexes of the points whose answer has been shown.
        if review.viewer is None:
            # The review shows all hands, but a move must be tried again with the others hidden.
            # So take one seat's view: the loser's, if a person lost.
            people = review.record.people
            loser = review.record.game.state.loser
            review.viewer = loser if loser in people else review.subject

    def find_points(self) -> None:
        """Judge the player's moves, pick the turning points, and show the first. This is slow."""
        analysis = self.review.analysis
        list(analysis.judge_all([self.review.subject]))  # The judging is done as the list fills.
        self.points = analysis.turning_points(self.review.subject)
        self.go_to(0)
        self.is_ready = True

    def illustrate(self) -> None:
        """Find example deals for the turning points that need one. This is slow.

        A point needs one if the better move would not have helped as the cards really lay.
        """
        for point in self.points:
            self.review.analysis.illustrate(point.index)

    def for_next_person(self) -> "Story":
        """The story of the next person at the table, from the same analysis."""
        people = self.review.record.people
        later = [seat for seat in people if seat > self.review.subject]
        review = copy(self.review)
        review.viewer = later[0] if later else people[0]
        return Story(review)

    @property
    def point(self) -> Judgement | None:
        """The turning point on show. None while it is being found, and if the game had none."""
        return self.points[self._index] if self.is_ready and self.points else None

    @property
    def view(self) -> View:
        """What the player saw at the point on show."""
        assert self.point
        return self.review.record.game.after(self.point.index).view(self.point.seat)

    @property
    def is_answered(self) -> bool:
        return self._index in self._answered

    @property
    def is_told(self) -> bool:
        """Whether the story is at its end: the last answer is shown, or there are no points."""
        return not self.points or (self.is_answered and self._index == len(self.points) - 1)

    def go_to(self, index: int) -> None:
        """Show the turning point at this index. An index past the last wraps round.

        If the game has no turning points, its last move is shown.
        """
        if self.points:
            self._index = index % len(self.points)
            self.review.go_to(self.points[self._index].index + 1)
        else:
            self.review.go_to(self.review.length)

    def step(self, by: int) -> None:
        self.go_to(self._index + by)

    def show_answer(self) -> None:
        self._answered.add(self._index)

    def go_on(self) -> None:
        """Show the current point's answer or, if that has been shown, go to the next point."""
        if self.is_answered:
            self.step(1)
        else:
            self.show_answer()

    def position(self) -> Position:
        """The table just before the current point's move.

        Once the answer has been shown, the better move is drawn on the table. If there is no point
        to show, it is the table at the review's current move.
        """
        point = self.point
        if not point:
            return self.review.position(self.review.move)
        position = self.review.position(point.index)
        return replace(position, better=point.best.move) if self.is_answered else position

    def opening(self) -> list[str]:
        """The sentences that begin the story: how the game went, and the odds at this table."""
        game = self.review.record.game
        # The first event of a resignation says who resigned.
        resigned = game.resignation.events[:1] if game.resignation else ()
        resigning = Narrator(self.review.names, you=None).tell(*resigned)
        sentences = (*resigning, self._outcome(), self.review.odds())
        return [sentence for sentence in sentences if sentence]

    def heading(self) -> str:
        """The current point's title, such as "Moment 1 of 3, move 12"."""
        assert self.point
        values = {"n": self._index + 1, "total": len(self.points), "move": self.point.index + 1}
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
        """Sentences that back up the answer.

        The first says how often the right move pays off. If the move in the game was a bad one,
        another says what the better move would have changed.
        """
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
            # The player made no mistake here, so the move to improve on is the one they avoided.
            return replace(puzzle, played=why.that.move, was_played=False)
        return puzzle

    def board(self) -> Review:
        """A copy of the review, for browsing all the moves without disturbing the story."""
        return copy(self.review)

    def _outcome(self) -> str:
        """A sentence on whether the player escaped or lost, and on their mistakes."""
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
