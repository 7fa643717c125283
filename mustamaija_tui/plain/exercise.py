"""A lesson or a puzzle in plain mode."""

from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Vocabulary
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.scene import Coaching, Result
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Reset
from mustamaija_tui.text.language import _


class PlainExercise(PlainTable):
    """The conversation of a lesson or a puzzle.

    The coach's text has a title, a task and a remark. Each is read out only when it changes.
    """

    def __init__(self, console: Console, sitting: Sitting) -> None:
        super().__init__(console, sitting)
        self._told: Coaching | None = None  # What has been read out of this task.
        self._explained: set[str] = set()  # The instructions on typing a move, once given.

    @property
    def _coaching(self) -> Coaching:
        coaching = self.scene.coaching
        assert coaching
        return coaching

    @property
    def _task_is_over(self) -> bool:
        """Whether the task has ended, so that the player has only to go on to the next."""
        scene = self.scene
        return bool(scene.way_on or scene.result)

    def hear(self, news: News) -> None:
        """Note a new task or a judged try, so that `announce` reads it out. Pass on other news."""
        if news == Reset("deal"):  # A new task begins.
            self.setting_told = False
            self.turn_told = False
            self._told = None
        elif news == Reset():
            # A reset without a cause means that the player's try has been judged.
            # Forget the last remark, so that the new one is read out even if it is the same.
            if self._told:
                self._told = self._told._replace(remark="")
        else:
            super().hear(news)
        self.changed.set()

    async def announce(self) -> None:
        """Read out a new task's heading, then the table, and then the coach's new text."""
        if not self._told:
            self.say("", f"{self.scene.heading}.")
        await super().announce()
        if self.scene.draft or self._task_is_over:
            self._tell_what_is_new()

    def welcome(self) -> None:
        """Skip the table's usual welcome. The coach's text introduces the exercise instead."""

    async def announce_end(self, result: Result) -> None:
        """Skip the usual report of the result. The coach's text tells it instead."""

    def tell_advice(self) -> None:
        """Read out the coach's remark. If the task goes on, mark the remark as read."""
        self.say_any(self._coaching.remark)
        if self.scene.draft:
            self._told = self._coaching

    def prompt(self) -> str | None:
        return _("Press Enter to go on:") if self._task_is_over else super().prompt()

    def words(self) -> Vocabulary:
        """The table's command words, without the score, and with `last` repeating the task."""
        known = super().words()
        del known[words.LAST], known[words.SCORE]
        return known | {words.TASK: lambda: self.say(self._coaching.task)}

    async def obey(self, line: str) -> None:
        """Take a line as a move while the task lasts. After it, Enter goes on to the next task."""
        if not self._task_is_over:
            await super().obey(line)
        elif not line:
            await self.act(Action("skip"))

    def _tell_what_is_new(self) -> None:
        """Read out the parts of the coach's words that have changed since they were last read."""
        coaching = self._coaching
        told = self._told or Coaching("", "")
        self._told = coaching
        if coaching.title != told.title:
            self.say(f"{coaching.title.rstrip('!')}.")
        if coaching.task != told.task:
            self.say_any(coaching.task)
        if coaching.remark != told.remark:
            self.say_any(coaching.remark)
        if coaching.teaches_moving and self.scene.draft:
            how = describe.how_to_move(leading=self.position.view.phase == "lead")
            if how not in self._explained:
                self._explained.add(how)
                self.say(how)
