"""Forms in plain mode: a numbered list of fields. Typing a number asks for a new value."""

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
    console: Console, heading: str, form: Form, exits: Callable[[], Mapping[str, str]]
) -> str:
    """Let the player edit the form until they choose to leave it, and return the key chosen.

    `exits` gives the choices that leave the form, such as Start, as labels by key. Enter chooses
    the first of them.
    """
    first_exit = next(iter(exits()))
    listed = KeyedList(console, heading, lambda: {**_labels(form), **exits()}, default=first_exit)
    while (key := await listed.answer()) not in exits():
        await _change(console, form, key)
    return key


async def custom_table(console: Console) -> None:
    """Let the player set up a table of their own, and play a game at it."""
    form = CustomTable(console)

    def exits() -> dict[str, str]:
        """The ways to start the game, by key. A rated game is offered if the setup allows it."""
        ways = {"s": _("Start")}
        if form.may_be_rated:
            ways["g"] = _("Start a rated game")
        return ways

    key = await fill_in(console, _("Custom table"), form, exits)
    await play_record(console, form.start(rated=key == "g"))


async def two_people(console: Console) -> None:
    """Ask who the two players are, and play a game between them at this keyboard.

    Each can be a known person, chosen by number, or a new name.
    """
    form = TwoNames(console.settings.name)
    people = {str(number): choice for number, choice in enumerate(form.people, 1)}
    if people:
        console.say(_("Type a person's number, or a new name."))
        console.say(*(f"{number}: {form.people[choice]}" for number, choice in people.items()))
    name_lines = [line for line in form.lines() if not line.choices]
    for line in name_lines:
        default_name = printable(line.text) or line.blank
        question = _("{label} (Enter for {name}):", label=line.label, name=default_name)
        answer = await Question(console, question, str).answer()
        if answer in people:
            # Each name's line has a partner line, "pick-...", which chooses a known person.
            form.change(f"pick-{line.id}", people[answer])
        elif answer:
            form.change(line.id, answer[:LONGEST_SHOWN])
    await play_record(console, form.start())


async def change_a_setting(console: Console) -> None:
    """List the settings, let the player change one, and read out its new value."""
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
    """A field's value in words: its choice's name, its text, or its placeholder if empty."""
    return line.choices.get(line.value) or printable(line.text) or line.blank


async def _change(console: Console, form: Form, key: str) -> None:
    """Ask for a new value for the line with this number, and put it in the form."""
    line = _numbered(form)[key]
    value: Any
    if line.numbers:
        # A number that may be left out has a word for that, such as "random", in `blank`.
        default = line.blank or line.value
        value = await ask_number(console, f"{line.label}?", line.numbers, default)
        if value == line.blank:
            value = None
    elif line.choices:
        labels = {
            each: f"{name}. {line.remarks[each]}" if each in line.remarks else name
            for each, name in line.choices.items()
        }
        value = await choose(console, line.label, labels, default=line.value)
    else:
        value = (await Question(console, f"{line.label}:", str).answer())[:LONGEST_SHOWN]
    form.change(line.id, value)
