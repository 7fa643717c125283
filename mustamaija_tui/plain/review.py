"""Stepping through a game with the coach, and trying its mistakes again.

A review's "subject" is the seat whose chances and mistakes it follows.
"""

from collections.abc import Sequence
from copy import copy

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story, has_story
from mustamaija_tui.engine.game import Game
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, Vocabulary
from mustamaija_tui.plain.game import position_words
from mustamaija_tui.plain.learning import do_exercise
from mustamaija_tui.plain.questions import choose
from mustamaija_tui.plain.story import StoryReading, judge_moves, read_habits, read_lines
from mustamaija_tui.storage.record import Record
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.threads import off_thread


async def review(
    console: Console, record: Record, seats: Sequence[int] = (), *, replay: bool = False
) -> Record | None:
    """Review a game. Returns a practice game, if the player wants to play on from somewhere.

    A finished game's turning points (its "story") come first, unless `replay` is set. Then the game
    is read move by move. `seats` are the seats that the player had in the game.
    """
    whole_game = Review(record, seats, console.settings.advice)
    request: str | None = ""  # The first line for the move-by-move reading to act on, if any.
    if has_story(record) and not replay:
        story = StoryReading(console, Story(copy(whole_game)))
        await story.begin()
        request = story.request
    if request is None:  # The player closed the review during the story.
        return None
    reading = _Reading(console, whole_game)
    await reading.begin(request)
    return reading.practice


class _Reading(Conversation):
    """A review that is read out move by move.

    Words such as `table` and `hands` describe the position before the move that was read last.
    """

    def __init__(self, console: Console, review: Review) -> None:
        super().__init__(console)
        self.practice: Record | None = None
        self._review = review
        self._narrator = Narrator(review.names, None, card_words)

    @property
    def _game_before_move(self) -> Game:
        """The game as it was just before the move that was read last."""
        return self._review.record.game.after(max(0, self._review.move - 1))

    async def begin(self, request: str) -> None:
        """Introduce the game, and run the conversation until the review is closed.

        `request` is a line that the player has already typed, or empty. It is acted on first.
        """
        review = self._review
        self.say(
            "",
            describe.welcome(seat_labels(review.record.players), self._game_before_move.rules),
            describe.trump(self._game_before_move.view(None)),
            ngettext("The game has {n} move.", "The game has {n} moves.", review.length),
            *self._narrator.tell(*review.resignation),
        )
        how_to_step = self.instructions()[0]
        self.say_any(review.deal_check(), how_to_step)
        if request:
            self.console.put_back(request)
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
            words.LINE: lambda: read_lines(self.console, self._review),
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
        # Do the slow work on a thread. The analysis keeps the results, which are read below.
        index = move - 1  # `judge` and `illustrate` count moves from 0.
        await off_thread(lambda: review.analysis.judge(index))
        await off_thread(lambda: review.analysis.chance(review.subject, moves=move, wait=True))
        if judged := review.judgement(move):
            self.say(f"{judged.label()}. {judged.explanation(card_words)}")
            if not judged.grade.approved:
                # Find a deal in which the better move makes a difference.
                await off_thread(lambda: review.analysis.illustrate(index))
                self.say_any(judged.why.payoff())
                self.say(review.difference(card_words), _("Type line to hear it move by move."))
        if chance := review.chance():
            told = _("{name}: chance between equals", name=review.names[review.subject])
            self.say(f"{told} {chance}.")
        self.say(*self._narrator.tell(*review.resignation))
        if move == review.length:
            await judge_moves(review, [review.subject])
            await read_habits(self.console, review)

    def _read_hands(self) -> None:
        """Read out the hands that can be seen: the viewer's, or all if there is no viewer."""
        for seat, hand in enumerate(self._game_before_move.state.hands):
            if hand and self._review.viewer in (None, seat):
                self.say(f"{self._review.names[seat]}: {'; '.join(describe.by_suit(hand))}.")
        if self._review.viewer is not None:
            self.say(_("The other hands are hidden. To see them, type view."))

    async def _change_view(self) -> None:
        """Ask whose cards are to be seen: one seat's, or everyone's."""
        review = self._review
        review.viewer = await choose(self.console, _("View"), review.viewers, review.viewer)

    async def _read_summary(self) -> None:
        """Finish judging the moves, and read out the costliest mistakes and the accuracies."""
        self.say_any(self._review.analysis.status())
        await judge_moves(self._review, self._review.judged_seats)
        await off_thread(self._review.find_habits)
        self.say(*self._review.summary())

    async def _offer_lesson(self) -> None:
        """List the lessons that suit the player's mistakes, and open the one that they choose."""
        await judge_moves(self._review, [self._review.subject])
        await off_thread(self._review.find_habits)
        lessons = {each: each.heading() for each in self._review.lessons()}
        if not lessons:
            raise Refusal(self._review.no_mistakes(self._review.subject))
        lesson = await choose(self.console, _("Lessons"), lessons, next(iter(lessons)))
        await do_exercise(self.console, take_lesson(lesson))

    async def _practise_mistakes(self) -> None:
        """Play one seat's mistakes as puzzles. If all hands are open, ask whose."""
        review = self._review
        whose = self._review.subject
        seats = {seat: review.names[seat] for seat in review.record.people or review.judged_seats}
        if review.viewer is None and len(seats) > 1:
            whose = await choose(self.console, _("Whose?"), seats)
        await judge_moves(self._review, [whose])
        mistakes = await off_thread(lambda: review.mistakes(whose))
        await do_exercise(self.console, solve(mistakes))

    def _play_on(self) -> None:
        """End the review with a practice game that starts just before the current move."""
        self.practice = self._review.branch(len(self._game_before_move.steps))
        self.finish()
