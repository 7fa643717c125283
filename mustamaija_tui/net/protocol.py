"""The messages of docs/protocol.md: guests send requests, and the host sends reports."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.net.address import TOKEN_PATTERN
from mustamaija_tui.storage.record import GAMES_KEPT
from mustamaija_tui.table.lobby import Count, Lobby, SeatNumber, Text

VERSION = 3

Token = Annotated[str, Meta(pattern=f"^{TOKEN_PATTERN}$")]
Json = dict[str, Any]

# An event's name in a message is that of its class in snake case: `TurnBegan` is "turn_began".
_EVENT_NAMES = {
    kind: re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower() for kind in get_args(ev.Event)
}
_EVENT_KINDS = {name: kind for kind, name in _EVENT_NAMES.items()}


class Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    """A JSON object whose `type` is the name of its class in lower case."""


class Hello(Message, frozen=True):
    """The first message, and the only one that a guest sends unencrypted."""

    protocol: int


class Knock(Message, frozen=True):
    """The first message inside TLS, which shows that the guest has been invited."""

    secret: Text  # The secret part of the invitation.
    old_tickets: dict[Text, Count] = {}  # What `old_tables.old_ticket_proofs` returns.


class Join(Message, frozen=True):
    """A guest asks for a seat, or to watch.

    The guest makes up the `token`, so that no seat is lost if the host's answer is cut off.
    """

    token: Token
    name: Text = ""
    watch: bool = False
    kept: Count = 0  # The number of the latest game whose record the guest has.


class Play(Message, frozen=True):
    """A guest makes a move.

    Undo and a new game reuse the moves' numbers. The `timeline` tells those uses apart.
    """

    timeline: Count
    number: Count
    move: Text


class Ask(Message, frozen=True):
    """A guest asks for something other than a move, such as an undo."""

    request: Text


class Vote(Message, frozen=True):
    """A guest answers the poll of this number."""

    poll: Count
    agree: bool


class Story(Message, frozen=True):
    """A game from its deal on. `losses` and `orders` are the match's score before it."""

    game: Count
    timeline: Count
    losses: tuple[Count, ...]
    orders: Annotated[tuple[tuple[int, ...], ...], Meta(max_length=GAMES_KEPT)]
    events: tuple[Json, ...]


class Played(Message, frozen=True):
    """The events of one move, as this guest may see them."""

    number: Count
    events: tuple[Json, ...]


class Finished(Message, frozen=True):
    """The whole record of a game that has ended."""

    game: Count
    record: Json


class Waiting(Message, frozen=True):
    """The host has been asked whether this guest may have the seat of someone who is away."""


class Recognised(Message, frozen=True):
    """One of the guest's old tickets is for this table."""

    kept: Count  # That ticket's `kept`, which the guest's new ticket takes over.


class Reaction(Message, frozen=True):
    seat: SeatNumber
    kind: Text


class Refused(Message, frozen=True):
    """The host turns a move or a request down."""

    code: Text
    cards: Cards = ()


class Bye(Message, frozen=True):
    """The host ends the connection."""

    code: Text
    protocol: int = VERSION


Request = Play | Ask | Vote
Report = Lobby | Story | Played | Finished | Waiting | Recognised | Reaction | Refused | Bye


def encode(message: Struct) -> str:
    """The message as JSON. Cards are written as strings."""
    return msgspec.json.encode(message, enc_hook=str).decode()


def decode(data: str | bytes, expected: Any) -> Any:
    """Read a message of one of the `expected` kinds. Anything else raises `ValueError`."""
    try:
        return msgspec.json.decode(data, type=expected, dec_hook=_read_card)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from error


def events_to_json(events: Iterable[ev.Event]) -> tuple[Json, ...]:
    """The events as JSON objects. Each has its kind under "event", and its cards as strings."""
    return tuple(
        {"event": _EVENT_NAMES[type(event)], **msgspec.to_builtins(event, enc_hook=str)}
        for event in events
    )


def events_from_json(objects: Iterable[Json]) -> ev.Events:
    """The events that these JSON objects stand for. Raises `ValueError`."""
    try:
        return tuple(
            msgspec.convert(fields, _EVENT_KINDS[fields["event"]], dec_hook=_read_card)
            for fields in objects
        )
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise ValueError(f"not an event: {error}") from error


def _read_card(kind: type, value: object) -> Card:
    """The hook that msgspec calls for a type that it does not know.

    `Card` is the only such type.
    """
    if kind is not Card or not isinstance(value, str):
        raise TypeError("a card is a string")
    return parse_card(value)
