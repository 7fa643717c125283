"""Functions that make the `Record` of a game that is about to begin, and choose its opponents.

A match is a series of games that ends when someone has lost `target` of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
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
    """Three consecutive computer levels, with `level` in the middle if possible.

    The level "collector" is left out, as it suits only two-player games.
    """
    ladder = [each for each in LEVELS if each != "collector"]
    one_below = LEVELS.index(level) - 1
    last_possible_start = len(ladder) - 3
    start = min(max(one_below, 0), last_possible_start)
    return ladder[start : start + 3]


def mixed_company(level: str, day: date) -> list[Player]:
    """Three computer characters near this level, which differ in both level and temperament.

    They are chosen and ordered at random, but the same `day` always gives the same result.
    """
    characters_by_level = [
        [character for character in CHARACTERS.values() if character.level == each_level]
        for each_level in mixed_levels(level)
    ]
    trios = []
    for trio in product(*characters_by_level):
        temperaments = {character.temperament for character in trio}
        if len(temperaments) == 3:
            trios.append(trio)
    rng = Random(day.toordinal())
    chosen = rng.choice(trios)
    shuffled = rng.sample(chosen, 3)
    return [Player(character.name, character.level) for character in shuffled]


def new_game(
    players: Sequence[Player],
    rules: Rules | None = None,
    number: int | None = None,
    target: int | None = None,
    secret: bool = False,
) -> Record:
    """Deal an unrated game. With a `target`, it begins a match to that many losses.

    The deal's `number` decides the cards, and is random unless it is given. A `secret` deal has no
    number, so nobody can reproduce it.
    """
    seats = len(players)
    rules = rules or default_rules(seats)
    if secret:
        game = Game(rules, deal(rules, seats, SystemRandom()))
        number = None
    else:
        number = SystemRandom().choice(DEAL_NUMBERS) if number is None else number
        game = Game.dealt(number, seats, rules)
    match = Match((0,) * seats, target) if target else None
    # The roster links each human player to the stored person who has that name.
    players = roster().identified(with_default_names(players))
    return Record(game, players, now(), number, match=match, game_id=new_game_id())


def can_be_rated(players: Sequence[Player]) -> bool:
    """Whether there is exactly one person, and every other player is a computer level."""
    others = [player for player in players if player.kind not in LEVELS]
    return len(others) == 1 and others[0].human


def rated_game(
    players: Sequence[Player], rules: Rules | None = None, target: int | None = None
) -> Record:
    """Deal a game that counts for the rating.

    Raises `Refusal` if these players cannot be rated, or the person has an unfinished rated game.
    """
    if not can_be_rated(players):
        raise Refusal(_("A rated game is for one person against computer levels."))
    if any(player.human and waiting_rated_game(player.name) for player in players):
        message = _("You have an unfinished rated game. Continue it or resign it first.")
        raise Refusal(message, "rated_game")
    return replace(new_game(players, rules, target=target, secret=True), rated=True)


def next_game(last: Record, secret: bool = False) -> Record:
    """Deal the game that follows `last` in its match. The first lead moves to the next seat.

    If `last` was rated, so is the new game, and this may raise `Refusal` as `rated_game` does.
    """
    players = last.players
    rules = last.game.rules

    def deal_once() -> Record:
        if last.rated:
            return rated_game(players, rules)
        return new_game(players, rules, secret=secret)

    leader = (last.game.start.leader + 1) % len(players)
    return _next_in_match(led_by(leader, deal_once), last)


def by_lot(things: Sequence[T]) -> list[T]:
    """A copy of `things` in random order."""
    return SystemRandom().sample(things, len(things))


def led_by(leader: int, deal: Callable[[], Record]) -> Record:
    """Call `deal` until it gives a game in which the seat `leader` leads first.

    The leader cannot simply be set, because the deal's number decides who leads.
    """
    record = deal()
    while record.game.start.leader != leader:
        record = deal()
    return record


def same_deal(last: Record, swap_seats: bool = False) -> Record:
    """A practice game with the same cards as `last`.

    With `swap_seats`, each hand and the first lead move to the next seat. The new game carries on
    the score of `last`, unless `last` was rated.
    """
    start = last.game.start
    if swap_seats:
        hands = (start.hands[-1], *start.hands[:-1])
        start = replace(start, hands=hands, leader=(start.leader + 1) % len(hands))
    record = _practice(last, Game(last.game.rules, start))
    return record if last.rated else _next_in_match(record, last)


def at_level(last: Record, level: str) -> Record:
    """A new game with the people and rules of `last`, and with every computer at this level.

    If `last` was rated, so is the new game, and this may raise `Refusal` as `rated_game` does.
    """
    players = [Player("", level) if player.kind in LEVELS else player for player in last.players]
    if last.rated:
        return rated_game(players, last.game.rules, last.score.target)
    return new_game(players, last.game.rules, target=last.score.target)


def play_on(last: Record, moves: int, seat: int | None = None) -> Record:
    """A practice game that goes on from the position after the first `moves` moves of `last`.

    It does not affect the result or the match of `last`. If `seat` is a computer's, a person takes
    it over. With no `seat` and no people in `last`, a person takes the seat whose turn it is.
    """
    branch = last.after(moves)
    record = replace(_practice(last, branch.game), stand_in_moves=branch.stand_in_moves)
    if seat is None and not last.people:
        seat = record.game.state.to_move
    if seat is None or last.players[seat].human:
        return record
    nameless_person = Player("")
    players = with_item(last.players, seat, nameless_person)
    return record.with_players(with_default_names(players))


def practice_from(record: Record) -> Record:
    """Turn a record that was read from a file into a new game that goes on from its last move.

    The game is only practice, because the file shows every hand. It is no longer tied to the
    original's day, tour stop, earlier games or hosted table.
    """
    return replace(
        record,
        practice=True,
        rated=False,
        day=None,
        stop=None,
        follows=None,
        match_id=None,
        ended=None,
        hosted=False,
        started=record.started or now(),
        game_id=new_game_id(),
    )


def _practice(source: Record, game: Game) -> Record:
    """A new practice record of `game`, with the players and the deal number of `source`."""
    return Record(game, source.players, now(), source.deal, practice=True, game_id=new_game_id())


def _next_in_match(record: Record, last: Record) -> Record:
    """Make `record` the game that follows `last`, by carrying the score over to it.

    If `last` ended its match, `record` begins a new match with the same target.
    """
    score = last.score
    if score.decided:
        no_losses = (0,) * len(last.players)
        return replace(record, match=Match(no_losses, score.target))
    record = replace(record, match=score, stop=last.stop)  # It stays at the same stop of the tour.
    if not score.target:  # Without a target there is a running score, but no match to link it to.
        return record
    first_game_id = last.match_id or last.game_id
    return replace(record, follows=last.game_id, match_id=first_game_id)


def matches_its_number(record: Record) -> bool:
    """Whether the record's deal number really gives the cards that the game began with."""
    game = record.game
    number = record.deal
    seats = len(record.players)
    return number is not None and Game.dealt(number, seats, game.rules).start == game.start


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
