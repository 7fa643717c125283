"""The statistics: a tab of progress for each person, and one with the table of results."""

from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Tab, Tabs

from mustamaija_tui.app.statistics import ladder_game, level_to_offer
from mustamaija_tui.coach.overview import Overview, overview
from mustamaija_tui.coach.progress import PlayerProgress
from mustamaija_tui.coach.studies import study
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.statistics.progress import Ladder, ProgressView
from mustamaija_tui.ui.screens.statistics.results import ResultsView
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

_FILES_BETWEEN_REPORTS = 20


class StatisticsScreen(Page[None]):
    CSS_PATH = "statistics.tcss"
    AUTO_FOCUS = "#ladder, #results"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]
    BINDINGS = [
        *bind("menu"),
        *bind("back send", footer=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
        Binding("right,tab", "turn(1)", show=False, priority=True),
    ]

    _overview: Overview | None = None
    _failed = False
    _tab = 0  # The index of the tab on show.
    _unstudied = 0  # How many games are still to be analysed.

    @property
    def heading(self) -> str:
        if self._overview is None:
            return _("Statistics")
        games = self._overview.games
        return ngettext("Statistics: {n} finished game", "Statistics: {n} finished games", games)

    def content(self) -> ComposeResult:
        if self._overview:
            names = [shown_name(person.name) for person in self._overview.people]
            # Each person has a tab. Someone who plays alone needs no name on theirs.
            personal_labels = names if len(names) > 1 else [_("Progress")]
            labels = [*personal_labels, _("Results")]
            tabs = (Tab(Content(label), id=f"tab-{n}") for n, label in enumerate(labels))
            yield Tabs(*tabs, active=f"tab-{self._tab}")
            yield Container(self._tab_content(self._overview), id="view")
        else:
            # After a failure, the note line below says what went wrong.
            yield Prose("" if self._failed else _("Reading the games…"), "empty")
        yield NoteLine(self.note)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("← → Tab", _("Another tab")), ("↑ ↓", _("Move"))]

    def label(self, command: str) -> str:
        return _("Rated game at this level") if command == "send" else super().label(command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable Enter ("send"), which starts a rated game, only on a person's tab."""
        return action != "send" or self._person is not None

    def action_send(self) -> None:
        """Start a rated game at the highlighted level. "send" is the command of the Enter key."""
        for ladder in self.query(Ladder):
            ladder.action_select()

    def on_mount(self) -> None:
        self._read_games()

    def action_turn(self, by: int) -> None:
        """Go to the next tab if `by` is positive, and otherwise to the previous one."""
        for tabs in self.query(Tabs):
            if by > 0:
                tabs.action_next_tab()
            else:
                tabs.action_previous_tab()

    @on(Tabs.TabActivated)
    async def _show_tab(self, event: Tabs.TabActivated) -> None:
        """Replace the content with that of the activated tab, and give its list the focus."""
        tab = int(event.tabs.active.removeprefix("tab-"))
        if self._overview and tab != self._tab:
            self._tab = tab
            holder = self.query_one("#view")
            async with holder.batch():
                await holder.remove_children()
                await holder.mount(self._tab_content(self._overview))
        self.set_focus(next(iter(self.query(self.AUTO_FOCUS)), None))
        self.refresh_commands()

    @on(OptionList.OptionSelected)
    def _play_level(self, event: OptionList.OptionSelected) -> None:
        """Start a rated game against the level that was chosen in the list of levels."""
        if self.is_active and (person := self._person):
            game = partial(ladder_game, person, str(event.option_id), self.app.settings.name)
            self.attempt(lambda: self.app.go_to(game()))

    def _show_progress(self, done: int, total: int) -> None:
        if not self._overview:
            told = _("Reading the games: {done} of {total}", done=done, total=total)
            self.query_one(".empty", Prose).update(told)

    @property
    def _person(self) -> PlayerProgress | None:
        """The person whose tab is open. None on the last tab, Results, and while loading."""
        people = self._overview.people if self._overview else ()
        return people[self._tab] if self._tab < len(people) else None

    def _tab_content(self, found: Overview) -> Widget:
        """Make the widget for the current tab: a person's progress, or the table of results."""
        if person := self._person:
            offered = level_to_offer(person, self.app.settings)
            return ProgressView(person, offered, self._unstudied, not self.app.ascii_only)
        return ResultsView(found.rows)

    def _report_progress(self, done: int, total: int) -> None:
        """Show the reading's progress now and then. This is called from the reading thread."""
        if done % _FILES_BETWEEN_REPORTS == 0:
            self.call_later(self._show_progress, done, total)

    @work
    async def _read_games(self) -> None:
        """Load and show the statistics. Then analyse the new games, updating after each one."""
        try:
            found = await off_thread(partial(overview, self._report_progress))
            self._overview = found
            self._unstudied = len(found.unstudied)
            if skipped := found.skipped:
                count = ngettext("{n} file was skipped.", "{n} files were skipped.", len(skipped))
                self.say(f"{count} {skipped[0]}")
            self.call_next(self.recompose)
            for game in found.unstudied:
                await off_thread(partial(study, game))
                self._unstudied -= 1
                self._show_studies(await off_thread(overview))
        except Refusal as refusal:
            self._failed = True
            self._unstudied = 0
            self.say(str(refusal))
            self.call_next(self.recompose)

    def _show_studies(self, found: Overview) -> None:
        """Keep the statistics with one more game analysed, and update the open person's tab."""
        self._overview = found
        if person := self._person:
            for view in self.query(ProgressView):
                view.call_later(view.show_studies, person, self._unstudied)
