"""The messages of docs/protocol.md: guests send requests, and the host sends reports."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from mustamaija_tui.bots.levels import LEVELS, nearest_original
from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.engine.rules import Rules, written_options
from mustamaija_tui.net.address import TOKEN_PATTERN
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import KIND_NAMES

VERSION = 1

Count = Annotated[int, Meta(ge=0, le=10**9)]
SeatNumber = Annotated[int, Meta(ge=0, le=5)]
Text = Annotated[str, Meta(max_length=200)]
Token = Annotated[str, Meta(pattern=f"^{TOKEN_PATTERN}$")]
SeatState = Literal["open", "here", "ready", "away"]
Json = dict[str, Any]


class Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(Message, frozen=True):
    """The guest makes up the `token`, so a seat is never lost with an answer that was cut off.

    `options` are the house rules that its program knows, and `waits` says that it knows `Waiting`.
    """

    protocol: int
    invitation: Text
    token: Token
    name: Text = ""
    watch: bool = False
    kept: Count = 0
    options: tuple[Text, ...] = ()
    waits: bool = False


class Play(Message, frozen=True):
    timeline: Count
    number: Count
    move: Text


class Undo(Message, frozen=True):
    pass


class Vote(Message, frozen=True):
    agree: bool


class Hint(Message, frozen=True):
    pass


class Again(Message, frozen=True):
    pass


class SeatReport(Struct, frozen=True, omit_defaults=True):
    """The first release hangs up on a `kind` that it lacks, so later levels go in `level`."""

    name: Text
    kind: Text
    state: SeatState
    level: Text | None = None

    def __post_init__(self) -> None:
        if self.kind not in KIND_NAMES:
            raise ValueError("no such kind of player")

    @staticmethod
    def of(player: Player, state: SeatState) -> "SeatReport":
        kind = nearest_original(player.kind)
        return SeatReport(player.name, kind, state, None if kind == player.kind else player.kind)

    @property
    def player(self) -> Player:
        return Player(self.name, exact_kind(self.kind, self.level))


class Seats(Message, frozen=True):
    you: SeatNumber | None
    seats: Annotated[tuple[SeatReport, ...], Meta(min_length=2, max_length=6)]
    spectators: Count
    rules: Rules
    target: Count | None
    undo: bool
    hints: bool


class Story(Message, frozen=True):
    """A game from its deal on. `losses` is the match's score before it."""

    game: Count
    timeline: Count
    losses: tuple[Count, ...]
    events: tuple[Json, ...]


class Played(Message, frozen=True):
    number: Count
    events: tuple[Json, ...]


class Finished(Message, frozen=True, omit_defaults=True):
    """As in `SeatReport`, the record's players have the first release's kinds."""

    game: Count
    record: Json
    levels: tuple[Text | None, ...] = ()


class Waiting(Message, frozen=True):
    """The host has been asked whether this guest may have the seat of someone who is away."""


class Poll(Message, frozen=True):
    """The player in `seat` asks for undo; None withdraws the question."""

    seat: SeatNumber | None


class Refused(Message, frozen=True):
    code: Text
    cards: Cards = ()


class Bye(Message, frozen=True):
    code: Text
    protocol: int = VERSION


class Greeting(Struct):
    """All that the hello of any version has."""

    protocol: int


Request = Play | Undo | Vote | Hint | Again
Report = Seats | Story | Played | Finished | Waiting | Poll | Refused | Bye


class Declined(Exception):
    """The host will not do what a guest asked. The guest's own program words the `code`."""

    def __init__(self, code: str, cards: Cards = ()) -> None:
        super().__init__(code)
        self.code = code
        self.cards = cards


def exact_kind(kind: str, level: str | None) -> str:
    """A level from a later release than this one is known by its nearest."""
    return level if kind != "human" and level in LEVELS else kind


def read_card(kind: type, value: object) -> Card:
    if kind is not Card or not isinstance(value, str):
        raise TypeError("a card is a string")
    return parse_card(value)


def to_json(value: object) -> Json:
    """House rules are written as in a record, where later options are left out at their default."""
    fields: Json = msgspec.to_builtins(value, enc_hook=str)
    rules = getattr(value, "rules", None)
    return fields | {"rules": written_options(rules)} if rules else fields


def encode(message: Message) -> str:
    return msgspec.json.encode(to_json(message)).decode()


def decode(data: str | bytes, expected: Any) -> Any:
    """Raises `ValueError` unless the data is one of the `expected` kinds of message."""
    try:
        return msgspec.json.decode(data, type=expected, dec_hook=read_card)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from error
