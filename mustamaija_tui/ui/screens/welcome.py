"""The welcome that a first launch puts over the menu."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Container, HorizontalGroup, VerticalGroup

from mustamaija_tui.app.tour import stops
from mustamaija_tui.app.welcome import Welcome
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.ui.keymap import ARROWS, bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.banner import Banner
from mustamaija_tui.ui.widgets.company import Company
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose
from mustamaija_tui.ui.widgets.fields import Field, FormLine
from mustamaija_tui.ui.widgets.frame import NoteLine


class WelcomeScreen(Page[None]):
    """The welcome, which asks one thing at a time: a name, and then whether to learn first."""

    BINDINGS = [
        *bind("back menu", action="leave"),
        *ARROWS,
        Binding("y,k", "learn", show=False),
        Binding("n,e", "deal", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._welcome = Welcome(self.app)

    def content(self) -> ComposeResult:
        with Container(classes="welcome"):
            yield Banner()
            yield Center(Company(stops()[0].players))
            name = Field(self._welcome.name, _("Enter skips"), id="name", max_length=LONGEST_SHOWN)
            with VerticalGroup(id="who"):
                yield FormLine(_(Welcome.WHO), name)
                yield HorizontalGroup(ActionButton(_("Next"), "named"), classes="buttons")
            with VerticalGroup(id="whether"):
                yield Prose(_(Welcome.WHETHER_TO_LEARN), "heading apart")
                with HorizontalGroup(classes="buttons"):
                    yield ActionButton(_("Yes, teach me (y)"), "learn")
                    yield ActionButton(_("No, deal the cards (n)"), "deal")
        yield NoteLine(self.note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable the yes and no keys until the name has been given."""
        return action not in ("learn", "deal") or self.has_class("named")

    @on(Field.Changed)
    def _keep_name(self, event: Field.Changed) -> None:
        self._welcome.name = event.value

    @on(Field.Submitted)
    def action_named(self) -> None:
        """Go on from the name to the second question."""
        self.add_class("named")
        self.set_focus(self.query_one("#learn"))

    def action_learn(self) -> None:
        self.action_leave(learns=True)

    def action_deal(self) -> None:
        """Close the welcome, and go straight to a game without the tutorial."""
        self.action_leave(learns=False)

    def action_leave(self, learns: bool | None = None) -> None:
        """Close the welcome. `learns` is None if the player left without answering."""
        if self.is_active:
            self.dismiss()
            self.attempt(lambda: self.app.go_to(self._welcome.let_in(learns)))
