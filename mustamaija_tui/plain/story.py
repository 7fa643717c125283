"""A game's story in plain mode: its turning points, read out one at a time.

Each point is first put to the player as a question, and then the coach's answer is given.
"""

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

# These words are about the whole game. They end the story, and the move-by-move review takes them.
_LIST_WORDS = (words.SUMMARY, words.MISTAKES, words.LESSON, words.VIEW, words.PLAY)


async def judge_moves(review: Review, seats: Sequence[int]) -> None:
    """Judge all the moves of these seats, telling now and then how far that has come."""
    report = progress_lines(_("Reviewing the moves"))

    def work() -> None:
        for judged in review.analysis.judge_all(seats):
            report(judged.index + 1, review.length)

    await off_thread(work)


def read_lines(console: Console, review: Review) -> None:
    """Read out how the game went on after the current mistake, and after the better move.

    Each of these continuations is called a line.
    """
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
    """Read out the reviewed player's recurring mistakes, and offer a lesson if one suits."""
    await off_thread(review.find_habits)
    console.say(*review.habit_sentences())
    if review.lessons():
        console.say(_("Type lesson to take the lesson that would help most."))


class StoryReading(Conversation):
    """The conversation about a game's turning points.

    It ends when the player closes the review, or goes on to the list of all moves.
    """

    def __init__(self, console: Console, story: Story) -> None:
        super().__init__(console)
        # What the player typed for the list of moves: a move's number, a word, or an empty line
        # for the list itself. None if they closed the review.
        self.request: str | None = None
        self._story = story
        self._narrator = Narrator(story.review.names, None, card_words)

    async def begin(self) -> None:
        """Find the turning points and go through them. With none, go on to the list of moves."""
        await judge_moves(self._story.review, [self._story.review.subject])
        self._story.find_points()
        self.say("", *self._story.opening())
        if self._story.point:
            await self._read_point()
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
            words.LAST: self._read_point,
            words.LINE: self._read_lines,
            words.HAND: lambda: self.say(*describe.hand(view)),
            **position_words(self.console, view, self._narrator),
            words.MOVES: lambda: self._go_to_list(""),
            **{word: partial(self._go_to_list, usual_word(word.spellings)) for word in _LIST_WORDS},
            words.CLOSE: self.finish,
        }

    async def obey(self, line: str) -> None:
        """Handle a line that is not a command word.

        A number opens that move in the list of all moves. An empty line goes on with the story, or
        to that list if the story is over.
        """
        if line.isdecimal() or (not line and self._story.is_told):
            self._go_to_list(line)
        elif line:
            moves = self._story.review.length
            raise Refusal(_("Type a move's number from 1 to {n}, or help.", n=moves))
        else:
            self._story.go_on()
            await self._read_point()

    async def _read_point(self) -> None:
        """Read out the current turning point: its question, or its answer once that is revealed."""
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
        """Read out the next turning point (`by` is 1) or the previous one (-1)."""
        self._story.step(by)
        await self._read_point()

    async def _try_again(self) -> None:
        """Let the player try the turning point as a puzzle, and then read out its answer."""
        await do_exercise(self.console, solve([self._story.puzzle()]))
        self._story.show_answer()
        await self._read_point()

    async def _read_lines(self) -> None:
        """Read out what follows the played move and the better move. That reveals the answer."""
        await off_thread(self._story.illustrate)
        read_lines(self.console, self._story.review)
        self._story.show_answer()

    def _go_to_list(self, request: str) -> None:
        """End the story, and leave `request` as the first line typed in the list of all moves."""
        self.request = request
        self.finish()
