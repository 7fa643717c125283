"""What lessons and puzzles have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace

from mustamaija_tui.app.exercises.commands import EXERCISE_COMMANDS, why_not_advise
from mustamaija_tui.coach.counting import perfect_defence
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.sitting.command import Command, Rest
from mustamaija_tui.sitting.drafts import draft_of
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.scene import Coaching, Leaving, Scene
from mustamaija_tui.storage.people import Person
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Changed, Notice, Words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


class Exercise(Place, ABC):
    """A series of tasks at one table."""

    finished = False  # The task is done, and it is time for the next.
    _better: Move | None = None  # A move to draw on the table.
    _remark: Words | None = None  # What the coach last said about the task.

    def __init__(self, record: Record) -> None:
        self._table = Table(record, computers=Computers(perfect_defence))
        players_seat = record.game.state.to_move or 0
        super().__init__(LocalClient(self._table, [players_seat]))

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def coaching(self) -> Coaching: ...

    @abstractmethod
    def show_hint(self) -> None: ...

    @abstractmethod
    def show_solution(self) -> Rest: ...

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def go_on(self) -> None:
        """Go to the next task, or leave the table if this was the last one."""

    @property
    def restartable(self) -> bool:
        return True

    def going_on_label(self) -> str:
        """The label that the Skip button gets once the task is done."""
        return _("Next")

    def praise(self) -> str:
        """What stands in place of the prompt once the task is done. Empty until then."""
        return _("Well done!") if self.finished else ""

    @property
    def may_move(self) -> bool:
        return not (self.finished or self.counsel.thinking)

    @property
    def plays_forced_moves(self) -> bool:
        return False  # The only legal move is left to the player, as finding it may be the task.

    def choose_commands(self, usual: Mapping[str, Command]) -> dict[str, Command]:
        """The commands of an exercise: its own, and a hint that is always offered."""
        hint = usual["hint"]._replace(
            effect=lambda exercise: exercise.show_hint(),
            hindrance=why_not_advise,
            belongs=lambda _exercise: True,
        )
        return {"hint": hint, **EXERCISE_COMMANDS}

    def adjust(self, scene: Scene) -> Scene:
        """Turn the scene of an ordinary game into an exercise's, with its heading and coaching."""
        assert scene.position
        return replace(
            scene,
            heading=self.heading(),
            # The computer characters' remarks and the match score are left out.
            position=replace(scene.position, remark=None, losses=(), better=self._better),
            introduction=(),
            prompt=self.praise() or scene.prompt,
            status=_("The coach is thinking…") if self.counsel.thinking else "",
            way_on=scene.offers["skip"] if self.finished else None,
            leaving=Leaving(),
            coaching=self.coaching(),
        )

    def _set_task(self, record: Record) -> None:
        """Put a task's position on the table, and give the player the seat that is to move."""
        self.finished = False
        self._better = None
        self._remark = None
        seat = record.game.state.to_move or 0
        self.client.seats = (seat,)
        self.client.viewer = seat
        self._table.begin(record)

    def _suggest(self, move: Move | None, remark: Words) -> None:
        """Show the coach's remark, and put the move in the draft if there is one."""
        if move is not None:
            self.edit(draft_of(self.view, move))
        self._remark = remark
        self.tell(Changed())

    def _keep_progress(self, save: Callable[[Person], None]) -> None:
        """Call `save` to store the player's progress. A failure is only shown as a notice."""
        try:
            save(playing(self.settings))
        except Refusal as refusal:
            self.tell(Notice(refusal.__str__))

    def _remark_text(self) -> str:
        return self._remark() if self._remark else ""
