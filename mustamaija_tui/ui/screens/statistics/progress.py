"""The tab with one person's rating, accuracy and commonest mistake.

It also has the "ladder": a list of the computer's levels, with the person's score against each. One
level of it is a "rung".
"""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import Digits, OptionList
from textual.widgets.option_list import Option

from mustamaija_tui.coach.progress import PlayerProgress, Rung
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.players import level_about
from mustamaija_tui.ui.widgets.charts import Chart, Columns, Series
from mustamaija_tui.ui.widgets.company import Company
from mustamaija_tui.ui.widgets.controls import PointingList, Prose

_MARGIN = 40  # Rating points above and below the curve.


class Ladder(PointingList):
    """A list of the levels, strongest first. The cursor starts on the `offered` level.

    Each option's id is the name of its level.
    """

    def __init__(self, person: PlayerProgress, offered: str) -> None:
        rungs = person.ladder[::-1]
        super().__init__(*(Option(_ladder_row(rung), rung.level) for rung in rungs), id="ladder")
        self.highlighted = self.get_option_index(offered)


class Rival(Company):
    """The portrait of the computer level that is highlighted in the ladder."""

    PAPER = "panel"


class ProgressView(Vertical):
    """One person's tab.

    `offered` is the level that the ladder's cursor starts on. `unstudied` is how many games are
    still to be analysed. With `big_digits`, the rating is also shown in large figures.
    """

    def __init__(
        self, person: PlayerProgress, offered: str, unstudied: int, big_digits: bool
    ) -> None:
        super().__init__()
        self._person = person
        self._offered = offered
        self._unstudied = unstudied
        self._big_digits = big_digits

    def compose(self) -> ComposeResult:
        person = self._person
        with Horizontal():
            with Vertical(id="curves"):
                with Vertical(classes="tile", id="rating"):
                    yield Prose(person.rating_line(), "title")
                    yield Chart(_rating_series(person))
                with Vertical(classes="tile", id="accuracy"):
                    yield Prose(classes="title")
                    yield Columns(Series())
            with Vertical(classes="tile", id="levels"):
                if self._big_digits:
                    yield Digits(str(person.rating or "----"))
                    yield Prose(_rating_change(person), id="change")
                yield Prose(person.ladder_line(), "title")
                yield Ladder(person, self._offered)
                yield Rival()
                yield Prose(id="about")
        yield VerticalGroup(Prose(classes="title"), Prose(id="tip"), classes="tile", id="weakness")

    def on_mount(self) -> None:
        self.show_studies(self._person, self._unstudied)

    def show_studies(self, person: PlayerProgress, unstudied: int) -> None:
        """Show the accuracy and the mistakes, which fill in as the games are analysed."""
        games_left = ngettext("{n} game to analyse…", "{n} games to analyse…", unstudied)
        awaits_first_analysis = unstudied and not person.studies
        line = "" if awaits_first_analysis else person.accuracy_line()
        status = Content.styled(games_left if unstudied else "", "not bold $muted")
        title = Content(f"{line}  ") + status if line else status
        self.query_one("#accuracy .title", Prose).update(title)
        guides = {100.0 * share: percent(share) for share in (0, 0.5, 1)}
        self.query_one(Columns).show(Series(person.accuracies, 0, 100, guides))
        commonest_mistake, tip = person.habit_lines()
        self.query_one("#weakness .title", Prose).update(commonest_mistake)
        self.query_one("#tip", Prose).update(tip)

    @on(OptionList.OptionHighlighted)
    def _tell_about_level(self, event: OptionList.OptionHighlighted) -> None:
        """Show the portrait and the description of the highlighted level."""
        level = str(event.option_id)
        self.query_one(Rival).show([Player("", level)])
        self.query_one("#about", Prose).update(level_about(level))


def _ladder_row(rung: Rung) -> Content:
    """A level's row: a tick if it has been beaten, its name, its rating and the score."""
    sign = "✓" if rung.beaten else "·"
    row = f" {sign} {rung.name:<12}{rung.rating:>4} {rung.score:>7}"
    return Content.styled(row, "bold" if rung.beaten else "")


def _rating_series(person: PlayerProgress) -> Series:
    """The chart of the person's ratings, scaled to include the nearest level above and below."""
    levels = [rung.rating for rung in person.ladder]
    # Without any ratings, the empty chart is scaled around the second and third weakest levels.
    reached = person.ratings or levels[1:3]
    lowest = min(reached)
    highest = max(reached)
    level_below = max((level for level in levels if level < lowest), default=lowest)
    level_above = min((level for level in levels if level > highest), default=highest)
    low = level_below - _MARGIN
    high = level_above + _MARGIN
    guides = {float(rung.rating): rung.name for rung in person.ladder if low < rung.rating < high}
    return Series(person.ratings, low, high, guides)


def _rating_change(person: PlayerProgress) -> str:
    """The caption under the rating: how much the last game changed it."""
    if person.games < 2:  # Before the first game there was no rating to change.
        return _("Your rating")
    before, after = person.ratings[-2:]
    return _("{change} in the last game", change=format(after - before, "+"))
