"""Puzzles: endings played out against a perfect defence."""

from itertools import groupby

from mustamaija_tui.coach.endings import perfect_defence
from mustamaija_tui.coach.own_puzzles import own_puzzles
from mustamaija_tui.coach.puzzles import Attempt, Puzzle, puzzles
from mustamaija_tui.plain import words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Words
from mustamaija_tui.plain.game import PlainGame
from mustamaija_tui.plain.questions import ask_number
from mustamaija_tui.storage.progress import solved_puzzles
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


async def solve_puzzles(console: Console) -> None:
    found = list(puzzles())
    try:
        found += await off_thread(own_puzzles)
    except Refusal as refusal:
        console.say(str(refusal))
    solved = solved_puzzles()
    console.say("")
    for grade, group in groupby(enumerate(found, 1), lambda item: item[1].grade_name()):
        done = {number: puzzle.id in solved for number, puzzle in group}
        message = _("Puzzles {first} to {last}, {grade}: {n} solved.")
        console.say(
            message.format(first=min(done), last=max(done), grade=grade, n=sum(done.values()))
        )
    unsolved = next((n for n, puzzle in enumerate(found, 1) if puzzle.id not in solved), 1)
    number = await ask_number(console, _("Which puzzle?"), range(1, len(found) + 1), unsolved)
    while number <= len(found):
        puzzle = found[number - 1]
        console.say("", _("Puzzle {n}, {grade}.", n=number, grade=puzzle.grade_name()))
        game = PuzzleGame(console, puzzle)
        await game.sit()
        number += not game.restarting


class PuzzleGame(PlainGame):
    def __init__(self, console: Console, puzzle: Puzzle) -> None:
        super().__init__(console, LocalClient.unsaved(puzzle.record, bot=perfect_defence))
        self.restarting = False
        self._attempt = Attempt(puzzle)

    def announce_turn(self) -> None:
        super().announce_turn()
        self._tell_task()

    async def announce_end(self) -> None:
        self._tell_task()
        self._attempt.note_result(self.seat.view)

    def prompt(self) -> str | None:
        if self.seat.view.phase == "over":
            return _("Press Enter for the next puzzle, or type restart:")
        return super().prompt()

    def words(self) -> Words:
        view = self.seat.view
        known = self.seat.words() | {words.TASK: self._tell_task}
        if self.seat.draft:
            known[words.HINT] = lambda: self.say(self._attempt.hint(view))
            known[words.SOLUTION] = self._solve
        return known | {
            words.UNDO: self.undo,
            words.RESTART: self._restart,
            words.NEXT: self.finish,
        }

    async def obey(self, line: str) -> None:
        if self.seat.draft:
            await super().obey(line)
        elif not line:
            self.finish()

    def _tell_task(self) -> None:
        view, attempt = self.seat.view, self._attempt
        title = attempt.title(view).removesuffix("!")
        self.say(attempt.remark(view) or f"{title}. {attempt.task(view, card_words)}")

    def _solve(self) -> None:
        move, told = self._attempt.solution(self.seat.view, card_words)
        self.say(told)
        if move:
            self.seat.propose(move)

    def _restart(self) -> None:
        self.restarting = True
        self.finish()
