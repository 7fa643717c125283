"""The table, the move list and the chart. It opens at once, and the verdicts fill in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding

from mustamaija_tui.app.exercises.lessons import take_lesson
from mustamaija_tui.app.exercises.puzzles import solve
from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.analysis import MOST_HABITS
from mustamaija_tui.coach.judgement import Grade
from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.panels import Log
from mustamaija_tui.ui.board.prompt import Button
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.analysis.accuracies import Accuracies
from mustamaija_tui.ui.screens.analysis.chart import ChanceChart
from mustamaija_tui.ui.screens.analysis.move_list import MoveList
from mustamaija_tui.ui.screens.analysis.signs import short
from mustamaija_tui.ui.screens.analysis.stepper import Stepper
from mustamaija_tui.ui.screens.exercise import ExerciseScreen
from mustamaija_tui.ui.screens.overviews import LogDialog

_LEAP = 10
_LEAPS = {"up": -1, "down": 1, "pageup": -_LEAP, "pagedown": _LEAP}
# While the analysis fills in, the panels catch up this often. A long game takes longer to go
# through, so there it is done less often.
_SECONDS_A_REPAINT = 0.4
_MOVES_A_SECOND = 2_000


class AnalysisScreen(Page[None]):
    """The analysis board. Nothing has the focus, so no key picks a card."""

    CSS_PATH = "analysis.tcss"
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (46, "-tallest")]
    BINDINGS = [
        *bind("back mistakes viewpoint play_on", footer=True),
        *bind("first earlier later last autoplay next_mistake solution retry log settings menu"),
        *(Binding(key, f"leap({by})", show=False, priority=True) for key, by in _LEAPS.items()),
        *(Binding(f"{n + 1}", f"lesson({n})", show=False) for n in range(MOST_HABITS)),
    ]

    def __init__(self, record: Record, seats: Sequence[int] = ()) -> None:
        super().__init__()
        review = Review(record, seats, self.app.settings.advice)
        self._review = review
        self._accuracies = Accuracies(review)
        self._list = MoveList(review)
        self._stepper = Stepper(review)
        self._log = Log()
        self._charts = ChanceChart(review, "beside"), ChanceChart(review, "below")
        self._board = Board(
            self.app, self._accuracies, self._list, self._stepper, self._charts[0], self._log
        )
        self._board.can_focus = False
        self._status = ""  # How far the analysis has come. Empty when it is done.
        self._hides_better_move = False  # Autoplay sets this, to show the moves as played.
        # An action that needs more verdicts. It is called again as they arrive.
        self._retry_when_judged: Callable[[], None] | None = None

    @property
    def heading(self) -> str:
        deal = self._review.record.deal
        return self._status or (_("Analysis of deal {n}", n=deal) if deal else _("Analysis"))

    @property
    def rules(self) -> Rules:
        return self._review.record.game.rules

    @property
    def _better_move(self) -> Move | None:
        """The better move to draw in place of a fault. None draws the move as it was played."""
        review = self._review
        judged = review.judgement(review.move)
        if self._hides_better_move or review.summing_up or review.frame is not None:
            return None
        return judged.best.move if judged and not judged.grade.approved else None

    @property
    def _moves_on_table(self) -> int:
        """How many moves have been made in the position that the table shows.

        A better move is drawn on the position before the fault, so then it is one move fewer.
        """
        moves = len(self._review.game.steps)
        return moves if self._better_move is None else moves - 1

    def content(self) -> ComposeResult:
        yield self._board
        yield self._charts[1]

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("↑ ↓", _("A move back or on")),
            ("PgUp PgDn", _("{n} moves back or on", n=_LEAP)),
            ("1 2", _("The lesson on a costly habit")),
            (" ".join(grade.sign for grade in Grade).strip(), _("Inaccuracy, mistake, blunder")),
        ]

    def label(self, command: str) -> str:
        match command:
            case "autoplay" if self._stepper.playing:
                return _("Pause")
            case "solution":
                return _("Show the line") if self._review.frame is None else _("Back to the game")
            case "viewpoint":
                return _("View: {name}", name=short(self._review.viewers[self._review.viewer]))
        return super().label(command)

    def ready(self, command: str) -> bool:
        review = self._review
        match command:
            case "first" | "earlier" | "retry":
                return review.move > 0
            case "later" | "last":
                return not review.at_end
            case "play_on":
                return not review.game.after(self._moves_on_table).over
            case "solution":
                return bool(review.frames())
        return True

    def say(self, note: str) -> None:
        self.note = note
        self._retry_when_judged = None
        self._board.say(note)

    def settings_changed(self) -> None:
        self._refresh_panels()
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

    def action_jump(self, move: int) -> None:
        self._set_playing(False)
        self._navigate(partial(self._review.go_to, move))

    def action_leap(self, by: int) -> None:
        self._set_playing(False)
        self._navigate(partial(self._review.step, by))

    def action_first(self) -> None:
        self.action_jump(0)

    def action_earlier(self) -> None:
        self.action_leap(-1)

    def action_later(self) -> None:
        self.action_leap(1)

    def action_last(self) -> None:
        """Jump to the summing up, which comes one step after the last move."""
        self.action_jump(self._review.length + 1)

    def action_next_mistake(self) -> None:
        """Jump to the subject's next fault, wrapping round to the first after the last."""
        if faults := list(self._review.faults()):
            self.say("")
            later = [move for move in faults if move > self._review.move]
            self.action_jump(later[0] if later else faults[0])
        elif self._is_judged(retry=self.action_next_mistake):
            self.say(self._review.no_mistakes(self._review.subject))

    def action_mistakes(self) -> None:
        if self._is_judged(retry=self.action_mistakes):
            self.attempt(self._practise_mistakes)

    def action_autoplay(self) -> None:
        """Start or pause autoplay. At the end of the game, it starts again from the beginning."""
        if not self._stepper.playing and not self.ready("later"):
            self._navigate(self._review.rewind)
        self._set_playing(not self._stepper.playing)

    def action_solution(self) -> None:
        """Start playing out the lines of the fault on show, or stop if they are already playing."""
        review = self._review
        if review.frame is not None:
            self.action_jump(review.move)
        elif self.ready("solution"):
            review.frame = 0
            review.summing_up = False
            self._show(review.events)
            self._set_playing(True)

    def action_back(self) -> None:
        """Go back to the game if a line is on show. Otherwise close the review."""
        if self._review.frame is None:
            self.dismiss()
        else:
            self.action_solution()

    def action_lesson(self, index: int) -> None:
        lessons = self._review.lessons()
        if index < len(lessons):
            self.app.push_screen(ExerciseScreen(take_lesson(lessons[index])))

    def action_viewpoint(self) -> None:
        viewers = list(self._review.viewers)
        self.action_view_as(viewers[(viewers.index(self._review.viewer) + 1) % len(viewers)])

    def action_view_as(self, seat: int | None) -> None:
        """Show the game from this seat. Choosing the current seat again opens all hands."""
        review = self._review
        review.viewer = None if seat == review.viewer else seat
        # In an unfinished game a line may reveal cards to the new viewer, so leave the line.
        if not review.record.game.over:
            review.go_to(review.move)
        self.settings_changed()

    def action_log(self) -> None:
        self.app.push_screen(LogDialog(self._position()))

    def action_play_on(self) -> None:
        self.attempt(lambda: self.app.play(self._review.branch(self._moves_on_table)))

    def action_retry(self) -> None:
        if self.ready("retry"):
            self.app.play(self._review.branch(self._review.move - 1))

    def _practise_mistakes(self) -> None:
        review = self._review
        exercises = ExerciseScreen(solve(review.mistakes(review.subject)))
        self.say("")
        self.app.push_screen(exercises, lambda closing: self.say(closing or ""))

    def _is_judged(self, retry: Callable[[], None]) -> bool:
        """Whether all of the subject's moves are judged.

        If they are not, this asks the player to wait, and `retry` is called as more verdicts
        arrive.
        """
        done = self._review.analysis.is_done(self._review.subject)
        if not done:
            self.say(_("One moment: the coach is still looking for mistakes."))
            self._retry_when_judged = retry
        return done

    def _set_playing(self, playing: bool) -> None:
        if playing != self._stepper.playing:
            self._stepper.playing = playing
            if playing:
                self._timer.reset()
            else:
                self._timer.pause()

    def _play_one(self) -> None:
        """Make one step of autoplay, and stop playing at the end."""
        self._navigate(partial(self._review.step, 1), hide_better_move=True)
        self._set_playing(self._stepper.playing and self.ready("later"))

    def _navigate(self, go: Callable[[], None], hide_better_move: bool = False) -> None:
        """Call `go`, which changes the position in the review, and then redraw.

        The cards are animated only if the table has gone forward by exactly one move.
        """
        before = self._moves_on_table
        go()
        self._hides_better_move = hide_better_move
        flies = self._better_move is None and self._moves_on_table == before + 1
        self._show(self._review.events if flies else ())

    def _position(self) -> Position:
        position = self._review.position(self._moves_on_table)
        if self._better_move is None:
            return position
        return replace(position, better=self._better_move, open_pile=())

    def _show(self, moved: Events = ()) -> None:
        """Redraw everything for the current position. `moved` holds the events to animate."""
        position = self._position()
        self._log.position = position
        self._board.show(position, moved=moved)
        self._list.point_at(self._review.move)
        self._stepper.refresh()
        for painted in (self._log, *self._charts):
            painted.repaint()
        self._update_caption()

    def _update_caption(self) -> None:
        review = self._review
        if review.summing_up:
            self._caption_summing_up()
        elif not review.move:
            self._set_caption(_("The deal"), [self._about_the_game()], "autoplay", "next_mistake")
        elif review.frame is not None:
            frame = review.frames()[review.frame]
            title = f"{frame.title} {frame.number}/{frame.total}"
            self._set_caption(title, [review.difference()], "solution")
        else:
            self._caption_move()
        self.refresh_commands()

    def _set_caption(self, title: str, wordings: Sequence[str], *commands: str) -> None:
        """Caption the table, with a button for each of the `commands`.

        `wordings` go from long to short. The first that fits is used, or the last if none fits.
        """
        words = next(filter(self._board.has_room_for, wordings), wordings[-1])
        buttons = [
            Button(f"screen.{name}", self.app.key(name), self.label(name)) for name in commands
        ]
        self._board.caption(title, words, buttons)

    def _caption_move(self) -> None:
        """Caption the table with the move on show and, once it is judged, the coach's verdict."""
        review = self._review
        commands = []
        mover = review.game.steps[-1].turn.seat
        chance = review.chance()
        title = short(review.names[mover])
        told = [self._narrate(review.events)]
        if note := review.stand_in_note(review.move):
            told = [f"{told[0]} {note}", note]
        if judged := review.judgement(review.move):
            title += f": {judged.label()}"
            # The shortest wording does not name the move, which is drawn on the table anyway.
            told = [judged.explanation(), judged.why.sentence()]
            if not judged.grade.approved:
                told.insert(0, f"{told[0]} {review.difference()}")
                commands = ["solution", "retry"] if review.is_own_fault(judged) else ["solution"]
        if chance:
            whose = "" if mover == review.subject else f"{short(review.names[review.subject])} "
            title += f" ({whose}{chance})"
        ending = self._narrate(review.resignation)
        self._set_caption(title, [f"{words} {ending}".strip() for words in told], *commands)

    def _caption_summing_up(self) -> None:
        """Caption the end of the game with the subject's costliest habits and their lessons."""
        analysis = self._review.analysis
        seat = self._review.subject
        name = short(self._review.names[seat])
        habits = analysis.habits(seat)
        if not (habits and analysis.is_done(seat)):
            self._set_caption(_("The end"), [self._about_the_game()])
            return
        kinds = "; ".join(habit.habit() for habit in habits)
        words = _("What cost {name} most: {habits}.", name=name, habits=kinds)
        tipped = f"{words} {habits[0].tip()}"
        buttons = [
            Button(f"screen.lesson({n})", f"{n + 1}", lesson.heading())
            for n, lesson in enumerate(self._review.lessons())
        ]
        words = tipped if self._board.has_room_for(tipped) else words
        self._board.caption(_("Lessons"), words, buttons)

    def _about_the_game(self) -> str:
        review = self._review
        summary = review.analysis.summary(review.subject)
        told = [review.deal_check(), self._narrate(review.resignation)]
        if summary:
            told.insert(0, f"{short(review.names[review.subject])}: {summary}.")
        return " ".join(filter(None, told)) or _("Step or play to watch the game.")

    def _narrate(self, events: Events) -> str:
        names = [each.signed for each in seat_labels(self._review.record.players)]
        return " ".join(Narrator(names, None).tell(*events))

    def _refresh_panels(self) -> None:
        self._status = self._review.analysis.status()
        self._accuracies.refresh()
        for chart in self._charts:
            chart.catch_up()
        self._list.reword()

    @work
    async def _analyse(self) -> None:
        """Judge the moves one by one, the one on show first. Leaving the screen ends this."""
        await self.wait_for_refresh()
        review = self._review
        caught_up = monotonic()
        interval = max(_SECONDS_A_REPAINT, review.length / _MOVES_A_SECOND)
        while self._status:
            index = review.analysis.next_to_judge(review.move - 1, review.subject)
            if index is not None:
                await off_thread(partial(review.analysis.judge, index))
            if index == review.move - 1:  # The move on show has just got its verdict.
                if self._better_move is None:
                    self._update_caption()
                else:
                    self._show()
            if index is None or monotonic() > caught_up + interval:
                self._refresh_panels()
                self._update_caption()
                caught_up = monotonic()
                if self._retry_when_judged and self.is_active:
                    self._retry_when_judged()
