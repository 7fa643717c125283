"""Every way that a game begins."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from itertools import product
from random import Random, SystemRandom
from typing import TypeVar

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.deal import deal
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import Rules, default_rules
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.storage.games import waiting_rated_game
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Match, Player, Record, new_game_id, with_default_names
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import CHARACTERS

T = TypeVar("T")

DEAL_NUMBERS = range(1, 1_000_000_000)
EVENING = 2  # The losses that end an evening.


def mixed_levels(level: str) -> Sequence[str]:
    """Three consecutive levels, centred on this one if possible.

    The collector is left out, as it suits only duels.
    """
    ladder = [each for each in LEVELS if each != "collector"]
    first = min(max(LEVELS.index(level) - 1, 0), len(ladder) - 3)
    return ladder[first : first + 3]


def mixed_company(level: str, day: date) -> list[Player]:
    """Three characters of different strengths and temperaments, drawn anew for each day."""
    by_level = [
        [animal for animal in CHARACTERS.values() if animal.level == each]
        for each in mixed_levels(level)
    ]
    trios = [trio for trio in product(*by_level) if len({one.temperament for one in trio}) == 3]
    lot = Random(day.toordinal())
    return [Player(animal.name, animal.level) for animal in lot.sample(lot.choice(trios), 3)]


def new_game(
    players: Sequence[Player],
    rules: Rules | None = None,
    number: int | None = None,
    target: int | None = None,
    secret: bool = False,
) -> Record:
    """A practice game. A `secret` deal comes from the system's randomness and has no number."""
    seats = len(players)
    rules = rules or default_rules(seats)
    if secret:
        game = Game(rules, deal(rules, seats, SystemRandom()))
        number = None
    else:
        number = SystemRandom().choice(DEAL_NUMBERS) if number is None else number
        game = Game.dealt(number, seats, rules)
    match = Match((0,) * seats, target) if target else None
    players = roster().identified(with_default_names(players))
    return Record(game, players, now(), number, match=match, game_id=new_game_id())


def can_be_rated(players: Sequence[Player]) -> bool:
    """Whether there is exactly one person, and every other player is a computer level."""
    others = [player for player in players if player.kind not in LEVELS]
    return len(others) == 1 and others[0].human


def rated_game(
    players: Sequence[Player], rules: Rules | None = None, target: int | None = None
) -> Record:
    """A game that counts for the rating. Raises `Refusal` while the person has one waiting."""
    if not can_be_rated(players):
        raise Refusal(_("A rated game is for one person against computer levels."))
    if any(player.human and waiting_rated_game(player.name) for player in players):
        message = _("You have an unfinished rated game. Continue it or resign it first.")
        raise Refusal(message, "rated_game")
    return replace(new_game(players, rules, target=target, secret=True), rated=True)


def next_game(last: Record, secret: bool = False) -> Record:
    """A new deal in the same match, with the first lead one seat on.

    After a rated game it is rated too, and may be refused as `rated_game` is.
    """
    players = last.players
    rules = last.game.rules
    leader = (last.game.start.leader + 1) % len(players)
    deal = rated_game if last.rated else partial(new_game, secret=secret)
    return _next_in_match(led_by(leader, partial(deal, players, rules)), last)


def by_lot(things: Sequence[T]) -> list[T]:
    """The things in an order that is drawn by lot."""
    return SystemRandom().sample(things, len(things))


def led_by(leader: int, deal: Callable[[], Record]) -> Record:
    """A game that this seat leads.

    The deal's number decides who leads, so this deals again until it is the right seat.
    """
    record = deal()
    while record.game.start.leader != leader:
        record = deal()
    return record


def same_deal(last: Record, swap_seats: bool = False) -> Record:
    """The same cards again, as practice. With `swap_seats`, each hand goes one seat on.

    The game counts in the running score, unless that is a rated one.
    """
    start = last.game.start
    if swap_seats:
        hands = (start.hands[-1], *start.hands[:-1])
        start = replace(start, hands=hands, leader=(start.leader + 1) % len(hands))
    record = _practice(last, Game(last.game.rules, start))
    return record if last.rated else _next_in_match(record, last)


def at_level(last: Record, level: str) -> Record:
    """A new game for the same people and rules, with every computer at this level.

    After a rated game it is rated too, and may be refused as `rated_game` is.
    """
    players = [Player("", level) if player.kind in LEVELS else player for player in last.players]
    if last.rated:
        return rated_game(players, last.game.rules, last.score.target)
    return new_game(players, last.game.rules, target=last.score.target)


def play_on(last: Record, moves: int, seat: int | None = None) -> Record:
    """A practice game that branches off an old one, and leaves that one's match and result alone.

    A person takes over `seat`. If only computers played, they take the seat whose turn it is.
    """
    branch = last.after(moves)
    record = replace(_practice(last, branch.game), stand_in_moves=branch.stand_in_moves)
    if seat is None and not last.people:
        seat = record.game.state.to_move
    if seat is None or last.players[seat].human:
        return record
    return record.with_players(with_default_names(with_item(last.players, seat, Player(""))))


def practice_from(record: Record) -> Record:
    """A game from a file, to play on from its end. It is practice, as the file shows every hand."""
    record = replace(record, practice=True, rated=False, day=None, stop=None)
    record = replace(record, follows=None, match_id=None, ended=None, hosted=False)
    return replace(record, started=record.started or now(), game_id=new_game_id())


def _practice(source: Record, game: Game) -> Record:
    return Record(game, source.players, now(), source.deal, practice=True, game_id=new_game_id())


def _next_in_match(record: Record, last: Record) -> Record:
    """Make `record` the game after `last` in its match. If `last` decided it, a new one begins."""
    score = last.score
    if score.decided:
        return replace(record, match=Match((0,) * len(last.players), score.target))
    record = replace(record, match=score, stop=last.stop)
    if not score.target:  # Games played one after another keep a score, but are no match.
        return record
    return replace(record, follows=last.game_id, match_id=last.match_id or last.game_id)


def matches_its_number(record: Record) -> bool:
    """Whether the record's deal number really gives the cards that the game began with."""
    game = record.game
    number = record.deal
    seats = len(record.players)
    return number is not None and Game.dealt(number, seats, game.rules).start == game.start


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
