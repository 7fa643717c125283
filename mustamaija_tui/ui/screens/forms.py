"""Pages of fields: a custom table, the names of two people, and the settings."""

from collections.abc import Coroutine
from typing import TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.geometry import Region
from textual.widgets import Input

from mustamaija_tui.app.forms import CustomTable, SettingsForm, TwoNames
from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.dialogs.confirm import Announcement, Confirm
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import SMALL, draw_back, draw_card
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.sitting import SittingPage
from mustamaija_tui.ui.shell import Shell
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.fields import Field, FormView
from mustamaija_tui.ui.widgets.frame import NoteLine

T = TypeVar("T")


class FormPage(Page[T]):
    """It is moved through with the arrows. Subclasses yield their `fields`."""

    BINDINGS = [
        *bind("back", footer=True),
        *bind("menu"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Container(classes="form"), VerticalGroup():
            yield from self.fields()
        yield NoteLine(self.note)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", _("Move")), ("← →", _("Change")), ("Enter", _("Choose"))]

    @on(FormView.Edited)
    def _remark(self, event: FormView.Edited) -> None:
        self.say(event.remark)

    @on(Input.Submitted)
    def _on_to_the_next_field(self) -> None:
        self.focus_next()


class SetupScreen(FormPage[None]):
    HEADING = N_("Custom table")
    BINDINGS = bind("start", footer=True)

    def __init__(self) -> None:
        super().__init__()
        self._form = CustomTable(self.app)

    def fields(self) -> ComposeResult:
        self._rated = ActionButton(_("Start a rated game"), "start_rated")
        self._offer_rated()
        yield FormView(self._form)
        yield HorizontalGroup(self.button("start"), self._rated, classes="buttons")

    @on(FormView.Edited)
    def _offer_rated(self) -> None:
        self._rated.display = self._form.may_be_rated

    def action_start(self) -> None:
        self.app.play(self._form.start(rated=False))

    def action_start_rated(self) -> None:
        self.attempt(lambda: self.app.play(self._form.start(rated=True)))


class TwoNamesScreen(FormPage[None]):
    HEADING = N_("Human against human")
    BINDINGS = bind("start", footer=True)

    def __init__(self) -> None:
        super().__init__()
        self._form = TwoNames(self.app.settings.name)

    def fields(self) -> ComposeResult:
        yield FormView(self._form)
        yield HorizontalGroup(self.button("start"), classes="buttons")

    @on(Field.Submitted, "#second")
    def action_start(self) -> None:
        if self.is_active:
            self.app.play(self._form.start())


class Sample(Painted):
    """A few cards, to show the look."""

    def paint(self, canvas: Canvas) -> None:
        cards = [*map(Card.of, (7, 10, 14, 13), Suit), MAIJA]
        step = SMALL.width + 1
        left = (canvas.width - step * (len(cards) + 1)) // 2
        draw_back(canvas, Region(left, 0, *SMALL))
        for index, card in enumerate(cards, 1):
            draw_card(canvas, Region(left + index * step, 0, *SMALL), card, Suit.HEARTS)


class SettingsScreen(FormPage[None]):
    """Each setting takes effect as it is changed."""

    HEADING = N_("Settings")

    def __init__(self) -> None:
        super().__init__()
        self._form = SettingsForm(self.app, full_screen=True)

    def fields(self) -> ComposeResult:
        yield Sample()
        yield FormView(self._form)
        yield Prose(_("Keys can be remapped in the file settings.toml."), "muted")

    def settings_changed(self) -> None:
        super().settings_changed()
        for sample in self.query(Sample):
            sample.repaint()

    def winding_up(self) -> Coroutine[None, None, None] | None:
        old = self._form.keep_name()
        return None if old is None else _offer_games(self.app, self._form, old)

    @on(Field.Blurred)
    @on(events.ScreenSuspend)
    @on(events.Unmount)
    def _keep_name(self) -> None:
        """The app asks about the games, since this screen may be closing."""
        if offer := self.winding_up():
            self.app.run_worker(offer) if self.app.is_running else offer.close()


async def _offer_games(app: Shell, form: SettingsForm, old: str) -> None:
    playing = [each.sitting for each in app.screen_stack if isinstance(each, SittingPage)]
    try:
        told = await form.offer_games(old, lambda ask: app.push_screen_wait(Confirm(ask)), playing)
    except Refusal as refusal:
        told = str(refusal)
    if told:
        await app.push_screen_wait(Announcement(told))
