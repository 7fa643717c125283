"""The table, the move list and the chart. It opens at once, and the verdicts fill in."""

from collections.abc import Callable, Sequence
from time import monotonic

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding

from mustamaija_tui.coach.reasons import capitalised
from mustamaija_tui.coach.walk import MistakeWalk, no_mistakes
from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import play_on
from mustamaija_tui.table.pacing import PAUSES, off_thread
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.log import Log
from mustamaija_tui.ui.board.prompt import Button
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.analysis.chance_chart import ChanceChart
from mustamaija_tui.ui.screens.analysis.move_list import MoveList
from mustamaija_tui.ui.screens.analysis.panels import Accuracies, Stepper
from mustamaija_tui.ui.screens.analysis.viewing import Viewing
from mustamaija_tui.ui.screens.learning.mistakes import MistakesScreen
from mustamaija_tui.ui.screens.overviews import LogDialog

_LEAP = 10
_SECONDS_A_REPAINT, _MOVES_A_SECOND = 0.4, 2_000  # While the analysis fills in.


def _leap(keys: str, by: int) -> Binding:
    return Binding(keys, f"leap({by})", show=False, priority=True)


class AnalysisScreen(Page[None]):
    """Nothing has the focus, so no key picks a card. Leaving the screen ends the work."""

    CSS_PATH = "analysis.tcss"
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (46, "-tallest")]
    BINDINGS = [
        *bind("back mistakes viewpoint play_on", footer=True),
        *bind("first earlier later last autoplay next_mistake solution retry log settings menu"),
        _leap("up", -1),
        _leap("down", 1),
        _leap("pageup", -_LEAP),
        _leap("pagedown", _LEAP),
    ]

    def __init__(self, record: Record, seats: Sequence[int] = ()) -> None:
        super().__init__()
        viewing = self._viewing = Viewing(record, seats, self.app.settings.advice)
        self._accuracies, self._list = Accuracies(viewing), MoveList(viewing)
        self._stepper, self._log = Stepper(), Log()
        self._charts = ChanceChart(viewing, "beside"), ChanceChart(viewing, "below")
        self._board = Board(self._accuracies, self._list, self._stepper, self._charts[0], self._log)
        self._board.can_focus = False
        self._status = ""
        self._playing = self._better_on_table = False
        self._awaited: Callable[[], None] | None = None

    @property
    def heading(self) -> str:
        deal = self._viewing.record.deal
        return self._status or (_("Analysis of deal {n}", n=deal) if deal else _("Analysis"))

    @property
    def rules(self) -> Rules:
        return self._viewing.record.game.rules

    def content(self) -> ComposeResult:
        yield self._board
        yield self._charts[1]

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", _("A move back or on")), ("PgUp PgDn", _("{n} moves back or on", n=_LEAP))]

    def label(self, command: str) -> str:
        viewing = self._viewing
        match command:
            case "autoplay" if self._playing:
                return _("Pause")
            case "solution":
                return _("As played") if viewing.shows_better else _("Better move")
            case "viewpoint":
                name = _("all hands") if viewing.viewer is None else viewing.name(viewing.viewer)
                return _("View: {name}", name=name)
        return super().label(command)

    def ready(self, command: str) -> bool:
        viewing = self._viewing
        match command:
            case "first" | "earlier" | "retry":
                return viewing.moves > 0
            case "later" | "last":
                return viewing.moves < viewing.length
            case "play_on":
                return viewing.position < viewing.length or not viewing.record.game.over
            case "solution":
                return bool(viewing.judgement and viewing.judgement.better is not None)
        return True

    def say(self, note: str) -> None:
        self.note, self._awaited = note, None
        self._board.say(note)

    def settings_changed(self) -> None:
        self._board.configure(self.app.settings, self.app.key)
        self._catch_up()
        self._show()

    def on_mount(self) -> None:
        pause = max(PAUSES[self.app.settings.speed], PAUSES["fast"] / 2)
        self._timer = self.set_interval(pause, self._play_one, pause=True)
        self.app.input_signal.subscribe(self, self._board.interrupt, immediate=True)
        self.settings_changed()
        self._analyse()

    def on_screen_suspend(self) -> None:
        self._set_playing(False)

    @on(MoveList.OptionSelected)
    def _jump_to_row(self, event: MoveList.OptionSelected) -> None:
        self.action_jump(event.option_index)

    @on(Painted.Clicked)
    async def _jump_along_chart(self, event: Painted.Clicked) -> None:
        if event.spot.action.startswith("jump"):
            await self.run_action(event.spot.action)

    def action_jump(self, moves: int) -> None:
        self._set_playing(False)
        viewing, next_one = self._viewing, self._viewing.moves + 1
        viewing.go_to(moves)
        flies = viewing.position == next_one
        self._show(viewing.events if flies else ())

    def action_leap(self, by: int) -> None:
        self.action_jump(self._viewing.moves + by)

    def action_first(self) -> None:
        self.action_jump(0)

    def action_earlier(self) -> None:
        self.action_leap(-1)

    def action_later(self) -> None:
        self.action_leap(1)

    def action_last(self) -> None:
        self.action_jump(self._viewing.length)

    def action_next_mistake(self) -> None:
        viewing = self._viewing
        if faults := list(viewing.faults()):
            self.say("")
            self.action_jump(next((move for move in faults if move > viewing.moves), faults[0]))
        elif viewing.analysis.is_done(viewing.subject):
            self.say(no_mistakes(viewing.name(viewing.subject)))
        else:
            self._wait_for_coach(self.action_next_mistake)

    def action_autoplay(self) -> None:
        if not self._playing and not self.ready("later"):
            self.action_first()
        self._set_playing(not self._playing)

    def action_solution(self) -> None:
        if self.ready("solution"):
            self._set_playing(False)
            self._viewing.wants_better = not self._viewing.shows_better
            self._show()

    def action_viewpoint(self) -> None:
        self._viewing.next_viewer()
        self.settings_changed()

    def action_view_as(self, seat: int) -> None:
        self._viewing.viewer = None if seat == self._viewing.viewer else seat
        self.settings_changed()

    def action_log(self) -> None:
        self.app.push_screen(LogDialog(self._viewing.snapshot()))

    def action_play_on(self) -> None:
        viewing = self._viewing
        if self.ready("play_on"):
            self.app.play(play_on(viewing.record, viewing.position, viewing.viewer))
        else:
            self.say(_("The game is already over."))

    def action_retry(self) -> None:
        record, before = self._viewing.record, self._viewing.moves - 1
        if self.ready("retry"):
            self.app.play(play_on(record, before, record.game.steps[before].turn.seat))

    def action_mistakes(self) -> None:
        viewing = self._viewing
        if not viewing.analysis.is_done(viewing.subject):
            self._wait_for_coach(self.action_mistakes)
        elif (walk := MistakeWalk(viewing.analysis, viewing.subject)).over:
            self.say(no_mistakes(viewing.name(viewing.subject)))
        else:
            self.say("")
            walking = MistakesScreen(viewing.record, walk)
            self.app.push_screen(walking, lambda closing: self.say(closing or ""))

    def _wait_for_coach(self, action: Callable[[], None]) -> None:
        """It is tried again as verdicts arrive, for as long as the note stays: until any key."""
        self.say(_("One moment: the coach is still looking for mistakes."))
        self._awaited = action

    def _set_playing(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            self._timer.reset() if playing else self._timer.pause()
            self._stepper.show(self._viewing.moves, self._viewing.length, playing)

    def _play_one(self) -> None:
        viewing = self._viewing
        if self.ready("later"):
            viewing.go_to(viewing.moves + 1)
            viewing.wants_better = False
            self._show(viewing.events)
        self._set_playing(self._playing and self.ready("later"))

    def _show(self, moved: Events = ()) -> None:
        viewing = self._viewing
        self._log.snapshot = snapshot = viewing.snapshot()
        self._board.show(snapshot, moved=moved)
        self._better_on_table = snapshot.better is not None
        self._list.point_at(viewing.moves)
        self._stepper.show(viewing.moves, viewing.length, self._playing)
        for painted in (self._log, *self._charts):
            painted.repaint()
        self._caption()

    def _caption(self) -> None:
        judged = self._viewing.judgement
        if not self._viewing.moves:
            commands = ["autoplay", "next_mistake"]
        elif judged and judged.better is not None:
            commands = ["solution"] if judged.grade.approved else ["solution", "retry"]
        else:
            commands = []
        buttons = [Button(f"screen.{c}", self.app.key(c), self.label(c)) for c in commands]
        title, words = self._viewing.words()
        if judged and not self._board.has_room_for(words):  # The table shows a move that long.
            words = f"{capitalised(judged.reason())}."
        self._board.caption(title, words, buttons)
        self.refresh_commands()

    def _catch_up(self) -> None:
        self._status = self._viewing.analysis.status()
        self._accuracies.refresh()
        for chart in self._charts:
            chart.catch_up()
        self._list.reword()

    @work
    async def _analyse(self) -> None:
        """Catching up goes through the whole game, so a long one does it less often."""
        await self.wait_for_refresh()
        viewing, caught_up = self._viewing, monotonic()
        interval = max(_SECONDS_A_REPAINT, viewing.length / _MOVES_A_SECOND)
        while self._status:
            index = await off_thread(viewing.judge_next)
            due = index is None or monotonic() > caught_up + interval
            if due:
                self._catch_up()
                caught_up = monotonic()
            if due or index == viewing.moves - 1:
                self._caption() if viewing.shows_better == self._better_on_table else self._show()
            if due and self._awaited and self.is_active:
                self._awaited()
