"""Forms in lines: a numbered list, in which a line's number asks for its new value."""

from collections.abc import Callable, Mapping
from typing import Any

from mustamaija_tui.app.forms import Form, Line
from mustamaija_tui.app.settings_form import SettingsForm
from mustamaija_tui.app.table_forms import CustomTable, TwoNames
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.playing import play_record
from mustamaija_tui.plain.questions import KeyedList, Question, ask_number, choose
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.text.safe import printable


async def fill_in(
    console: Console, heading: str, form: Form, ways_on: Callable[[], Mapping[str, str]]
) -> str:
    """Let the player edit the form until they choose a way on, and return that way's key.

    `ways_on` gives the labels of choices such as Start, by key. Enter chooses the first of them.
    """
    usual = next(iter(ways_on()))
    listed = KeyedList(console, heading, lambda: {**_labels(form), **ways_on()}, usual)
    while (key := await listed.answer()) not in ways_on():
        await _change(console, form, key)
    return key


async def custom_table(console: Console) -> None:
    form = CustomTable(console)

    def ways_on() -> dict[str, str]:
        ways = {"s": _("Start")}
        if form.may_be_rated:
            ways["g"] = _("Start a rated game")
        return ways

    way = await fill_in(console, _("Custom table"), form, ways_on)
    await play_record(console, form.start(rated=way == "g"))


async def two_people(console: Console) -> None:
    form = TwoNames(console.settings.name)
    people = {str(number): choice for number, choice in enumerate(form.people, 1)}
    if people:
        console.say(_("Type a person's number, or a new name."))
        console.say(*(f"{number}: {form.people[choice]}" for number, choice in people.items()))
    name_lines = [line for line in form.lines() if not line.choices]
    for line in name_lines:
        usual = printable(line.text) or line.blank
        question = _("{label} (Enter for {name}):", label=line.label, name=usual)
        answer = await Question(console, question, str).answer()
        if answer in people:
            form.change(f"pick-{line.id}", people[answer])
        elif answer:
            form.change(line.id, answer[:LONGEST_SHOWN])
    await play_record(console, form.start())


async def change_a_setting(console: Console) -> None:
    form = SettingsForm(console, full_screen=False)
    listed = KeyedList(console, _("Settings"), lambda: _labels(form) | {"0": _("Back")}, "0")
    key = await listed.answer()
    if key == "0":
        return
    await _change(console, form, key)
    console.say(_labels(form)[key])


def _numbered(form: Form) -> dict[str, Line]:
    """The form's visible lines, by the number that the player types to choose each."""
    offered = (line for line in form.lines() if line.offered)
    return {str(number): line for number, line in enumerate(offered, 1)}


def _labels(form: Form) -> dict[str, str]:
    """The text "label: value" for each of the form's lines, by its number."""
    return {key: f"{line.label}: {_shown_value(line)}" for key, line in _numbered(form).items()}


def _shown_value(line: Line) -> str:
    return line.choices.get(line.value) or printable(line.text) or line.blank


async def _change(console: Console, form: Form, key: str) -> None:
    """Ask for a new value for the line with this number, and put it in the form."""
    line = _numbered(form)[key]
    value: Any
    if line.numbers:
        value = await ask_number(console, f"{line.label}?", line.numbers, line.blank or line.value)
        if value == line.blank:  # The player pressed Enter, and the number may be left out.
            value = None
    elif line.choices:
        told = {
            each: f"{name}. {line.remarks[each]}" if each in line.remarks else name
            for each, name in line.choices.items()
        }
        value = await choose(console, line.label, told, line.value)
    else:
        value = (await Question(console, f"{line.label}:", str).answer())[:LONGEST_SHOWN]
    form.change(line.id, value)
