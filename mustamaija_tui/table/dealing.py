"""Every way that a game begins."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from random import SystemRandom

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.deal import deal
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import Rules, default_rules
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.storage.record import Match, Player, Record, with_default_names

DEAL_NUMBERS = range(1, 1_000_000_000)


def new_game(
    players: Sequence[Player],
    rules: Rules | None = None,
    number: int | None = None,
    target: int | None = None,
    secret: bool = False,
) -> Record:
    """A `secret` deal comes from the system's randomness and has no number to guess."""
    seats = len(players)
    rules = rules or default_rules(seats)
    if secret:
        game, number = Game(rules, deal(rules, seats, SystemRandom())), None
    else:
        number = SystemRandom().choice(DEAL_NUMBERS) if number is None else number
        game = Game.dealt(number, seats, rules)
    match = Match((0,) * seats, target) if target else None
    return Record(game, with_default_names(players), now(), number, match=match)


def next_game(last: Record, secret: bool = False) -> Record:
    """A new deal in the same match, with the first lead one seat on."""
    seats = len(last.players)
    leader = (last.game.start.leader + 1) % seats
    # Dealing until the lot falls right keeps the game exactly what its number gives a friend.
    record = new_game(last.players, last.game.rules, secret=secret)
    while record.game.start.leader != leader:
        record = new_game(last.players, last.game.rules, secret=secret)
    return replace(record, match=_match_after(last))


def same_deal(last: Record, swap_seats: bool = False) -> Record:
    """The same cards again; swapped, everyone gets the hand of the seat before theirs."""
    record = replace(play_on(last, 0), match=_match_after(last))
    if not swap_seats:
        return record
    start = record.game.start
    hands = (start.hands[-1], *start.hands[:-1])
    swapped = replace(start, hands=hands, leader=(start.leader + 1) % len(hands))
    return replace(record, game=Game(record.game.rules, swapped))


def at_level(last: Record, level: str) -> Record:
    """A new game for the same people and rules, with every computer at this level."""
    players = [Player("", level) if player.kind in LEVELS else player for player in last.players]
    return new_game(players, last.game.rules, target=last.score.target)


def play_on(last: Record, moves: int, seat: int | None = None) -> Record:
    """A new game that branches off an old one, with a person taking over `seat` if need be.

    In a match it takes the old one's place, as undoing back to there would.
    """
    players = last.players
    if seat is not None and not players[seat].human:
        players = with_default_names(with_item(players, seat, Player("")))
    game = last.game.after(moves)
    return Record(game, players, now(), last.deal, match=last.match, practice=True)


def _match_after(last: Record) -> Match:
    """The match goes on, or starts over once decided."""
    score = last.score
    return Match((0,) * len(last.players), score.target) if score.decided else score


def matches_its_number(record: Record) -> bool:
    game, number = record.game, record.deal
    seats = len(record.players)
    return number is not None and Game.dealt(number, seats, game.rules).start == game.start


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
