"""Choosing the seats, the house rules and the length of a match."""

from dataclasses import dataclass, replace
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS, default_rules, preset_name
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.storage.record import Player, with_default_names
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.text.language import _
from mustamaija_tui.text.levels import level_about, level_name
from mustamaija_tui.text.players import LONGEST_SHOWN, player_names
from mustamaija_tui.text.rules import OPTION_TEXTS, PRESET_NAMES
from mustamaija_tui.ui.widgets.fields import Choice, Field, FormLine, translated


class TableForm(VerticalGroup):
    """`named` is off where people bring their own names."""

    @dataclass
    class Changed(Message):
        setup: TableSetup
        remark: str = ""

    def __init__(self, setup: TableSetup, named: bool = True) -> None:
        super().__init__()
        # Seats beyond the count keep what was typed in them, in case they come back.
        spare = (Player("", "casual"),) * max(SEAT_COUNTS)
        players = (replace(p, kind="casual") if p.kind == "exec" else p for p in setup.players)
        self._players = (*players, *spare)[: len(spare)]
        self._count, self._rules, self._target = len(setup.players), setup.rules, setup.target
        self._named = named

    def compose(self) -> ComposeResult:
        counts = {count: str(count) for count in SEAT_COUNTS}
        yield FormLine(_("Seats"), Choice(counts, self._count, id="count"))
        kinds = {"human": _("Human")} | {level: level_name(level) for level in LEVELS}
        for seat, player in enumerate(self._players):
            with FormLine("  " + _("Seat {n}", n=seat + 1), classes="seat"):
                yield Choice(kinds, player.kind, id=f"kind-{seat}")
                if self._named:
                    yield Field(player.name, "", id=f"name-{seat}", max_length=LONGEST_SHOWN)
        presets = Choice(translated(PRESET_NAMES), preset_name(self._rules), id="preset")
        yield FormLine(_("Rules"), presets, classes="apart")
        for option, text in OPTION_TEXTS.items():
            value = getattr(self._rules, option)
            yield FormLine(_(text.label), Choice(translated(text.names), value, id=option))
        targets: dict[int | None, str] = {None: _("no limit")}
        targets |= {target: str(target) for target in sorted({1, 2, 3, 5, 10, self._target or 1})}
        match_length = Choice(targets, self._target, id="target")
        yield FormLine(_("Losses that end a match"), match_length, classes="apart")

    def on_mount(self) -> None:
        self._show_seats()

    @on(Choice.Picked)
    def _choose(self, event: Choice.Picked) -> None:
        event.stop()
        remark, value = "", event.value
        match event.id.split("-"):
            case ["count"]:
                if self._rules == default_rules(self._count):
                    self._rules = default_rules(value)
                self._count = value
            case ["kind", seat]:
                self._change_player(int(seat), kind=value)
                remark = level_about(value) if value in LEVELS else ""
            case ["preset"] if value is None:  # House rules are made with the lines below.
                self._rules = next(each for each in PRESETS.values() if each != self._rules)
            case ["preset"]:
                self._rules = PRESETS[value]
            case ["target"]:
                self._target = value
            case _:
                self._rules = replace(self._rules, **{event.id: value})
        self._show_seats()
        self._show_rules()
        self._tell(remark)

    @on(Field.Changed)
    def _rename(self, event: Field.Changed) -> None:
        event.stop()
        self._change_player(int(str(event.input.id).removeprefix("name-")), name=event.value)
        self._tell()

    def _change_player(self, seat: int, **changes: Any) -> None:
        self._players = with_item(self._players, seat, replace(self._players[seat], **changes))

    def _tell(self, remark: str = "") -> None:
        setup = TableSetup(self._players[: self._count], self._rules, self._target)
        self.post_message(self.Changed(setup, remark))

    def _show_seats(self) -> None:
        for seat, line in enumerate(self.query(".seat")):
            line.display = seat < self._count
        nameless = [replace(player, name="") for player in self._players[: self._count]]
        names = player_names(with_default_names(nameless))
        for field, name in zip(self.query(Field), names, strict=False):
            field.placeholder = name

    def _show_rules(self) -> None:
        self.query_one("#preset", Choice).show(preset_name(self._rules))
        for option in OPTION_TEXTS:
            self.query_one(f"#{option}", Choice).show(getattr(self._rules, option))
