"""The keys that work now, and the rules."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content

from mustamaija_tui.engine.rules import PRESETS, Rules
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import general_rules, house_rules, rules_name
from mustamaija_tui.ui.screens.scene import Dialog, Scene
from mustamaija_tui.ui.widgets.forms import Prose

_HEADING = "bold $accent"
_CELL = 34


class Help(Dialog):
    """Help about one screen; about none, the rules alone."""

    BINDINGS = [Binding("question_mark,enter", "back", show=False)]

    def __init__(self, about: Scene | None = None) -> None:
        super().__init__(classes="dialog large")
        self._about = about

    @property
    def heading(self) -> str:
        return _("Help") if self._about else _("Rules")

    def content(self) -> ComposeResult:
        with VerticalScroll():
            yield Prose(self._text)

    def _text(self) -> Content:
        rules = self._about.rules if self._about else None
        general = [
            Content.assemble((f"{heading}. ", _HEADING), text) for heading, text in general_rules()
        ]
        if rules:
            parts = [_house_rules(_("Rules in force: {name}", name=rules_name(rules)), rules)]
            parts += general
        else:
            parts = general + [_house_rules(rules_name(each), each) for each in PRESETS.values()]
        return Content("\n\n").join([self._keys(self._about), *parts] if self._about else parts)

    def _keys(self, about: Scene) -> Content:
        keys = about.other_keys() + [(about.key(id), about.label(id)) for id in about.commands]
        cells = [
            Content.assemble((f"{key:>11}  ", _HEADING), label).truncate(_CELL, pad=True)
            for key, label in keys
        ]
        half = (len(cells) + 1) // 2
        lines = [Content("").join(cells[row::half]) for row in range(half)]
        return Content("\n").join([Content.styled(_("Keys"), _HEADING), *lines])


def _house_rules(heading: str, rules: Rules) -> Content:
    return Content.assemble((heading, _HEADING), "\n", " ".join(house_rules(rules)))
