"""Format 1 of a game record, to and from JSON values."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, date, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict

from mustamaija_tui.engine.cards import Cards, card_names
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.errors import BadNotation, BadStart, IllegalMove
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.rules import OPTIONS, PRESETS, SEAT_COUNTS, Rules, written_options
from mustamaija_tui.storage.fields import (
    LARGEST_NUMBER,
    LONGEST_TEXT,
    Count,
    Edition,
    by_name,
    check_format,
    checked,
    expected,
    folded,
    refusal_at,
)
from mustamaija_tui.storage.record import MOST_MOVES, Match, Player, Record, with_default_names
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import KIND_NAMES
from mustamaija_tui.text.words import parse_card, parse_cards, parse_move, parse_suit

T = TypeVar("T")

FORMAT = 1
_FLAG_FIELDS = ("undo_used", "hints_used", "practice", "rated")

Target = Annotated[int, Meta(ge=1, le=10**6)]
_SeatNumber = Annotated[int, Meta(ge=0, le=max(SEAT_COUNTS) - 1)]
_Cards = str | list[str]

if TYPE_CHECKING:
    StoredRules = str | Struct
else:  # Made from the engine's own lists, so that a new rule needs no line here.

    def _option_field(name, values):
        """A rule's name, type and default, as `defstruct` takes them."""
        kind = bool if True in values else Literal[values]
        return name, kind | None, None

    _fields = [_option_field(name, values) for name, values in OPTIONS.items()]
    _Options = defstruct("Options", _fields, forbid_unknown_fields=True)
    StoredRules = Literal[tuple(PRESETS)] | _Options


class StoredPlayer(Struct):
    name: str = ""
    kind: str = "human"
    person: Any = None


class _StoredStart(Struct, kw_only=True):
    hands: list[_Cards]
    stock: _Cards = ""
    turned: str = ""
    trump: str
    leader: _SeatNumber


class _StoredMatch(Struct):
    losses: list[Count]
    target: Target | None = None
    games: list[list[_SeatNumber]] = []


class _StoredRecord(Struct):
    rules: StoredRules
    start: _StoredStart
    players: list[StoredPlayer] | None = None
    moves: list[Any] = []  # Checked as they are played, so that the first fault is the one told.
    resigned: _SeatNumber | None = None
    started: str | None = None
    deal: Annotated[int, Meta(ge=0)] | None = None
    day: str | None = None
    match: _StoredMatch | None = None
    ladder: Edition = 1
    undo_used: bool = False
    hints_used: bool = False
    practice: bool = False
    rated: bool = False
    stop: str | None = None
    game_id: Any = None
    follows: Any = None
    match_id: Any = None
    ended: Any = None
    hosted: Any = None
    stand_in_moves: list[Annotated[int, Meta(ge=1, le=MOST_MOVES)]] = []


def record_to_json(record: Record) -> dict[str, Any]:
    """The record as JSON values. Optional fields that are empty or false are left out."""
    game = record.game
    start = game.start
    optional = {
        "game_id": record.game_id,
        "follows": record.follows,
        "match_id": record.match_id,
        "started": record.started.isoformat() if record.started else None,
        "ended": record.ended.isoformat() if record.ended else None,
        "deal": record.deal,
        "day": record.day.isoformat() if record.day else None,
        "match": _match_to_json(record.match) if record.match else None,
        "stop": record.stop,
        "hosted": True if record.hosted else None,
        "ladder": record.ladder if record.ladder > 1 else None,
        **{flag: True for flag in _FLAG_FIELDS if getattr(record, flag)},
    }
    fields: dict[str, Any] = {
        "format": FORMAT,
        **{name: value for name, value in optional.items() if value is not None},
        "rules": written_options(game.rules),
        "players": players_to_json(record.players),
        "start": {
            "hands": [card_names(hand) for hand in start.hands],
            "stock": card_names(start.stock),
            "turned": str(start.turned) if start.turned else None,
            "trump": str(start.trump),
            "leader": start.leader,
        },
        "moves": list(map(_written, game.moves)),
    }
    if record.stand_in_moves:
        # The file numbers the moves from 1.
        fields["stand_in_moves"] = [index + 1 for index in sorted(record.stand_in_moves)]
    if game.resigned is not None:
        fields["resigned"] = game.resigned
    return fields


