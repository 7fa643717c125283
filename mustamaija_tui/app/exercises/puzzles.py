"""A series of puzzles: endings from the collection, or a player's own mistakes."""

from collections.abc import Mapping, Sequence
from functools import partial

from mustamaija_tui.app.exercises.commands import why_not_restart
from mustamaija_tui.app.exercises.exercise import Exercise
from mustamaija_tui.coach.counting import known_hand, rivals, wins_by_force
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.command import Command, Rest
from mustamaija_tui.sitting.news import Departed
from mustamaija_tui.sitting.portraits import labels_with_portraits
from mustamaija_tui.sitting.scene import Coaching
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.record import Player
from mustamaija_tui.table.updates import Moved, Reset, Update, Words
from mustamaija_tui.text.cards import card_list, move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SeatLabel

_OPPONENT = 1  # The opponent's seat in a puzzle that is played to the end. The player's is 0.


def solve(puzzles: Sequence[Puzzle], first: int = 0) -> Sitting:
    """Start the puzzle at the index `first`. The puzzles after it follow."""
    return Sitting(Puzzles(puzzles, first))


class Puzzles(Exercise):
    """The player's place at the table during a series of puzzles.

    A puzzle that is failed comes back on a later day.
    """

    def __init__(self, puzzles: Sequence[Puzzle], first: int = 0) -> None:
        self._puzzles = puzzles
        self._first = first
        self._index = first
        self._solution_shown = False
        self._win_lost = False  # Whether the player has moved so that a win cannot be forced.
        self._solved: set[int] = set()  # The indexes of the puzzles solved without the solution.
        super().__init__(self._puzzle.record)

    @property
    def _puzzle(self) -> Puzzle:
        return self._puzzles[self._index]

    @property
    def labels(self) -> list[SeatLabel]:
        """The seats' labels. In a built-in puzzle, the player's seat gets the player's name."""
        is_built_in = self._puzzle.grade > 0
        if not (is_built_in and self.settings.name):
            return super().labels
        return labels_with_portraits([Player(self.settings.name), self.client.players[_OPPONENT]])

    @property
    def restartable(self) -> bool:
        return self._puzzle.to_the_end

    def choose_commands(self, usual: Mapping[str, Command]) -> dict[str, Command]:
        undo_and_redo = {name: _only_in_an_ending(usual[name]) for name in ("undo", "redo")}
        return undo_and_redo | super().choose_commands(usual)

    def heading(self) -> str:
        puzzle = self._puzzle
        if puzzle.grade:
            heading = _("Puzzle {n}, {grade}", n=self._index + 1, grade=puzzle.kind())
        elif not puzzle.was_played:
            heading = _("Try it again")
        else:
            heading = _("Mistake {n} of {total}", n=self._index + 1, total=len(self._puzzles))
        return f"{heading}: {puzzle.theme.name()}"

    def praise(self) -> str:
        return _("Solution") if self.finished and self._solution_shown else super().praise()

    def coaching(self) -> Coaching:
        """The coach's panel: the task and any remark on it, or the conclusion once it is done."""
        if self.finished:
            return self._conclusion()
        title = _("Find a better move") if self._puzzle.was_played else _("Find the best move")
        if self._puzzle.to_the_end:
            title = _("You to move and win")
        face_up = () if self.over else known_hand(self.view, rivals(self.view)[0])
        remark = self._remark_text()
        if self._win_lost:
            remark = _("The win has slipped away. Undo, or start over.")
        return Coaching(title, self._task(face_up), remark, warns=self._win_lost, face_up=face_up)

    def hear(self, update: Update) -> None:
        """Take in an update from the table, and check whether the puzzle is now won or lost."""
        self._win_lost = self._puzzle.to_the_end and not wins_by_force(self.view)
        if self._puzzle.to_the_end:
            self._remark = None
            self.finished = self.view.loser == _OPPONENT
        super().hear(update)
        if isinstance(update, Moved) and (self.finished or self._win_lost):
            self._note_result()

    def make(self, move: Move) -> Rest:
        """Play the move if the puzzle is played to the end. In a one-move puzzle, only judge it."""
        if self._puzzle.to_the_end:
            return super().make(move)
        return self._judge(self._puzzle, move)

    def show_hint(self) -> None:
        self._suggest(move=None, remark=partial(self._puzzle.hint, self.view))

    def show_solution(self) -> Rest:
        return self._find_solution(self._puzzle, self.view)

    def restart(self) -> None:
        self._solution_shown = False
        self._set_task(self._puzzle.record)

    def go_on(self) -> None:
        """Go to the next puzzle. After the last one, leave with a count of those solved."""
        if self._index + 1 < len(self._puzzles):
            self._index += 1
            self.restart()
            return
        tried = self._index + 1 - self._first
        tally = _("Solved on your own: {found} of {total}.", found=len(self._solved), total=tried)
        self.tell(Departed(parting_words=tally))

    def _task(self, face_up: Cards) -> str:
        """The task's text: the move that was made in the game, and the opponent's known cards.

        `face_up` has those cards. A part that does not apply is left out.
        """
        puzzle = self._puzzle
        name_card = self.manner.name_card
        sentences = []
        at_the_start = self._table.game == puzzle.record.game
        if puzzle.played is not None and puzzle.was_played and at_the_start:
            played = move_text(puzzle.played, name_card)
            sentences.append(_("The move in the game was: {move}.", move=played))
            if puzzle.to_the_end:
                sentences.append(_("This time the defence is perfect."))
        if face_up:
            holder = self.labels[rivals(self.view)[0]].name
            cards = card_list(face_up, name_card)
            sentences.append(_("{name} is known to hold {cards}.", name=holder, cards=cards))
        return " ".join(sentences)

    def _conclusion(self) -> Coaching:
        """The coach's panel for a finished puzzle."""
        if self._puzzle.to_the_end:
            outcome = _("You left your opponent with Maija.")
        else:
            outcome = self._remark_text()
        if not self._solution_shown:
            return Coaching(_("Solved!"), outcome, warns=False)
        again = _("It counts when you solve it on your own.")
        return Coaching(_("That is the solution"), outcome, again, warns=False)

    async def _judge(self, puzzle: Puzzle, move: Move) -> None:
        """Judge the move without playing it, so that the player can try again if it is wrong."""
        verdict, why = await self.counsel.think(partial(puzzle.verdict, move))
        if puzzle is not self._puzzle:  # The player has moved on meanwhile.
            return
        if why:  # Only a right answer comes with an explanation.
            self._conclude(move, lambda: f"{_(verdict)} {why.sentence(self.manner.name_card)}")
        else:
            self._conclude(None, partial(_, verdict))

    async def _find_solution(self, puzzle: Puzzle, view: View) -> None:
        """Have the coach work out the right move, and show it with the reason."""
        why = await self.counsel.think(partial(puzzle.solution, view))
        if not why or self.view is not view:  # The player may have moved on meanwhile.
            return
        self._solution_shown = True
        move = why.this.move
        name_card = self.manner.name_card

        def remark() -> str:
            solution = _("Solution: {move}.", move=move_text(move, name_card))
            return f"{solution} {why.sentence(name_card)}"

        if puzzle.to_the_end:
            self._suggest(move, remark)
            self._note_result()
        else:
            self._conclude(move, remark)

    def _conclude(self, answer: Move | None, remark: Words) -> None:
        """Show the coach's `remark` on a try at a one-move puzzle, and save the result.

        `answer` is the right move, which finishes the puzzle. It is None if the try was wrong.
        """
        self._remark = remark
        self._better = answer
        self.finished = answer is not None
        self.hear(Reset())  # This clears the draft and has the scene shown again.
        self._note_result()

    def _note_result(self) -> None:
        """Save the puzzle as solved or failed. Looking at the solution counts as failing."""
        failed = self._solution_shown or not self.finished
        if not failed:
            self._solved.add(self._index)
        self._keep_progress(partial(mark_solved, id=self._puzzle.id, failed=failed))


def _only_in_an_ending(command: Command) -> Command:
    """A copy of the command that is offered only in puzzles that are played to the end."""

    def hindrance(puzzles: Puzzles) -> str:
        return why_not_restart(puzzles) or command.hindrance(puzzles)

    def belongs(puzzles: Puzzles) -> bool:
        return puzzles.restartable and command.belongs(puzzles)

    return command._replace(hindrance=hindrance, belongs=belongs)
