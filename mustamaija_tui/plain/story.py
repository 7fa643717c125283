"""A game's turning points, read out one at a time."""

from collections.abc import Sequence
from functools import partial

from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, Vocabulary
from mustamaija_tui.plain.game import position_words
from mustamaija_tui.plain.learning import do_exercise
from mustamaija_tui.plain.progress import progress_lines
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.words import usual_word
from mustamaija_tui.threads import off_thread

# These are about the whole game, so they lead on to the list of moves.
_LIST_WORDS = (words.SUMMARY, words.MISTAKES, words.LESSON, words.VIEW, words.PLAY)


async def judge_moves(review: Review, seats: Sequence[int]) -> None:
    """Judge all the moves of these seats, telling now and then how far that has come."""
    report = progress_lines(_("Reviewing the moves"))

    def work() -> None:
        for judged in review.analysis.judge_all(seats):
            report(judged.index + 1, review.length)

    await off_thread(work)


def read_lines(console: Console, review: Review) -> None:
    """Read out the two lines of the fault on show, move by move."""
    lines = review.lines()
    if not lines:
        raise Refusal(_("There is no better move to show here."))
    narrator = Narrator(review.names, None, card_words)
    for line in lines:
        console.say(f"{line.title}:")
        for step in line.steps:
            console.say(*narrator.tell(*review.as_seen(step.events)))
    console.say(review.difference(card_words))


async def read_habits(console: Console, review: Review) -> None:
    """Read out the subject's habits, and offer a lesson if there is one to take."""
    await off_thread(review.find_habits)
    console.say(*review.habit_sentences())
    if review.lessons():
        console.say(_("Type lesson to take the lesson that would help most."))


class StoryReading(Conversation):
    """The conversation about a game's turning points. It ends at the list of moves, or earlier."""

    def __init__(self, console: Console, story: Story) -> None:
        super().__init__(console)
        # What the player typed for the list of moves: a move's number, a word, or an empty line
        # for the list itself. None if they closed the review.
        self.request: str | None = None
        self._story = story
        self._narrator = Narrator(story.review.names, None, card_words)

    async def begin(self) -> None:
        await judge_moves(self._story.review, [self._story.review.subject])
        self._story.find_points()
        self.say("", *self._story.opening())
        if self._story.point:
            await self._tell()
            await self.hold()
        else:
            self.request = ""

    def prompt(self) -> str:
        if self._story.is_told:
            return _("Enter goes on to all the moves, and close ends the review:")
        if self._story.is_answered:
            return _("Enter goes on to the next moment:")
        return _("Type retry to try it again, or press Enter for the answer:")

    def instructions(self) -> Sequence[str]:
        return [_("Enter goes on. A number reads that move of the game.")]

    def words(self) -> Vocabulary:
        view = self._story.view
        return {
            words.RETRY: self._try_again,
            words.NEXT: lambda: self._step(1),
            words.PREVIOUS: lambda: self._step(-1),
            words.LAST: self._tell,
            words.LINE: self._read_lines,
            words.HAND: lambda: self.say(*describe.hand(view)),
            **position_words(self.console, view, self._narrator),
            words.MOVES: lambda: self._go_to_list(""),
            **{word: partial(self._go_to_list, usual_word(word.spellings)) for word in _LIST_WORDS},
            words.CLOSE: self.finish,
        }

    async def obey(self, line: str) -> None:
        if line.isdecimal() or (not line and self._story.is_told):
            self._go_to_list(line)
        elif line:
            moves = self._story.review.length
            raise Refusal(_("Type a move's number from 1 to {n}, or help.", n=moves))
        else:
            self._story.go_on()
            await self._tell()

    async def _tell(self) -> None:
        """Read out the point on show: its answer if that has been asked for, or else its task."""
        story = self._story
        if not story.is_answered:
            view = story.view
            self.say("", f"{story.heading()}.", *describe.table(view, self._narrator))
            self.say(*describe.hand(view), story.question(card_words))
            return
        self.say(story.answer(card_words))
        await off_thread(story.illustrate)
        self.say(*story.evidence(card_words))
        if story.review.lines():
            self.say(_("Type line to hear it move by move."))
        if story.is_told:
            await read_habits(self.console, story.review)

    async def _step(self, by: int) -> None:
        self._story.step(by)
        await self._tell()

    async def _try_again(self) -> None:
        await do_exercise(self.console, solve([self._story.puzzle()]))
        self._story.show_answer()
        await self._tell()

    async def _read_lines(self) -> None:
        await off_thread(self._story.illustrate)
        read_lines(self.console, self._story.review)
        self._story.show_answer()

    def _go_to_list(self, request: str) -> None:
        self.request = request
        self.finish()
