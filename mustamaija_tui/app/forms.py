"""The forms for a table and for the settings. The full screen and plain mode draw any `Form`."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, Protocol

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.engine.rules import PRESETS, SEAT_COUNTS, default_rules, preset_name
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.people import games_to_take_along, take_games_along
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.settings import Preferences, TableSetup
from mustamaija_tui.table.dealing import EVENING, can_be_rated, mixed_levels, new_game, rated_game
from mustamaija_tui.text.language import _, current_language, ngettext
from mustamaija_tui.text.players import (
    LONGEST_SHOWN,
    level_about,
    level_name,
    player_names,
    shown_name,
)
from mustamaija_tui.text.rules import OPTION_TEXTS, PRESET_NAMES, chosen
from mustamaija_tui.text.settings import SETTING_TEXTS
from mustamaija_tui.threads import off_thread

# The question is a call, so that it can follow a change of language while it is open.
Confirmation = Callable[[Callable[[], str]], Awaitable[object]]

_USUAL_MATCHES = (1, 2, 3, 5, 10)
_FULL_SCREEN_ONLY = ("speed", "theme", "deck", "characters", "hand_order", "card_memory")


@dataclass(frozen=True, slots=True)
class Line:
    """One thing to decide: one of the `choices`, one of the `numbers`, or with neither a name.

    A line may have both, for those who turn through a few and for those who type. `blank` is
    what giving nothing stands for. `remarks` tell more about some of the choices. `place` is a
    wish to the full screen, which keeps room for a line that is not `offered` now.
    """

    id: str
    label: str
    value: Any
    choices: Mapping[Any, str] = field(default_factory=dict)
    numbers: range | None = None
    blank: str = ""
    remarks: Mapping[Any, str] = field(default_factory=dict)
    place: Literal["", "apart", "indented", "beside"] = ""
    offered: bool = True

    @property
    def text(self) -> str:
        """The value as it is typed."""
        return "" if self.value is None else str(self.value)


class Form(Protocol):
    def lines(self) -> Iterator[Line]: ...

    def change(self, id: str, value: Any) -> None: ...


def translated(names: Mapping[Any, str]) -> dict[Any, str]:
    return {value: _(name) for value, name in names.items()}


def seat_kinds(person: str) -> dict[str, str]:
    return {"human": person} | {level: level_name(level) for level in LEVELS}


def _numerals(numbers: Iterable[int]) -> dict[Any, str]:
    return {number: str(number) for number in numbers}


def _about_levels() -> dict[str, str]:
    told = _("{about} Rating {rating}.")
    return {level: told.format(about=level_about(level), rating=rating(level)) for level in LEVELS}


class SeatsForm:
    """The seats, the house rules and the length of a match.

    `named` is off where people bring their own names. `person` is what to call a human seat.
    """

    def __init__(self, setup: TableSetup, named: bool = True, person: str = "") -> None:
        # Seats beyond the count keep what was chosen for them, in case they come back.
        spare = [Player("", "casual")] * max(SEAT_COUNTS)
        players = [replace(p, kind="casual") if p.kind == "exec" else p for p in setup.players]
        self._players = [*players, *spare][: len(spare)]
        self._count, self._rules, self._target = len(setup.players), setup.rules, setup.target
        self._named, self._person = named, person

    @property
    def setup(self) -> TableSetup:
        return TableSetup(tuple(self._players[: self._count]), self._rules, self._target)

    def lines(self) -> Iterator[Line]:
        yield Line("count", _("Seats"), self._count, _numerals(SEAT_COUNTS), SEAT_COUNTS)
        yield from self._seat_lines()
        preset = preset_name(self._rules)
        # House rules are not chosen as such: they come of changing the lines below.
        presets = {name: _(PRESET_NAMES[name]) for name in (*PRESETS, preset)}
        yield Line("preset", _("Rules"), preset, presets, place="apart")
        for option, text in OPTION_TEXTS.items():
            yield Line(option, _(text.label), chosen(self._rules, option), translated(text.names))
        endless = _("no limit")
        targets = {None: endless} | _numerals(sorted({*_USUAL_MATCHES, self._target or 1}))
        label = _("Losses that end a match")
        yield Line("target", label, self._target, targets, range(1, 100), endless, place="apart")

    def change(self, id: str, value: Any) -> None:
        match id.split("-"):
            case ["count"]:
                if self._rules == default_rules(self._count):
                    self._rules = default_rules(value)
                self._count = value
            case ["kind" | "name" as detail, seat]:
                self._players[int(seat)] = replace(self._players[int(seat)], **{detail: value})
            case ["preset"]:
                self._rules = PRESETS.get(value, self._rules)
            case ["target"]:
                self._target = value
            case options:
                values = value if len(options) > 1 else [value]
                self._rules = replace(self._rules, **dict(zip(options, values, strict=True)))

    def _seat_lines(self) -> Iterator[Line]:
        kinds, about = seat_kinds(self._person or _("Human")), _about_levels()
        nameless = with_default_names([replace(each, name="") for each in self.setup.players])
        blanks = dict(enumerate(player_names(nameless)))
        for seat, player in enumerate(self._players):
            line = partial(Line, offered=seat < self._count)
            label = _("Seat {n}", n=seat + 1)
            yield line(f"kind-{seat}", label, player.kind, kinds, remarks=about, place="indented")
            if self._named:
                label, blank = _("Name in seat {n}", n=seat + 1), blanks.get(seat, "")
                yield line(f"name-{seat}", label, player.name, blank=blank, place="beside")


class CustomTable(SeatsForm):
    """It opens as the last one was left, except that the deal is new and the game is practice."""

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
        yield Line("deal", _("Deal number"), self._deal, numbers=range(10**19), blank=_("random"))

    def change(self, id: str, value: Any) -> None:
        if id == "deal":
            self._deal = value
        else:
            super().change(id, value)

    def start(self, rated: bool) -> Record:
        """Raises `Refusal` if a rated game is waiting already."""
        setup = self.setup
        self._preferences.change_settings(last_table=setup)
        if rated:
            return rated_game(setup.players, setup.rules, setup.target)
        return new_game(setup.players, setup.rules, self._deal, setup.target)


class TwoNames:
    """Two people are about to share the screen."""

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


class SettingsForm:
    """A choice takes effect at once. A name does in `keep_name`, when the typing is over."""

    def __init__(self, preferences: Preferences, full_screen: bool) -> None:
        self._preferences = preferences
        self._offered = [id for id in SETTING_TEXTS if full_screen or id not in _FULL_SCREEN_ONLY]
        self._name = preferences.settings.name

    def lines(self) -> Iterator[Line]:
        settings = replace(self._preferences.settings, language=current_language())
        for id in self._offered:
            label, names = SETTING_TEXTS[id]
            remarks = _about_levels() if id == "opponent" else {}
            yield Line(id, _(label), getattr(settings, id), translated(names), remarks=remarks)
        yield Line("name", _("Your name"), self._name, blank=_("Player"))

    def change(self, id: str, value: Any) -> None:
        if id != "name":
            self._preferences.change_settings(**{id: value})
        elif value != self._name[:LONGEST_SHOWN]:  # The settings file may hold a longer one.
            self._name = value.strip()

    def keep_name(self) -> str | None:
        """Gives the name that it replaced, if it is a new one."""
        old, table = self._preferences.settings.name, self._preferences.settings.last_table
        if self._name == old:
            return None
        self._preferences.change_settings(name=self._name)
        if table and (own := Player(old)) in table.players:  # Or it would deal to the old name.
            players = with_item(table.players, table.players.index(own), Player(self._name))
            self._preferences.change_settings(last_table=replace(table, players=players))
        return old

    async def offer_games(
        self, old: str, confirm: Confirmation, playing: Iterable[Sitting] = ()
    ) -> str:
        """Ask whether the `old` name's games follow, and tell what was done. Raises `Refusal`."""
        new = self._name
        count = await off_thread(partial(games_to_take_along, old, new))

        def question() -> str:
            return ngettext(
                "{old} has played {n} game. Take it along to the name {new}?",
                "{old} has played {n} games. Take them along to the name {new}?",
                count,
                old=shown_name(old or "Player"),
                new=shown_name(new or "Player"),
            )

        if not (count and await confirm(question)):
            return ""
        for sitting in playing:  # Its next save would bring the old name back.
            sitting.act(Action("rename", (old, new)))
        await off_thread(partial(take_games_along, old, new))
        return ngettext("{n} game was taken along.", "{n} games were taken along.", count)
