"""The first launch: a name, and then the tutorial or a first evening."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Container, HorizontalGroup

from mustamaija_tui.table.dealing import seated
from mustamaija_tui.table.menu import let_in, welcome_questions
from mustamaija_tui.table.tour import stops
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.company import Company
from mustamaija_tui.ui.widgets.banner import Banner
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.fields import Field, FormLine
from mustamaija_tui.ui.widgets.frame import NoteLine


class WelcomeScreen(Page[None]):
    BINDINGS = [
        *bind("back menu", action="leave(None)"),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
        Binding("y,k", "learn", show=False),
        Binding("n,e", "deal", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._typed = self.app.settings.name

    def content(self) -> ComposeResult:
        who, whether = welcome_questions()
        with Container(classes="welcome"):
            yield Banner()
            yield Center(Company(seated(stops()[0].company)))
            name = Field(self._typed, _("Enter skips"), id="name", max_length=LONGEST_SHOWN)
            yield FormLine(who, name)
            yield Prose(whether, "heading apart")
            with HorizontalGroup(classes="buttons"):
                yield ActionButton(_("Yes, teach me (y)"), "learn")
                yield ActionButton(_("No, deal the cards (n)"), "deal")
        yield NoteLine(self.note)

    @on(Field.Changed)
    def _keep_name(self, event: Field.Changed) -> None:
        self._typed = event.value

    @on(Field.Submitted)
    def _on_to_the_question(self) -> None:
        self.focus_next()

    def action_learn(self) -> None:
        self.action_leave(True)

    def action_deal(self) -> None:
        self.action_leave(False)

    def action_leave(self, learns: bool | None) -> None:
        if self.is_active:
            self.attempt(partial(self._let_in, learns))

    def _let_in(self, learns: bool | None) -> None:
        onwards = let_in(self.app, self._typed, learns)
        self.dismiss()
        if onwards:
            self.app.go(onwards) if isinstance(onwards, str) else self.app.play(*onwards)
