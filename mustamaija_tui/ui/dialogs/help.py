"""The keys that work now, and the rules."""

from itertools import zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content

from mustamaija_tui.engine.rules import PRESETS, Rules
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import general_rules, house_rules, rules_name
from mustamaija_tui.ui.page import Dialog, Page
from mustamaija_tui.ui.widgets.controls import Prose
from mustamaija_tui.ui.widgets.frame import clickable

_HEADING = "bold $accent"
_WIDTH = 72


class Help(Dialog[None]):
    """Help about one screen; about none, the rules alone."""

    BINDINGS = [Binding("question_mark,enter", "back", show=False)]
    DEFAULT_CLASSES = "large"

    def __init__(self, about: Page[Any] | None = None) -> None:
        super().__init__()
        self._about = about

    @property
    def heading(self) -> str:
        return _("Help") if self._about else _("Rules")

    def content(self) -> ComposeResult:
        rules = self._about.rules if self._about else None
        general = [
            Content.assemble((f"{heading}. ", _HEADING), text) for heading, text in general_rules()
        ]
        if rules:
            parts = [_house_rules(_("Rules in force: {name}", name=rules_name(rules)), rules)]
            parts += general
        else:
            parts = general + [_house_rules(rules_name(each), each) for each in PRESETS.values()]
        if self._about:
            parts.insert(0, self._keys(self._about))
        text = Prose(Content("\n\n").join(parts))
        text.auto_links = False
        yield VerticalScroll(text, id="text")

    def action_choose(self, command: str) -> None:
        if self._about:
            self.close_and_do(self._about, command)

    def _keys(self, about: Page[Any]) -> Content:
        """In two columns, if they fit. A click on a command does it."""
        keys = [(key, label, "") for key, label in about.other_keys()] + [
            (self.app.get_key_display(each.binding), each.binding.description, name)
            for name, each in about.commands.items()
        ]
        half = (len(keys) + 1) // 2
        pairs = zip_longest(_column(keys[:half]), _column(keys[half:]), fillvalue=Content())
        lines = [left + right for left, right in pairs]
        if any(line.cell_length > _WIDTH for line in lines):
            lines = _column(keys)
        return Content("\n").join([Content.styled(_("Keys, or click a command"), _HEADING), *lines])


def _column(keys: list[tuple[str, str, str]]) -> list[Content]:
    key_width, label_width, _names = (max(map(len, part)) for part in zip(*keys, strict=True))
    lines = []
    for key, label, name in keys:
        line = Content.assemble((f"  {key:>{key_width}}  ", _HEADING), label.ljust(label_width))
        lines.append(clickable(line, f"screen.choose('{name}')") if name else line)
    return lines


def _house_rules(heading: str, rules: Rules) -> Content:
    return Content.assemble((heading, _HEADING), "\n", " ".join(house_rules(rules)))
