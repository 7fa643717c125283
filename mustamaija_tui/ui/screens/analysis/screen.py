"""The analysis board: a game's table, its list of moves and a chart of the chances.

It opens at once, and the coach's verdicts fill in. The "subject" is the seat whose moves are
followed. A "fault" is a move that the coach disapproves of. Its "lines" are how the game goes on
after it and after the better move, and a "frame" is one position in them.
"""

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
from mustamaija_tui.coach.habits import MOST_HABITS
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
# The panels are refreshed this often while the verdicts come in.
_SECONDS_BETWEEN_REPAINTS = 0.4
# A refresh goes through every move, so a very long game is refreshed less often. The pause between
# refreshes is then one second for every this many moves.
_MOVES_PER_SECOND_OF_WAIT = 2_000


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

    def __init__(
        self, record: Record, seats: Sequence[int] = (), begun: Review | None = None
    ) -> None:
        """Open the record at its deal. `seats` are those that the player had in the game.

        If a review is already `begun`, it is used instead, and the board opens at its position.
        """
        super().__init__()
        review = begun or Review(record, seats, self.app.settings.advice)
        self._review = review
        self._opened_for_line = review.frame is not None  # Leaving the line then closes the board.
        self._illustrating = False
        self._finding_habits = False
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
        title = _("Analysis") if deal is None else _("Analysis of deal {n}", n=deal)
        return self._status or title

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
            ("1 2", _("A lesson, at the end of the game")),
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
        """Whether the command can be done at the position on show."""
        review = self._review
        match command:
            case "first" | "earlier" | "retry":
                return review.move > 0
            case "later" | "last":
                return not review.at_end
            case "play_on":
                return not (review.is_imagined or review.game.after(self._moves_on_table).over)
            case "solution":
                return bool(review.frames())
        return True

    def say(self, note: str) -> None:
        """Show a note on the board. That cancels any action that is waiting for more verdicts."""
        self.note = note
        self._retry_when_judged = None
        self._board.say(note)

    def settings_changed(self) -> None:
        self._refresh_panels()
        self._show()

    def on_mount(self) -> None:
        """Set up the autoplay's timer, draw the first position, and start judging the moves."""
        shortest_pause = PAUSES["fast"] / 2  # Autoplay needs some pause even at "instant" speed.
        pause = max(PAUSES[self.app.settings.speed], shortest_pause)
        self._timer = self.set_interval(pause, self._play_one, pause=True)
        self.app.input_signal.subscribe(self, self._board.interrupt, immediate=True)
        self.settings_changed()
        self._set_playing(self._opened_for_line)
        self._analyse()

    def on_screen_suspend(self) -> None:
        self._set_playing(False)

    @on(MoveList.OptionSelected)
    def _jump_to_row(self, event: MoveList.OptionSelected) -> None:
        self.action_jump(event.option_index)

    def action_jump(self, move: int) -> None:
        """Stop autoplay, and show the move with this number. Number 0 is the deal."""
        self._opened_for_line = False
        self._set_playing(False)
        self._navigate(partial(self._review.go_to, move))

    def action_leap(self, by: int) -> None:
        """Stop autoplay, and step forward by this many moves, or back if `by` is negative."""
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
        """Open the player's mistakes as puzzles, as soon as all their moves are judged."""
        if self._is_judged(retry=self.action_mistakes):
            self.attempt(self._practise_mistakes)

    def action_autoplay(self) -> None:
        """Start or pause autoplay. At the end of the game, it starts again from the beginning."""
        if not self._stepper.playing and not self.ready("later"):
            self._navigate(self._review.rewind)
        self._set_playing(not self._stepper.playing)

    def action_solution(self) -> None:
        """Play out what follows the fault on show, and what follows the better move.

        If that is already on show, go back to the game. A board that was opened only to show it
        closes instead.
        """
        review = self._review
        if self._opened_for_line and review.frame is not None:
            self.dismiss()
        elif review.frame is not None:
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
        """Open the recommended lesson with this index, if there is one."""
        lessons = self._review.lessons()
        if index < len(lessons):
            self.app.push_screen(ExerciseScreen(take_lesson(lessons[index])))

    def action_viewpoint(self) -> None:
        """Switch to the next point of view: each seat in turn, and all hands open."""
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
        """Start a practice game from the position on the table."""
        self.attempt(lambda: self.app.play(self._review.branch(self._moves_on_table)))

    def action_retry(self) -> None:
        """Start a practice game from just before the move on show."""
        if self.ready("retry"):
            self.app.play(self._review.branch(self._review.move - 1))

    def _practise_mistakes(self) -> None:
        """Open the subject's mistakes as puzzles. Afterwards, show the coach's closing remark."""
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
        """Start or pause autoplay."""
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
        animate = self._better_move is None and self._moves_on_table == before + 1
        self._show(self._review.events if animate else ())

    def _position(self) -> Position:
        """The position to draw. At a fault, it has the better move lying on the table."""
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
        """Caption the table for what is on show: the end, the deal, a fault's line or a move.

        If a fault still needs an example deal, this also starts the search for one.
        """
        review = self._review
        if review.summing_up:
            self._caption_summing_up()
        elif not review.move:
            self._set_caption(_("The deal"), [self._about_the_game()], "autoplay", "next_mistake")
        elif review.frame is not None:
            frame = review.frames()[review.frame]
            title = f"{frame.title} {frame.number}/{frame.total}"
            self._set_caption(title, self._about_the_line(), "solution")
        else:
            self._caption_move()
        if review.awaits_illustration and not self._illustrating:
            self._illustrating = True
            self._illustrate(review.move - 1)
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
        narration = self._narrate(review.events)
        wordings = [narration]  # From long to short. The first that fits is shown.
        if note := review.stand_in_note(review.move):
            wordings = [f"{narration} {note}", note]
        if judged := review.judgement(review.move):
            title += f": {judged.label()}"
            # The shortest wording does not name the move, which is drawn on the table anyway.
            explanation = judged.explanation()
            wordings = [explanation, judged.why.sentence()]
            if not judged.grade.approved:
                wordings.insert(0, f"{explanation} {review.difference()}")
                commands = ["solution", "next_mistake"]
        if chance:
            whose = "" if mover == review.subject else f"{short(review.names[review.subject])} "
            title += f" ({whose}{chance})"
        ending = self._narrate(review.resignation)
        self._set_caption(title, [f"{words} {ending}".strip() for words in wordings], *commands)

    def _caption_summing_up(self) -> None:
        """Caption the end of the game with the subject's habits, and the lessons to take."""
        review = self._review
        if review.habits is None and not self._finding_habits:
            self._finding_habits = True
            self._find_habits()
        wordings = self._habit_wordings() or [self._about_the_game()]
        words = next(filter(self._board.has_room_for, wordings), wordings[-1])
        buttons = [
            Button(f"screen.lesson({n})", f"{n + 1}", lesson.heading())
            for n, lesson in enumerate(review.lessons())
        ]
        self._board.caption(_("Lessons") if buttons else _("The end"), words, buttons)

    def _habit_wordings(self) -> list[str]:
        """The subject's recurring mistakes, in wordings from long to short. Empty if none."""
        habits = self._review.habits
        sentences = self._review.habit_sentences()
        if not (habits and sentences):
            return []
        without_tips = [
            _("A habit to mend: {habit}.", habit=each.words()) for each in habits.current
        ]
        brief = [habits.praise(), *without_tips] if habits.mended else without_tips
        return [" ".join(sentences), " ".join(brief), " ".join(brief[:2]), brief[0]]

    def _about_the_line(self) -> list[str]:
        """The caption for a fault's line: what the better move gains, worded from long to short."""
        if imagined := self._review.imagined_sentences():
            return [" ".join(imagined), imagined[0]]
        return [self._review.difference()]

    def _about_the_game(self) -> str:
        """The caption for the whole game: the subject's summary, a fair deal, any resignation.

        If there is none of these to tell, it says how to watch the game.
        """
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
        """Update the status, the accuracies, the charts and the move list with the new verdicts."""
        self._status = self._review.analysis.status()
        self._accuracies.refresh()
        for chart in self._charts:
            chart.catch_up()
        self._list.reword()

    @work
    async def _illustrate(self, index: int) -> None:
        """Search for a deal in which the fault at `index` makes a difference, and caption it."""
        await off_thread(partial(self._review.analysis.illustrate, index))
        self._illustrating = False
        self._update_caption()

    @work
    async def _find_habits(self) -> None:
        """Look for the subject's recurring mistakes in their recent games, and caption them."""
        await off_thread(self._review.find_habits)
        self._finding_habits = False
        self._update_caption()

    @work
    async def _analyse(self) -> None:
        """Judge the moves one by one, the one on show first. Leaving the screen ends this."""
        await self.wait_for_refresh()
        review = self._review
        refreshed_at = monotonic()
        interval = max(_SECONDS_BETWEEN_REPAINTS, review.length / _MOVES_PER_SECOND_OF_WAIT)
        while self._status:  # The status is empty once every move is judged.
            index = review.analysis.next_to_judge(review.move - 1, review.subject)
            if index is not None:
                await off_thread(partial(review.analysis.judge, index))
            if index == review.move - 1:  # The move on show has just got its verdict.
                if self._better_move is None:
                    self._update_caption()
                else:
                    self._show()
            if index is None or monotonic() > refreshed_at + interval:
                self._refresh_panels()
                self._update_caption()
                refreshed_at = monotonic()
                if self._retry_when_judged and self.is_active:
                    self._retry_when_judged()
