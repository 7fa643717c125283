"""Statistics: a tab of progress for each person, and one with the table of results."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import DataTable, Digits, OptionList, Tab, Tabs
from textual.widgets.option_list import Option

from mustamaija_tui.coach.progress import Overview, PlayerProgress, Rung, overview, study
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.stats import Row
from mustamaija_tui.table.dealing import rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.players import KIND_NAMES, level_about, shown_name
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.drawing.cells import fitted_name
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.tour import Company
from mustamaija_tui.ui.widgets.charts import Chart, Columns, Series
from mustamaija_tui.ui.widgets.controls import PointingList, Prose
from mustamaija_tui.ui.widgets.frame import NoteLine

_MARGIN = 40  # Rating points above and below the curve.


class Ladder(PointingList):
    """The strongest level on top. An option's id is its level, and the next to beat is lit."""

    def __init__(self, person: PlayerProgress) -> None:
        rungs = person.ladder[::-1]
        super().__init__(*(Option(_rung(rung), rung.level) for rung in rungs), id="ladder")
        best_beaten = next((n for n, rung in enumerate(rungs) if rung.beaten), len(rungs))
        self.highlighted = max(best_beaten - 1, 0)


class Rival(Company):
    PAPER = "panel"


class ProgressView(Vertical):
    def __init__(self, person: PlayerProgress, unstudied: int, big_digits: bool) -> None:
        super().__init__()
        self._person, self._unstudied, self._big_digits = person, unstudied, big_digits

    def compose(self) -> ComposeResult:
        person = self._person
        with Horizontal():
            with Vertical(id="curves"):
                with Vertical(classes="tile", id="rating"):
                    yield Prose(person.rating_line(), "title")
                    yield Chart(_ratings(person))
                with Vertical(classes="tile", id="accuracy"):
                    yield Prose(classes="title")
                    yield Columns(Series())
            with Vertical(classes="tile", id="levels"):
                if self._big_digits:
                    yield Digits(str(person.rating or "----"))
                    yield Prose(_change(person), id="change")
                yield Prose(person.ladder_line(), "title")
                yield Ladder(person)
                yield Rival()
                yield Prose(id="about")
        yield VerticalGroup(Prose(classes="title"), Prose(id="tip"), classes="tile", id="weakness")

    def on_mount(self) -> None:
        self.show_studies(self._person, self._unstudied)

    def show_studies(self, person: PlayerProgress, unstudied: int) -> None:
        """Accuracy and mistakes fill in as the games are analysed."""
        left = ngettext("{n} game to analyse…", "{n} games to analyse…", unstudied)
        line = person.accuracy_line() if person.studies or not unstudied else ""
        status = Content.styled(left if unstudied else "", "not bold $muted")
        self.query_one("#accuracy .title", Prose).update(Content(line and f"{line}  ") + status)
        guides = {100.0 * share: percent(share) for share in (0, 0.5, 1)}
        self.query_one(Columns).show(Series(person.accuracies, 0, 100, guides))
        found, tip = person.weakness_lines()
        self.query_one("#weakness .title", Prose).update(found)
        self.query_one("#tip", Prose).update(tip)

    @on(OptionList.OptionHighlighted)
    def _tell_about_level(self, event: OptionList.OptionHighlighted) -> None:
        level = str(event.option_id)
        self.query_one(Rival).show([Player("", level)])
        self.query_one("#about", Prose).update(level_about(level))


def _rung(rung: Rung) -> Content:
    sign = "✓" if rung.beaten else "·"
    row = f" {sign} {rung.name:<12}{rung.rating:>4} {rung.score:>7}"
    return Content.styled(row, "bold" if rung.beaten else "")


def _ratings(person: PlayerProgress) -> Series:
    """Between the levels that the rating has come near; with no rating, the foot of the ladder."""
    levels = [rung.rating for rung in person.ladder]
    reached = person.ratings or levels[1:3]
    low = max((level for level in levels if level < min(reached)), default=min(reached)) - _MARGIN
    high = min((level for level in levels if level > max(reached)), default=max(reached)) + _MARGIN
    guides = {float(rung.rating): rung.name for rung in person.ladder if low < rung.rating < high}
    return Series(person.ratings, low, high, guides)


def _change(person: PlayerProgress) -> str:
    if person.games < 2:  # Before the first game there was no rating to change.
        return _("Your rating")
    before, after = person.ratings[-2:]
    return _("{change} in the last game", change=format(after - before, "+"))


_FORM_WINDOW = 5
_NAME_WIDTH = 14


