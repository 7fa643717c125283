"""Choosing the seats, the house rules and the length of a match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS, default_rules, preset_name
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.storage.record import Player, with_default_names
from mustamaija_tui.storage.settings import TableSetup
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import KIND_NAMES, shown_name
from mustamaija_tui.text.rules import PRESET_NAMES
from mustamaija_tui.ui.widgets.forms import Choice, Field
from mustamaija_tui.ui.widgets.painted import Restyled

_KINDS = {"human": N_("Human")} | {level: KIND_NAMES[level] for level in LEVELS}
_HOUSE_RULES: dict[str, tuple[str, dict[Any, str]]] = {
    "hand_size": (N_("Cards in hand"), {5: "5", 6: "6"}),
    "passing": (N_("Passing"), {True: N_("allowed"), False: N_("not allowed")}),
    "draw_turned": (
        N_("Turned trump"),
        {True: N_("is drawn last"), False: N_("stays on the table")},
    ),
    "lead_limit": (
        N_("Size of a challenge"),
        {"none": N_("any"), "defender_hand": N_("up to the defender's hand")},
    ),
    "trump_shown": (
        N_("Trump is shown"),
        {"deal": N_("at the deal"), "first_lead": N_("after the first challenge")},
    ),
}


class TableForm(Vertical, Restyled):
    """`setup` is what it shows now. `named` is off where people bring their own names."""

    def __init__(self, setup: TableSetup, named: bool = True) -> None:
        super().__init__()
        # Seats beyond the count keep what was typed in them, in case they come back.
        spare = (Player("", "casual"),) * max(SEAT_COUNTS)
        players = (p if p.kind in _KINDS else replace(p, kind="casual") for p in setup.players)
        self._players = (*players, *spare)[: len(spare)]
        self._count, self._rules, self._target = len(setup.players), setup.rules, setup.target
        self._named = named

    @property
    def setup(self) -> TableSetup:
        return TableSetup(self._players[: self._count], self._rules, self._target)

    def compose(self) -> ComposeResult:
        counts = {count: str(count) for count in SEAT_COUNTS}
        yield Choice(lambda: _("Seats"), counts, lambda: self._count, self._set_count)
        for seat, player in enumerate(self._players):
            with Horizontal(classes="line seat") as line:
                line.display = seat < self._count
                yield self._kind_choice(seat)
                if self._named:
                    yield Field(player.name, partial(self._default_name, seat), id=f"name-{seat}")
        yield Choice(
            lambda: _("Rules"),
            PRESET_NAMES,
            lambda: preset_name(self._rules),
            self._set_preset,
        ).add_class("apart")
        for option, (label, values) in _HOUSE_RULES.items():
            yield Choice(partial(_, label), values, self._getter(option), self._setter(option))
        targets = sorted({1, 2, 3, 5, 10, self._target or 1})
        yield Choice[int | None](
            lambda: _("Losses that end a match"),
            {None: N_("no limit"), **{target: str(target) for target in targets}},
            lambda: self._target,
            partial(setattr, self, "_target"),
        ).add_class("apart")

    def on_input_changed(self, event: Field.Changed) -> None:
        self._set_player(int(str(event.input.id).removeprefix("name-")), name=event.value)

    def _kind_choice(self, seat: int) -> Choice[str]:
        return Choice(
            lambda: "  " + _("Seat {n}", n=seat + 1),
            _KINDS,
            lambda: self._players[seat].kind,
            lambda kind: self._set_player(seat, kind=kind),
        )

    def _default_name(self, seat: int) -> str:
        players = self._players[: max(self._count, seat + 1)]
        return shown_name(with_default_names([replace(p, name="") for p in players])[seat].name)

    def _set_count(self, count: int) -> None:
        if self._rules == default_rules(self._count):
            self._rules = default_rules(count)
        self._count = count
        for seat, line in enumerate(self.query(".seat")):
            line.display = seat < count
        self.scene.restyle()

    def _set_player(self, seat: int, **changes: Any) -> None:
        self._players = with_item(self._players, seat, replace(self._players[seat], **changes))
        if "kind" in changes:
            self.scene.restyle()

    def _set_preset(self, name: str | None) -> None:
        """House rules are made with the lines below, so turning to them turns to the next."""
        other = next(preset for preset in PRESETS.values() if preset != self._rules)
        self._rules = PRESETS[name] if name else other
        self.scene.restyle()

    def _getter(self, option: str) -> Callable[[], Any]:
        return lambda: getattr(self._rules, option)

    def _setter(self, option: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            self._rules = replace(self._rules, **{option: value})
            self.scene.restyle()

        return change
