"""The forms that set up a table: its seats and rules, or just two names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from mustamaija_tui.app.chosen_deal import begin_chosen_deal
from mustamaija_tui.app.forms import Line, about_levels, translated
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS, default_rules, preset_name
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.settings import Preferences, TableSetup
from mustamaija_tui.table.dealing import EVENING, can_be_rated, mixed_levels, new_game, rated_game
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import (
    level_name,
    player_names,
    shown_name,
)
from mustamaija_tui.text.rules import OPTION_TEXTS, PRESET_NAMES, chosen

_USUAL_MATCHES = (1, 2, 3, 5, 10)
_MATCH_LENGTHS = range(1, 100)
_DEAL_NUMBERS = range(10**19)


def seat_kinds(person: str) -> dict[str, str]:
    """The label of each kind of player that a seat can have. `person` is the label of "human"."""
    return {"human": person} | {level: level_name(level) for level in LEVELS}


def _numerals(numbers: Iterable[int]) -> dict[Any, str]:
    """The numbers as a form's choices, each labelled with its digits."""
    return {number: str(number) for number in numbers}


def _without_program(player: Player) -> Player:
    """The player, with an outside bot replaced by the casual level. Forms offer no outside bots."""
    return replace(player, kind="casual") if player.kind == "exec" else player


class SeatsForm:
    """The seats, the house rules and the length of a match.

    If `named` is false, the form asks for no names, as at a network table whose guests give their
    own. `person` is the label of a human seat.
    """

    def __init__(self, setup: TableSetup, named: bool = True, person: str = "") -> None:
        # Seats beyond the count keep what was chosen for them, in case they come back.
        spare = [Player("", "casual")] * max(SEAT_COUNTS)
        players = [_without_program(player) for player in setup.players]
        self._players = [*players, *spare][: len(spare)]
        self._count = len(setup.players)
        self._rules = setup.rules
        self._target = setup.target
        self._named = named
        self._person = person

    @property
    def setup(self) -> TableSetup:
        return TableSetup(tuple(self._players[: self._count]), self._rules, self._target)

    def lines(self) -> Iterator[Line]:
        yield Line("count", _("Seats"), self._count, _numerals(SEAT_COUNTS), SEAT_COUNTS)
        yield from self._seat_lines()
        preset = preset_name(self._rules)
        # "House rules" is listed only while the current rules match none of the presets.
        presets = {name: _(PRESET_NAMES[name]) for name in (*PRESETS, preset)}
        yield Line("preset", _("Rules"), preset, presets, place="apart")
        for option, text in OPTION_TEXTS.items():
            yield Line(option, _(text.label), chosen(self._rules, option), translated(text.names))
        endless = _("no limit")
        targets = {None: endless} | _numerals(sorted({*_USUAL_MATCHES, self._target or 1}))
        label = _("Losses that end a match")
        yield Line("target", label, self._target, targets, _MATCH_LENGTHS, endless, place="apart")

    def change(self, id: str, value: Any) -> None:
        match id.split("-"):
            case ["count"]:
                # Rules that were left at their default follow the number of seats.
                if self._rules == default_rules(self._count):
                    self._rules = default_rules(value)
                self._count = value
            case ["kind" | "name" as detail, seat]:
                self._players[int(seat)] = replace(self._players[int(seat)], **{detail: value})
            case ["preset"]:
                self._rules = PRESETS.get(value, self._rules)
            case ["target"]:
                self._target = value
            case options:  # A rule's id, or several joined with "-" and one value for each.
                values = value if len(options) > 1 else [value]
                self._rules = replace(self._rules, **dict(zip(options, values, strict=True)))

    def _seat_lines(self) -> Iterator[Line]:
        """The lines for each seat: the kind of player, and the name. Unused seats are hidden."""
        kinds = seat_kinds(self._person or _("Human"))
        about = about_levels()
        nameless = with_default_names([replace(each, name="") for each in self.setup.players])
        blanks = dict(enumerate(player_names(nameless)))
        for seat, player in enumerate(self._players):
            line = partial(Line, offered=seat < self._count)
            label = _("Seat {n}", n=seat + 1)
            yield line(f"kind-{seat}", label, player.kind, kinds, remarks=about, place="indented")
            if self._named:
                label = _("Name in seat {n}", n=seat + 1)
                blank = blanks.get(seat, "")
                yield line(f"name-{seat}", label, player.name, blank=blank, place="beside")


class CustomTable(SeatsForm):
    """The form for any table. It opens as it was last left, except that the deal is new."""

    def __init__(self, preferences: Preferences) -> None:
        settings = preferences.settings
        company = (Player("", level) for level in mixed_levels(settings.opponent))
        players = (Player(settings.name), *company)
        evening = TableSetup(players, default_rules(len(players)), EVENING)
        super().__init__(settings.last_table or evening)
        self._preferences = preferences
        self._deal: int | None = None

    @property
    def may_be_rated(self) -> bool:
        return self._deal is None and can_be_rated(self.setup.players)

    def lines(self) -> Iterator[Line]:
        yield from super().lines()
        yield Line("deal", _("Deal number"), self._deal, numbers=_DEAL_NUMBERS, blank=_("random"))

    def change(self, id: str, value: Any) -> None:
        if id == "deal":
            self._deal = value
        else:
            super().change(id, value)

    def start(self, rated: bool) -> Record:
        """Deal the game, and remember the setup.

        Raises `Refusal` for a rated game if the player has an unfinished rated game.
        """
        setup = self.setup
        self._preferences.change_settings(last_table=setup)
        if rated:
            return rated_game(setup.players, setup.rules, setup.target)
        record = new_game(setup.players, setup.rules, self._deal, setup.target)
        return record if self._deal is None else begin_chosen_deal(record)


class TwoNames:
    """The form for the names of two people who share the screen."""

    def __init__(self, own: str) -> None:
        self._names = {"first": own, "second": ""}

    def lines(self) -> Iterator[Line]:
        for seat, (id, name) in enumerate(self._names.items(), 1):
            blank = shown_name(f"Player {seat}")
            yield Line(id, _("Name of player {n}", n=seat), name, blank=blank)

    def change(self, id: str, value: Any) -> None:
        self._names[id] = value

    def start(self) -> Record:
        return new_game([Player(name) for name in self._names.values()])