class ResultsView(Vertical):
    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__()
        self._rows = rows

    def compose(self) -> ComposeResult:
        if not self._rows:
            yield Prose(_("No finished games yet."), "empty")
            return
        table = DataTable[Text](cursor_type="row", id="results")
        figures = _("Seats"), _("Games"), _("Losses"), _("Streak"), _("Best")
        table.add_columns(*_cells(_("Name"), _("Against"), *figures))
        table.add_rows(map(_row, self._rows))
        with Vertical(classes="tile", id="table"):
            yield table
            yield Prose(_("* Games with undo, hints or a deal seen before."), "muted")
        with Vertical(classes="tile", id="form"):
            title = _("Recent form: share of escapes, {n} games at a time", n=_FORM_WINDOW)
            yield Prose(title, "title")
            yield Chart(_form(self._rows[0]))

    @on(DataTable.RowHighlighted)
    def _chart_the_row(self, event: DataTable.RowHighlighted) -> None:
        self.query_one(Chart).show(_form(self._rows[event.cursor_row]))


def _cells(name: str, opponent: str, *figures: str) -> list[Text]:
    return [Text(name), Text(opponent), *(Text(figure, justify="right") for figure in figures)]


def _row(row: Row) -> list[Text]:
    return _cells(
        "* " * row.assisted + fitted_name(shown_name(row.name), _NAME_WIDTH),
        _("Human") if row.opponent == "human" else _(KIND_NAMES[row.opponent]),
        str(row.seats),
        str(row.games),
        f"{row.losses} ({percent(row.losses / row.games)})",
        f"{row.streak:+}",
        str(row.best_streak),
    )


def _form(row: Row) -> Series:
    ends = range(1, len(row.recent) + 1)
    windows = (row.recent[max(end - _FORM_WINDOW, 0) : end] for end in ends)
    shares = [sum(window) / len(window) for window in windows]
    return Series(shares, guides={share: percent(share) for share in (0, 0.5, 1)})


_FILES_A_REPORT = 20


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

    _found: Overview | None = None
    _failed = False
    _tab = _unstudied = 0

    @property
    def heading(self) -> str:
        if self._found is None:
            return _("Statistics")
        games = self._found.games
        return ngettext("Statistics: {n} finished game", "Statistics: {n} finished games", games)

    def content(self) -> ComposeResult:
        if self._found:
            names = [shown_name(person.name) for person in self._found.people]
            labels = [*(names if len(names) > 1 else [_("Progress")]), _("Results")]
            each = (Tab(Content(label), id=f"tab-{n}") for n, label in enumerate(labels))
            yield Tabs(*each, active=f"tab-{self._tab}")
            yield Container(self._view(self._found), id="view")
        else:
            yield Prose("" if self._failed else _("Reading the games…"), "empty")
        yield NoteLine(self.note)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("← → Tab", _("Another tab")), ("↑ ↓", _("Move"))]

    def label(self, command: str) -> str:
        return _("Rated game at this level") if command == "send" else super().label(command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "send" or self._person is not None

    def action_send(self) -> None:
        for ladder in self.query(Ladder):
            ladder.action_select()

    def on_mount(self) -> None:
        self._read_games()

    def action_turn(self, by: int) -> None:
        for tabs in self.query(Tabs):
            tabs.action_next_tab() if by > 0 else tabs.action_previous_tab()

    @on(Tabs.TabActivated)
    async def _show_tab(self, event: Tabs.TabActivated) -> None:
        tab = int(event.tabs.active.removeprefix("tab-"))
        if self._found and tab != self._tab:
            self._tab, holder = tab, self.query_one("#view")
            async with holder.batch():
                await holder.remove_children()
                await holder.mount(self._view(self._found))
        self.set_focus(next(iter(self.query(self.AUTO_FOCUS)), None))
        self.refresh_commands()

    @on(OptionList.OptionSelected)
    def _play_level(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and (person := self._person):
            players = (
                Player(person.name or self.app.settings.name),
                Player("", str(event.option_id)),
            )
            self.attempt(lambda: self.app.play(rated_game(players)))

    def _show_progress(self, done: int, total: int) -> None:
        if not self._found:
            told = _("Reading the games: {done} of {total}", done=done, total=total)
            self.query_one(".empty", Prose).update(told)

    @property
    def _person(self) -> PlayerProgress | None:
        people = self._found.people if self._found else ()
        return people[self._tab] if self._tab < len(people) else None

    def _view(self, found: Overview) -> Widget:
        if person := self._person:
            return ProgressView(person, self._unstudied, not self.app.ascii_only)
        return ResultsView(found.rows)

    def _report(self, done: int, total: int) -> None:
        if done % _FILES_A_REPORT == 0:
            self.call_later(self._show_progress, done, total)

    @work
    async def _read_games(self) -> None:
        try:
            found = self._found = await off_thread(partial(overview, self._report))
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
            self._failed, self._unstudied = True, 0
            self.say(str(refusal))
            self.call_next(self.recompose)

    def _show_studies(self, found: Overview) -> None:
        self._found = found
        if person := self._person:
            for view in self.query(ProgressView):
                view.call_later(view.show_studies, person, self._unstudied)
