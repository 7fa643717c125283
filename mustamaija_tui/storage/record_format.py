"""Format 1 of a game record, to and from JSON values."""

import re
from collections.abc import Callable, Iterator
from datetime import MAXYEAR, MINYEAR, date, datetime
from functools import lru_cache
from typing import Any, TypeVar

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.errors import BadNotation, BadStart, IllegalMove
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.rules import SEAT_COUNTS, written_options
from mustamaija_tui.storage.fields import Field
from mustamaija_tui.storage.record import (
    MOST_MOVES,
    FinishingOrder,
    Match,
    Player,
    Record,
    with_default_names,
)
from mustamaija_tui.storage.table_format import (
    players_to_json,
    read_players,
    read_rules,
    read_target,
)
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import _
from mustamaija_tui.text.words import parse_card, parse_cards, parse_move, parse_suit

T = TypeVar("T")

FORMAT = 1
_MARKS = ("undo_used", "hints_used", "practice", "rated")
_FIELDS = ("format", "rules", "players", "start", "moves", "started", "deal", "day", "match")


def record_to_json(record: Record) -> dict[str, Any]:
    game, start, match = record.game, record.game.start, record.match
    optional = {
        "game_id": record.game_id,
        "follows": record.follows,
        "started": record.started and record.started.isoformat(),
        "deal": record.deal,
        "day": record.day and record.day.isoformat(),
        "match": match and _match_to_json(match),
        "ladder": record.ladder if record.ladder > 1 else None,
        **{mark: True for mark in _MARKS if getattr(record, mark)},
    }
    return {
        "format": FORMAT,
        **{name: value for name, value in optional.items() if value is not None},
        "rules": written_options(game.rules),
        "players": players_to_json(record.players),
        "start": {
            "hands": [card_names(hand) for hand in start.hands],
            "stock": card_names(start.stock),
            "turned": start.turned and str(start.turned),
            "trump": str(start.trump),
            "leader": start.leader,
        },
        "moves": list(map(_written, game.moves)),
        **({} if game.resigned is None else {"resigned": game.resigned}),
    }


def _match_to_json(match: Match) -> dict[str, Any]:
    games = {"games": list(map(list, match.games))} if match.games else {}
    return {"losses": list(match.losses), "target": match.target, **games}


@lru_cache(MOST_MOVES)
def _written(move: Move) -> str:
    """Every save writes all the moves again."""
    return str(move)


