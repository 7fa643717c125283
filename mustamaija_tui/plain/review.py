"""Stepping through a game with the coach, and trying its mistakes again."""

from collections.abc import Sequence

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.app.review import Review
from mustamaija_tui.engine.game import Game
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, Vocabulary
from mustamaija_tui.plain.game import position_words
from mustamaija_tui.plain.learning import do_exercise
from mustamaija_tui.plain.progress import progress_lines
from mustamaija_tui.plain.questions import choose
from mustamaija_tui.storage.record import Record
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.threads import off_thread


async def review(console: Console, record: Record) -> Record | None:
    """Review a game. Returns a practice game, if the player wants to play on from somewhere."""
    reading = _Reading(console, Review(record, (), console.settings.advice))
    await reading.begin()
    return reading.practice


class _Reading(Conversation):
    """A review read out move by move. Questions are about the moment before the latest move."""

    def __init__(self, console: Console, review: Review) -> None:
        super().__init__(console)
        self.practice: Record | None = None
        self._review = review
        self._narrator = Narrator(review.names, None, card_words)

    @property
    def _game_before_move(self) -> Game:
        """The game as it was just before the move that was read last."""
        return self._review.record.game.after(max(0, self._review.move - 1))

    async def begin(self) -> None:
        review = self._review
        self.say(
            "",
            describe.welcome(seat_labels(review.record.players), self._game_before_move.rules),
            describe.trump(self._game_before_move.view(None)),
            ngettext("The game has {n} move.", "The game has {n} moves.", review.length),
            *self._narrator.tell(*review.resignation),
            *filter(None, [review.deal_check(), self.instructions()[0]]),
        )
        await self.hold()

    def prompt(self) -> str:
        if self._review.move == self._review.length:
            return _("That was the last move. Enter closes the review:")
        return _("Next move:")

    def instructions(self) -> Sequence[str]:
        return [
            _("Enter reads the next move, and a number that move. Type summary, mistakes or help."),
            _("The cards are read as they were before the move that you heard last."),
        ]

    def words(self) -> Vocabulary:
        move = self._review.move
        view = self._game_before_move.view(self._review.viewer)
        return {
            words.NEXT: lambda: self._read(move + 1),
            words.PREVIOUS: lambda: self._read(move - 1),
            words.LAST: lambda: self._read(move),
            words.LINE: self._read_lines,
            words.HANDS: self._read_hands,
            words.VIEW: self._change_view,
            **position_words(self.console, view, self._narrator),
            words.SUMMARY: self._read_summary,
            words.MISTAKES: self._practise_mistakes,
            words.LESSON: self._offer_lesson,
            words.PLAY: self._play_on,
            words.CLOSE: self.finish,
        }

    async def obey(self, line: str) -> None:
        """Handle a line that is not a command word.

        A number reads that move. An empty line reads the next move, or ends the review after the
        last.
        """
        if line:
            # No move has the number 0, so `_read` refuses it and explains what to type.
            await self._read(int(line) if line.isdecimal() else 0)
        elif self._review.move < self._review.length:
            await self._read(self._review.move + 1)
        else:
            self.finish()

    async def _read(self, move: int) -> None:
        """Read out the move with this number, the coach's verdict, and the chance after it."""
        review = self._review
        if not 1 <= move <= review.length:
            raise Refusal(_("Type a move's number from 1 to {n}, or help.", n=review.length))
        review.go_to(move)
        self.say("", _("Move {n} of {total}.", n=move, total=review.length))
        self.say(*self._narrator.tell(*review.events))
        if note := review.stand_in_note(move):
            self.say(note)
        await off_thread(lambda: review.analysis.judge(move - 1))
        await off_thread(lambda: review.analysis.chance(review.subject, move, wait=True))
        if judged := review.judgement(move):
            self.say(f"{judged.label()}. {judged.explanation(card_words)}")
            if not judged.grade.approved:
                self.say(review.difference(card_words), _("Type line to hear it move by move."))
        if chance := review.chance():
            told = _("{name}: chance of escaping Maija", name=review.names[review.subject])
            self.say(f"{told} {chance}.")
        self.say(*self._narrator.tell(*review.resignation))
        if move == review.length:
            await self._judge([review.subject])
            if habits := review.habits():
                self.say(*habits, _("Type lesson to take one now."))

    async def _judge(self, seats: Sequence[int]) -> None:
        """Judge all the moves of these seats, telling now and then how far that has come."""
        report = progress_lines(_("Reviewing the moves"))

        def work() -> None:
            for judged in self._review.analysis.judge_all(seats):
                report(judged.index + 1, self._review.length)

        await off_thread(work)

    def _read_lines(self) -> None:
        """Read out what followed the fault, and what would have followed the better move."""
        review = self._review
        frames = review.frames()
        if not frames:
            raise Refusal(_("There is no better move to show here."))
        for index, frame in enumerate(frames):
            review.frame = index
            if frame.number == 1:
                self.say(f"{frame.title}:")
            self.say(*self._narrator.tell(*review.events))
        review.frame = None
        self.say(review.difference(card_words))

    def _read_hands(self) -> None:
        for seat, hand in enumerate(self._game_before_move.state.hands):
            if hand and self._review.viewer in (None, seat):
                self.say(f"{self._review.names[seat]}: {'; '.join(describe.by_suit(hand))}.")
        if self._review.viewer is not None:
            self.say(_("The other hands are hidden. To see them, type view."))

    async def _change_view(self) -> None:
        review = self._review
        review.viewer = await choose(self.console, _("View"), review.viewers, review.viewer)

    async def _read_summary(self) -> None:
        self.say(*filter(None, [self._review.analysis.status()]))
        await self._judge(self._review.judged_seats)
        self.say(*self._review.summary())

    async def _offer_lesson(self) -> None:
        await self._judge([self._review.subject])
        lessons = {each: each.heading() for each in self._review.lessons()}
        if not lessons:
            raise Refusal(_("No habit stands out in this game."))
        lesson = await choose(self.console, _("Lessons"), lessons, next(iter(lessons)))
        await do_exercise(self.console, take_lesson(lesson))

    async def _practise_mistakes(self) -> None:
        """Play one seat's mistakes as puzzles. If all hands are open, ask whose."""
        review = self._review
        whose = self._review.subject
        seats = {seat: review.names[seat] for seat in review.record.people or review.judged_seats}
        if review.viewer is None and len(seats) > 1:
            whose = await choose(self.console, _("Whose?"), seats)
        await self._judge([whose])
        mistakes = await off_thread(lambda: review.mistakes(whose))
        await do_exercise(self.console, solve(mistakes))

    def _play_on(self) -> None:
        """End the review with a practice game that starts just before the current move."""
        self.practice = self._review.branch(len(self._game_before_move.steps))
        self.finish()