def _match_to_json(match: Match) -> dict[str, Any]:
    fields: dict[str, Any] = {"losses": list(match.losses), "target": match.target}
    if match.games:
        fields["games"] = [list(order) for order in match.games]
    return fields


@lru_cache(MOST_MOVES)
def _written(move: Move) -> str:
    """A move in notation. It is cached, because every save writes all the moves again."""
    return str(move)


def players_to_json(players: Iterable[Player]) -> list[dict[str, str]]:
    return [_player_to_json(player) for player in players]


def _player_to_json(player: Player) -> dict[str, str]:
    fields = {"name": player.name[:LONGEST_TEXT], "kind": player.kind}
    if player.person:
        fields["person"] = player.person
    return fields


def record_from_json(obj: object) -> Record:
    """Check JSON values, play their moves through, and return them as a record.

    Raises `Refusal`, with the code and the move that `replay --json` reports.
    """
    try:
        check_format(by_name(obj).get("format"), FORMAT)
        return _record(checked(obj, _StoredRecord))
    except Refusal as refusal:
        if refusal.move:  # A fault in one of the moves already has a more exact code.
            raise
        raise Refusal(str(refusal), "bad_record") from refusal


def rules_of(stored: StoredRules) -> Rules:
    """The `Rules` for what a file has: either a preset's name or a set of options."""
    if isinstance(stored, str):
        return PRESETS[stored]
    return Rules(**{name: value for name, value in asdict(stored).items() if value is not None})


def players_of(stored: Iterable[StoredPlayer], place: str) -> tuple[Player, ...]:
    """Check the players of a file. `place` is where they are in it, for an error message."""
    players = []
    for seat, player in enumerate(stored):
        # A file never gets to name a program, so the command after "exec:" is dropped.
        kind = re.sub("^exec:.*", "exec", folded(player.kind))
        if kind not in KIND_NAMES:
            raise expected(" / ".join(KIND_NAMES), player.kind, f"{place}[{seat}].kind")
        players.append(Player(player.name, kind, person=_valid_id(player.person)))
    return tuple(players)


def _record(stored: _StoredRecord) -> Record:
    """Build a `Record` from fields whose types have been checked. Raises `Refusal`."""
    game = Game(rules_of(stored.rules), _start(stored.start))
    seats = len(game.start.hands)
    players = [StoredPlayer()] * seats if stored.players is None else stored.players
    _check_count(players, seats, "players")
    # This limit is checked here, because it is too large for msgspec to check.
    if (stored.deal or 0) > LARGEST_NUMBER:
        message = _("a whole number from {least} to {most}", least=0, most=LARGEST_NUMBER)
        raise expected(message, stored.deal, "deal")
    # A record may have been cut short by hand, so a number past its last move is ignored.
    stand_in_numbers = [number for number in stored.stand_in_moves if number <= len(stored.moves)]
    return Record(
        players=with_default_names(players_of(players, "players")),
        started=_parsed_date(stored.started, datetime.fromisoformat, "started"),
        deal=stored.deal,
        day=_parsed_date(stored.day, date.fromisoformat, "day"),
        match=_match(stored.match, seats) if stored.match else None,
        stop=stored.stop,
        ladder=stored.ladder,
        game=_resigned(_played(game, stored.moves), stored.resigned),
        game_id=_valid_id(stored.game_id),
        follows=_valid_id(stored.follows),
        match_id=_valid_id(stored.match_id),
        ended=_end_time(stored.ended),
        hosted=stored.hosted is True,
        stand_in_moves=frozenset(number - 1 for number in stand_in_numbers),
        **{flag: getattr(stored, flag) for flag in _FLAG_FIELDS},
    )


def _valid_id(value: object) -> str | None:
    """The value as the id of a game or a person, or None if it is not in our form.

    An id becomes part of a file's name, so no other text can be let through.
    """
    text = folded(value) if isinstance(value, str) else ""
    return text if re.fullmatch("[0-9a-f]{16}", text) else None


def _end_time(value: object) -> datetime | None:
    """Read the `ended` field as a time, or return None if it is not a time.

    A bad value is not refused, because another program may use a field of this name for something
    else.
    """
    with suppress(Refusal):
        return _parsed_date(checked(value, str), datetime.fromisoformat, "ended") if value else None
    return None


