"""The page where people are chosen, added and edited.

The model, `People`, asks one question at a time. Each question is called a step.
"""

from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.app.people import Option, People
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose, ShortList
from mustamaija_tui.ui.widgets.face import Face
from mustamaija_tui.ui.widgets.fields import Field
from mustamaija_tui.ui.widgets.frame import NoteLine

_KEY = "bold $accent on $panel"


class PeopleScreen(Page[None]):
    """A list of options with a portrait beside it, or a field for a name."""

    HEADING = N_("People")
    BINDINGS = [*bind("back", action="step_back", footer=True), *bind("menu")]

    def __init__(self) -> None:
        super().__init__()
        self._people = People(self.app)
        self._options: dict[str, Option] = {}  # Those on the screen, by their keys.

    def content(self) -> ComposeResult:
        with Container(classes="people"):
            yield Prose(id="question", classes="heading")
            yield HorizontalGroup(ShortList(id="options"), Face(), id="choosing")
            with HorizontalGroup(id="naming"):
                yield Field("", "", id="name", max_length=LONGEST_SHOWN)
                yield ActionButton(_("Save"), "take_name")
        yield NoteLine(self.note)
        self.call_next(self._show_step)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", _("Move")), ("Enter", _("Choose"))]

    async def on_key(self, event: events.Key) -> None:
        if event.key in self._options:
            event.stop()
            await self._choose(self._options[event.key])

    @on(OptionList.OptionSelected)
    async def _choose_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id in self._options:
            await self._choose(self._options[event.option_id])

    @on(OptionList.OptionHighlighted)
    def _show_face(self, event: OptionList.OptionHighlighted) -> None:
        if option := self._options.get(str(event.option_id)):
            self.query_one(Face).show(option.portrait, option.label, option.about)

    @on(Field.Submitted)
    def action_take_name(self) -> None:
        """Give the typed name to the model. An empty field goes back."""
        take_name = self._people.step.take_name
        name = self.query_one(Field).value.strip()
        if take_name and name:
            self._answer(partial(take_name, name))
        elif take_name:
            self.action_step_back()

    def action_step_back(self) -> None:
        self._answer(self._people.back)

    async def _choose(self, option: Option) -> None:
        """Carry out the chosen option. One that has to read the History runs in a thread."""
        if not option.slow:
            self._answer(option.effect)
            return
        self.say(_("Reading the games…"))
        try:
            await off_thread(option.effect)
        except Refusal as refusal:
            self.say(str(refusal))
        else:
            self._follow_model()

    def _answer(self, effect: Callable[[], None]) -> None:
        """Call `effect`, which answers the model's question, and show what comes next."""
        if self.is_active and self.attempt(effect):
            self._follow_model()

    def _follow_model(self) -> None:
        """Show the model's next question, or close the page if it has no more."""
        if self._people.done:
            self.dismiss()
            self.app.go_to(self._people.destination)
        else:
            self.say(self._people.news)
            self._show_step()

    def _show_step(self) -> None:
        """Show the model's current question, with its list of options or a field for a name."""
        step = self._people.step
        self._options = {option.key: option for option in step.options}
        self.query_one("#question", Prose).update(step.heading)
        self.query_one("#choosing").display = bool(step.options)
        self.query_one("#naming").display = not step.options
        if step.options:
            listed = self.query_one(ShortList)
            listed.show({option.key: _row(option) for option in step.options})
            listed.highlighted = listed.get_option_index(step.usual)
            self.set_focus(listed)
        else:
            field = self.query_one(Field)
            field.value = ""
            self.set_focus(field)


def _row(option: Option) -> Content:
    """An option's row in the list: its key, and then its label."""
    return Content.assemble((option.key.center(3), _KEY), " ", option.label)
