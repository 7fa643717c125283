"""One position in which to find a move: a lesson, or a mistake tried again."""

from collections.abc import Callable, Sequence

from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.plain import words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, Words
from mustamaija_tui.plain.seat import Seat
from mustamaija_tui.table.drafts import draft_for


class Exercise(Conversation):
    """`accepts` gives its verdict on a move. `reveal` tells the answer, and gives it."""

    def __init__(
        self,
        console: Console,
        seat: Seat,
        task: Sequence[str],
        accepts: Callable[[Move], bool],
        reveal: Callable[[], Move],
    ) -> None:
        super().__init__(console)
        self._seat, self._task, self._accepts, self._reveal = seat, task, accepts, reveal
        self._found: Move | None = None

    async def found(self) -> Move | None:
        """The move, unless the player went on without it."""
        self._seat.announce()
        self.say(*self._task)
        await self.hold()
        return self._found

    def prompt(self) -> str:
        return self._seat.prompt()

    def instructions(self) -> Sequence[str]:
        return self._seat.instructions()

    def words(self) -> Words:
        return self._seat.words() | {
            words.TASK: lambda: self.say(*self._task),
            words.SOLUTION: lambda: self._seat.propose(self._reveal()),
            words.NEXT: self.finish,
        }

    async def obey(self, line: str) -> None:
        if move := self._seat.read(line):
            check_move(self._seat.view, move)
            self._seat.draft = draft_for(self._seat.view)
            if self._accepts(move):
                self._found = move
                self.finish()