def _start(start: _StoredStart) -> Start:
    """Read the starting position of a record. Raises `Refusal`."""
    hands = [_cards(hand, f"start.hands[{seat}]") for seat, hand in enumerate(start.hands)]
    try:
        return Start(
            hands=tuple(hands),
            stock=_cards(start.stock or [], "start.stock"),
            turned=_notation(start.turned, parse_card, "start.turned") if start.turned else None,
            trump=_notation(start.trump, parse_suit, "start.trump"),
            leader=start.leader,
        )
    except BadStart as error:
        raise refusal_at("start", explain(error)) from error


def _cards(cards: _Cards, place: str) -> Cards:
    """Read a list of cards, or a string that has them all."""
    if isinstance(cards, str):
        return _notation(cards, parse_cards, place)
    return tuple(card for n, item in enumerate(cards) for card in _cards(item, f"{place}[{n}]"))


def _notation(text: str, parse: Callable[[str], T], place: str) -> T:
    """Call `parse(text)`. A notation error becomes a `Refusal` that names `place` in the file."""
    try:
        return parse(text)
    except BadNotation as error:
        raise refusal_at(place, explain(error)) from error


def _match(match: _StoredMatch, seats: int) -> Match:
    """Check a stored match score against the number of seats. Raises `Refusal`."""
    _check_count(match.losses, seats, "match.losses")
    for number, order in enumerate(match.games):
        place = f"match.games[{number}]"
        _check_count(order, seats, place)
        different_seats = set(order) & set(range(seats))
        _check_count(different_seats, seats, place)  # Every seat must be listed exactly once.
    return Match(tuple(match.losses), match.target, tuple(map(tuple, match.games)))


def _check_count(items: Sized, seats: int, place: str) -> None:
    """Raise `Refusal` unless there is exactly one item for each seat."""
    if len(items) != seats:
        message = _("There are {seats} hands, but this lists {n}.", seats=seats, n=len(items))
        raise refusal_at(place, message)


def _parsed_date(typed: str | None, parse: Callable[[str], T], place: str) -> T | None:
    """Read a date or time in ISO 8601, or with its date as 2025/12/31 or 31.12.2025."""
    if typed is None:
        return None
    text = re.sub(r"^(\d{4})/(\d\d)/", r"\1-\2-", typed.upper())
    if dotted := re.match(r"(\d\d?)\.(\d\d?)\.(\d{4})(.*)", text):  # Always day first.
        day, month, year, time_of_day = dotted.groups()
        text = f"{year}-{month:0>2}-{day:0>2}{time_of_day}"
    with suppress(ValueError):
        # Years 1 and 9999 are refused, since converting them to local time could overflow.
        if MINYEAR < datetime.fromisoformat(text).year < MAXYEAR:
            return parse(text)
    raise expected(_("a date such as 2025-12-31"), typed, place)


def _played(game: Game, written: list[object]) -> Game:
    """Play the moves of a file, and return the game after them.

    A move that is unreadable or illegal raises a `Refusal` with that move's number.
    """
    if len(written) > MOST_MOVES:
        raise refusal_at("moves", _("There are more moves than the limit of {n}.", n=MOST_MOVES))
    number = 0  # The number of the move being read or played, for the error message.

    def moves() -> Iterator[Move]:
        nonlocal number
        for item in written:
            number += 1
            yield parse_move(checked(item, str))

    try:
        return game.play_all(moves())
    except (IllegalMove, BadNotation, Refusal) as error:
        code = error.code if isinstance(error, IllegalMove) else "bad_notation"
        cause = error if isinstance(error, Refusal) else explain(error)
        raise Refusal(_("Move {n}: {cause}", n=number, cause=cause), code, number) from error


def _resigned(game: Game, seat: int | None) -> Game:
    """The game after `seat` has resigned. None means that nobody resigned."""
    if seat is None:
        return game
    last_seat = len(game.start.hands) - 1
    seat_at_this_table = Annotated[int, Meta(ge=0, le=last_seat)]
    checked(seat, seat_at_this_table, "resigned")
    try:
        return game.resign(seat)
    except IllegalMove as error:
        raise refusal_at("resigned", explain(error)) from error
