"""The forms that set up a table: its seats and rules, or just two names."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from mustamaija_tui.app.chosen_deal import begin_chosen_deal
from mustamaija_tui.app.forms import Line, about_levels, translated
from mustamaija_tui.app.people import people_to_pick
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS, default_rules, preset_name
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.settings import Preferences, TableSetup
from mustamaija_tui.table.dealing import EVENING, can_be_rated, mixed_levels, new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import level_name, player_names, shown_name
from mustamaija_tui.text.rules import OPTION_TEXTS, PRESET_NAMES, chosen

_PERSON = "person:"  # In a seat's choices, this prefix tells a person's name from a kind of player.
_USUAL_MATCHES = (1, 2, 3, 5, 10)
_MATCH_LENGTHS = range(1, 100)
_DEAL_NUMBERS = range(10**19)


def seat_kinds(person: str) -> dict[str, str]:
    """The label of each kind of player that a seat can have. `person` is the label of "human"."""
    return {"human": person} | {level: level_name(level) for level in LEVELS}


def _people_choices() -> dict[str, str]:
    """The stored people as a seat's choices, such as {"person:Aino": "Aino"}.

    It is empty if there are fewer than two people, as there is then nobody to choose between.
    """
    people = people_to_pick()
    if len(people) < 2:
        return {}
    return {_PERSON + person.name: shown_name(person.name) for person in people}


def _choice_for(name: str, people: Mapping[str, str]) -> str:
    """The choice among `people` that has this name, or "human" if none has."""
    choice = _PERSON + roster().called(name).name
    return choice if name and choice in people else "human"


def _store_people(players: Iterable[Player]) -> None:
    """Store the people whose names were typed, so that next time they can be picked.

    Raises `Refusal` if one person is in two seats.
    """
    named = [roster().called(player.name) for player in players if player.human and player.name]
    for person in named:
        if [each.id for each in named].count(person.id) > 1:
            raise Refusal(_("{name} cannot sit in two seats.", name=shown_name(person.name)))
    for person in named:
        # If storing fails, the game is played anyway. Saving the game will report the cause.
        with suppress(Refusal):
            change_person(person)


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
        # There is a player for every seat of the largest table, and `_count` of them are in use.
        # So a seat keeps its choice if the number of seats is lowered and then raised again.
        most_seats = max(SEAT_COUNTS)
        spare = [Player("", "casual")] * most_seats
        players = [_without_program(player) for player in setup.players]
        self._players = [*players, *spare][:most_seats]
        self._count = len(setup.players)
        self._rules = setup.rules
        self._target = setup.target
        self._named = named
        self._person = person
        self._people = _people_choices() if named else {}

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
        lengths = sorted({*_USUAL_MATCHES, self._target or 1})  # The chosen one is always listed.
        targets = {None: endless} | _numerals(lengths)
        label = _("Losses that end a match")
        yield Line("target", label, self._target, targets, _MATCH_LENGTHS, endless, place="apart")

    def change(self, id: str, value: Any) -> None:
        """Set the value of the line with this id, such as "count" or "name-2"."""
        match id.split("-"):
            case ["count"]:
                # Rules that were left at their default follow the number of seats.
                if self._rules == default_rules(self._count):
                    self._rules = default_rules(value)
                self._count = value
            case ["kind", seat]:
                self._players[int(seat)] = self._with_kind(self._players[int(seat)], value)
            case ["name", seat]:
                self._players[int(seat)] = Player(value, self._players[int(seat)].kind)
            case ["preset"]:
                self._rules = PRESETS.get(value, self._rules)
            case ["target"]:
                self._target = value
            case options:
                # Any other line sets rules. If its id names several, `value` has one for each.
                values = value if len(options) > 1 else [value]
                self._rules = replace(self._rules, **dict(zip(options, values, strict=True)))

    def _choice_of(self, player: Player) -> str:
        """What a seat's line shows: one of the people, or else the kind of player."""
        return _choice_for(player.name, self._people) if player.human else player.kind

    def _with_kind(self, player: Player, choice: str) -> Player:
        """The seat's player after `choice`, a stored person or a kind of player, is picked for it.

        A name that was typed stays in the seat. The name of a stored person does not.
        """
        if choice.startswith(_PERSON):
            return Player(choice.removeprefix(_PERSON))
        was_picked_person = self._choice_of(player) in self._people
        if was_picked_person:
            return Player("", choice)
        return Player(player.name, choice)

    def _seat_lines(self) -> Iterator[Line]:
        """The lines for each seat: the kind of player, and the name. Unused seats are hidden."""
        kinds = self._people | seat_kinds(self._person or _("Human"))
        about = about_levels()
        # An empty name field shows the default name that the seat would get.
        nameless = with_default_names([replace(each, name="") for each in self.setup.players])
        blanks = dict(enumerate(player_names(nameless)))
        for seat, player in enumerate(self._players):
            line = partial(Line, offered=seat < self._count)
            label = _("Seat {n}", n=seat + 1)
            choice = self._choice_of(player)
            yield line(f"kind-{seat}", label, choice, kinds, remarks=about, place="indented")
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

        Raises `Refusal` if one person is in two seats, or for a rated game if the player has an
        unfinished rated game.
        """
        setup = self.setup
        _store_people(setup.players)
        self._preferences.change_settings(last_table=setup)
        if rated:
            return rated_game(setup.players, setup.rules, setup.target)
        record = new_game(setup.players, setup.rules, self._deal, setup.target)
        return record if self._deal is None else begin_chosen_deal(record)


class TwoNames:
    """The form for two people who share the screen. Each is picked, or else a name is typed."""

    def __init__(self, own: str) -> None:
        """Put the player's `own` name in the first seat, and another person in the second."""
        self.people = _people_choices()
        others = [person.name for person in people_to_pick() if not person.is_called(own)]
        self._names = {"first": own, "second": others[0] if others else ""}

    def lines(self) -> Iterator[Line]:
        """For each seat, a list of the stored people if there are several, and a name field."""
        choices = self.people | {"human": _("Someone else")}
        for seat, (id, name) in enumerate(self._names.items(), 1):
            blank = shown_name(f"Player {seat}")
            line = Line(id, _("Name of player {n}", n=seat), name, blank=blank)
            if self.people:
                yield Line(f"pick-{id}", blank, _choice_for(name, self.people), choices)
                line = replace(line, place="beside")
            yield line

    def change(self, id: str, value: Any) -> None:
        if not id.startswith("pick-"):  # A name was typed.
            self._names[id] = value
        elif value in self.people:  # A person was picked from the list.
            self._names[id.removeprefix("pick-")] = value.removeprefix(_PERSON)
        else:  # "Someone else" was picked.
            self._names[id.removeprefix("pick-")] = ""

    def start(self) -> Record:
        """Deal the game. Raises `Refusal` if both seats have the same person."""
        players = [Player(name) for name in self._names.values()]
        _store_people(players)
        return new_game(players)
