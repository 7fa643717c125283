"""Endings to win against perfect defence."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.coach.puzzles import perfect_defence, puzzles, still_winning
from mustamaija_tui.engine.cards import DECK, without
from mustamaija_tui.storage.progress import mark_solved, solved_puzzles
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Update
from mustamaija_tui.text.cards import card_list
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.coached import CoachedTable
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.rows import Column, Rows

_GRADES = {1: N_("easy"), 2: N_("medium"), 3: N_("hard")}


class PuzzleList(Page):
    BINDINGS = bind("back")
    FOOTER = "back"

    def __init__(self) -> None:
        super().__init__()
        self._solved: frozenset[str] = frozenset()
        self._rows = Rows(
            [
                Column(4, accent=True),
                Column(12, lambda: _("Grade")),
                Column(24, lambda: _("Cards")),
                Column(),
            ],
            lambda: len(puzzles()),
            self._cells,
            one_click=True,
        )

    @property
    def heading(self) -> str:
        solved = sum(puzzle.id in self._solved for puzzle in puzzles())
        return _("Puzzles: {n} of {total} solved", n=solved, total=len(puzzles()))

    def content(self) -> ComposeResult:
        yield Vertical(self._rows, classes="page")

    def on_screen_resume(self) -> None:
        if self._solved != (solved := solved_puzzles()):
            self._solved = solved
            unsolved = (n for n, puzzle in enumerate(puzzles()) if puzzle.id not in solved)
            self._rows.move_to(next(unsolved, 0))
            self.restyle()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if self.is_active:
            self.app.push_screen(PuzzleScreen(event.index))

    def _cells(self, row: int) -> tuple[str, str, str, str]:
        puzzle = puzzles()[row]
        mark = f"✓ {_('solved')}" if puzzle.id in self._solved else ""
        own, other = map(len, puzzle.game.start.hands)
        cards = _("{own} against {other}", own=own, other=other)
        return str(row + 1), _(_GRADES[puzzle.grade]), cards, mark


class PuzzleScreen(CoachedTable):
    BINDINGS = bind("restart")
    FOOTER = "take_back clear undo restart skip"

    def __init__(self, index: int) -> None:
        self._index = index
        self._winning = True
        self._table = Table(self._record(), computers=Computers(perfect_defence))
        super().__init__(LocalClient(self._table))

    @property
    def heading(self) -> str:
        grade = _(_GRADES[puzzles()[self._index].grade])
        return _("Puzzle {n}, {grade}", n=self._index + 1, grade=grade)

    @property
    def coaching(self) -> tuple[str, str, str]:
        view = self.view
        if self.finished:
            return _("Solved!"), _("You left your opponent with Maija."), ""
        seen = (*view.hand, *view.table, *view.discarded, *filter(None, [view.turned]))
        task = _(
            "Nothing is left to draw, so every card is known. Your opponent holds {cards}.",
            cards=card_list(without(DECK, seen)) or "–",
        )
        remark = "" if self._winning else _("The win has slipped away. Undo, or start over.")
        return _("You to move and win"), task, remark

    def label(self, command: str) -> str:
        return _("Puzzles") if command == "menu" else super().label(command)

    def hear(self, update: Update) -> None:
        self._winning = still_winning(self._table.game)
        super().hear(update)
        if self.finished:
            self.attempt(partial(mark_solved, puzzles()[self._index].id))

    def action_menu(self) -> None:
        self.action_back()

    def action_restart(self) -> None:
        self._table.begin(self._record())

    def action_skip(self) -> None:
        self._index = (self._index + 1) % len(puzzles())
        self.action_restart()

    @property
    def finished(self) -> bool:
        return self.view.loser == 1

    def _record(self) -> Record:
        players = with_default_names([Player(""), Player("", "master")])
        return Record(puzzles()[self._index].game, players)
