"""The messages of docs/protocol.md: guests send requests, and the host sends reports."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.players import KIND_NAMES

VERSION = 1
TOKEN_PATTERN = r"^[\w-]{22,64}$"

Count = Annotated[int, Meta(ge=0, le=10**9)]
SeatNumber = Annotated[int, Meta(ge=0, le=5)]
Text = Annotated[str, Meta(max_length=200)]
SeatState = Literal["open", "here", "ready", "away"]
Json = dict[str, Any]


class Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(Message, frozen=True):
    """The guest makes up the `token`, so a seat is never lost with an answer that was cut off."""

    protocol: int
    invitation: Text
    token: Annotated[str, Meta(pattern=TOKEN_PATTERN)]
    name: Text = ""
    watch: bool = False
    kept: Count = 0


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


class SeatReport(Struct, frozen=True):
    name: Text
    kind: Text
    state: SeatState

    def __post_init__(self) -> None:
        if self.kind not in KIND_NAMES:
            raise ValueError("no such kind of player")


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


class Finished(Message, frozen=True):
    game: Count
    record: Json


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
Report = Seats | Story | Played | Finished | Poll | Refused | Bye


class Declined(Exception):
    """The host will not do what a guest asked. The guest's own program words the `code`."""

    def __init__(self, code: str, cards: Cards = ()) -> None:
        super().__init__(code)
        self.code = code
        self.cards = cards


def read_card(kind: type, value: object) -> Card:
    if kind is not Card or not isinstance(value, str):
        raise TypeError("a card is a string")
    return parse_card(value)


def encode(message: Message) -> str:
    return msgspec.json.encode(message, enc_hook=str).decode()


def decode(data: str | bytes, expected: Any) -> Any:
    """Raises `ValueError` unless the data is one of the `expected` kinds of message."""
    try:
        return msgspec.json.decode(data, type=expected, dec_hook=read_card)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from error