def card_names(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def record_from_json(obj: object) -> Record:
    """Raises `Refusal`, with the code and the move that `replay --json` reports."""
    try:
        return _record(Field(obj))
    except Refusal as refusal:
        if refusal.move:
            raise
        raise Refusal(str(refusal), "bad_record") from refusal


def _record(whole: Field) -> Record:
    # A newer format may have other fields, so its number is looked at before all else.
    whole.entries().get("format", Field(None, "format")).check_format(FORMAT)
    fields = whole.fields((*_FIELDS, *_MARKS, "ladder", "resigned"))
    ids = {name: _game_id(whole.entries().get(name)) for name in ("game_id", "follows")}
    game = Game(read_rules(fields["rules"]), _start(fields["start"]))
    seats = len(game.start.hands)
    return Record(
        players=_players(fields["players"], seats),
        started=_time(fields["started"], datetime.fromisoformat),
        deal=fields["deal"].whole(0, 2**64) if fields["deal"].given else None,
        day=_time(fields["day"], date.fromisoformat),
        match=_match(fields["match"], seats),
        ladder=fields["ladder"].whole(1, 10**9) if fields["ladder"].given else 1,
        game=_resigned(_played(game, fields["moves"]), fields["resigned"]),
        game_id=ids["game_id"],
        follows=ids["follows"],
        **{mark: fields[mark].given and fields[mark].flag() for mark in _MARKS},
    )


def _game_id(field: Field | None) -> str | None:
    """An id becomes part of a file's name, so anything but one of ours is ignored."""
    text = str(field and field.value).strip().lower()
    return text if re.fullmatch("[0-9a-f]{16}", text) else None


def _resigned(game: Game, seat: Field) -> Game:
    try:
        return game.resign(seat.whole(0, len(game.start.hands) - 1)) if seat.given else game
    except IllegalMove as error:
        raise seat.refusal(explain(error)) from error


def _start(field: Field) -> Start:
    names = ("hands", "stock", "turned", "trump", "leader")
    hands, stock, turned, trump, leader = field.fields(names).values()
    turned_card = _notation(turned, parse_card) if turned.given and turned.text() else None
    try:
        return Start(
            hands=tuple(map(_cards, hands.items())),
            stock=_cards(stock) if stock.given else (),
            turned=turned_card,
            trump=_notation(trump, parse_suit),
            leader=leader.whole(0, max(SEAT_COUNTS) - 1),
        )
    except BadStart as error:
        raise field.refusal(explain(error)) from error


def _cards(field: Field) -> Cards:
    """A list of cards, or all of them in one string."""
    items = [field] if isinstance(field.value, str) else field.items()
    return tuple(card for item in items for card in _notation(item, parse_cards))


def _notation(field: Field, parse: Callable[[str], T]) -> T:
    try:
        return parse(field.text())
    except BadNotation as error:
        raise field.refusal(explain(error)) from error


def _players(field: Field, seats: int) -> tuple[Player, ...]:
    players = read_players(field) if field.given else (Player(""),) * seats
    _check_count(field, len(players), seats)
    return with_default_names(players)


def _match(field: Field, seats: int) -> Match | None:
    if not field.given:
        return None
    losses, target, games = field.fields(("losses", "target", "games")).values()
    counts = tuple(count.whole(0, 10**9) for count in losses.items())
    _check_count(losses, len(counts), seats)
    orders = tuple(_finishing_order(game, seats) for game in games.items()) if games.given else ()
    return Match(counts, read_target(target), orders)


def _finishing_order(field: Field, seats: int) -> FinishingOrder:
    order = tuple(seat.whole(0, seats - 1) for seat in field.items())
    _check_count(field, len(set(order)), seats)
    _check_count(field, len(order), seats)
    return order


def _check_count(field: Field, count: int, seats: int) -> None:
    if count != seats:
        message = _("There are {seats} hands, but this lists {n}.", seats=seats, n=count)
        raise field.refusal(message)


def _time(field: Field, parse: Callable[[str], T]) -> T | None:
    if not field.given:
        return None
    text = re.sub(r"^(\d{4})/(\d\d)/", r"\1-\2-", field.text().upper())
    if dotted := re.match(r"(\d\d?)\.(\d\d?)\.(\d{4})(.*)", text):  # Always day first.
        text = "{2}-{1:0>2}-{0:0>2}{3}".format(*dotted.groups())
    try:
        # At the calendar's ends, changing the time zone to show it would overflow.
        if MINYEAR < datetime.fromisoformat(text).year < MAXYEAR:
            return parse(text)
    except ValueError:
        pass
    raise field.expected(_("a date such as 2025-12-31"))


def _played(game: Game, field: Field) -> Game:
    if not field.given:
        return game
    if isinstance(field.value, list) and len(field.value) > MOST_MOVES:
        raise field.refusal(_("There are more moves than the limit of {n}.", n=MOST_MOVES))
    items, number = field.items(), 0

    def moves() -> Iterator[Move]:
        nonlocal number
        for item in items:
            number += 1
            yield parse_move(Field(item.value).text())

    try:
        return game.play_all(moves())
    except (IllegalMove, BadNotation, Refusal) as error:
        code = error.code if isinstance(error, IllegalMove) else "bad_notation"
        cause = error if isinstance(error, Refusal) else explain(error)
        raise Refusal(_("Move {n}: {cause}", n=number, cause=cause), code, number) from error
