"""The rules, and the keys that work now."""

from itertools import zip_longest
from typing import Any, NamedTuple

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
_WIDTH = 72  # The columns that the dialog has for text.


class _KeyRow(NamedTuple):
    key: str
    label: str
    command: str = ""  # What a click on the row does, if anything.


class Help(Dialog[None]):
    """The rules and the keys of the page that it is `about`. With no page, only the rules.

    The rules come first wherever a player may be asking how the game goes.
    """

    BINDINGS = [
        Binding("question_mark,enter", "back", show=False),
        Binding("right", "to_end", show=False, priority=True),
        Binding("left", "to_top", show=False, priority=True),
    ]
    DEFAULT_CLASSES = "large"

    def __init__(self, about: Page[Any] | None = None) -> None:
        super().__init__()
        self._about = about

    @property
    def heading(self) -> str:
        return _("Help") if self._about else _("Rules")

    def content(self) -> ComposeResult:
        text = Prose(Content("\n\n").join(self._paragraphs()))
        text.auto_links = False
        yield VerticalScroll(text, id="text")

    def action_to_end(self) -> None:
        self.query_one(VerticalScroll).scroll_end(animate=False)

    def action_to_top(self) -> None:
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_choose(self, command: str) -> None:
        """Close the help, and run the command that was clicked in its list of keys."""
        if self._about:
            self.close_and_do(self._about, command)

    def _paragraphs(self) -> list[Content]:
        """The help's text. The rules come before the keys in a game, or if the page asks so."""
        about = self._about
        if not about:
            return _rule_paragraphs(None)
        rules = _rule_paragraphs(about.rules)
        rules_first = about.rules or about.HELP_OPENS_ON_RULES
        if not rules_first:
            return [self._keys(about), *rules]
        signpost = Content.styled(_("The keys are at the end: press → or click here."), "$muted")
        return [clickable(signpost, "screen.to_end"), *rules, self._keys(about)]

    def _keys(self, about: Page[Any]) -> Content:
        """The list of the page's keys, in two columns if they fit. Commands can be clicked."""
        keys = [_KeyRow(key, label) for key, label in about.other_keys()]
        for name, command in about.commands.items():
            key = self.app.get_key_display(command.binding)
            keys.append(_KeyRow(key, command.binding.description, name))
        half = (len(keys) + 1) // 2
        pairs = zip_longest(_column(keys[:half]), _column(keys[half:]), fillvalue=Content())
        lines = [left + right for left, right in pairs]
        if any(line.cell_length > _WIDTH for line in lines):
            lines = _column(keys)
        return Content("\n").join([Content.styled(_("Keys, or click a command"), _HEADING), *lines])


def _column(rows: list[_KeyRow]) -> list[Content]:
    """A line for each row, padded so that the keys and the labels line up."""
    key_width = max(len(row.key) for row in rows)
    label_width = max(len(row.label) for row in rows)
    lines = []
    for key, label, command in rows:
        line = Content.assemble((f"  {key:>{key_width}}  ", _HEADING), label.ljust(label_width))
        if command:
            line = clickable(line, f"screen.choose('{command}')")
        lines.append(line)
    return lines


def _rule_paragraphs(in_force: Rules | None) -> list[Content]:
    """The paragraphs of the rules.

    At a table, the rules `in_force` there follow the general rules. Elsewhere `in_force` is None,
    and each preset's rules follow them.
    """
    general = [
        Content.assemble((f"{heading}. ", _HEADING), text) for heading, text in general_rules()
    ]
    if in_force:
        heading = _("Rules in force: {name}", name=rules_name(in_force))
        return [*general, _house_rules(heading, in_force)]
    presets = [_house_rules(rules_name(rules), rules) for rules in PRESETS.values()]
    return general + presets


def _house_rules(heading: str, rules: Rules) -> Content:
    """A paragraph with the heading, and under it the house rules in sentences."""
    return Content.assemble((heading, _HEADING), "\n", " ".join(house_rules(rules)))
