"""Games written as text, and random legal play."""

from random import Random

from mustamaija_tui.engine.cards import beats
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.engine.notation import parse_card, parse_cards, parse_move, parse_suit
from mustamaija_tui.engine.rules import OPTIONS, PRESETS, Rules
from mustamaija_tui.storage.record import Player, Record, with_default_names


def position(hands, *moves, trump="H", stock="", turned=None, leader=0, rules="traditional"):
    """`hands` are separated by slashes: `position("4C QS / 9C", "lead 4C")`."""
    start = Start(
        hands=tuple(parse_cards(hand) for hand in hands.split("/")),
        stock=parse_cards(stock),
        turned=parse_card(turned) if turned else None,
        trump=parse_suit(trump),
        leader=leader,
    )
    return Game(PRESETS.get(rules, rules), start).play_all(map(parse_move, moves))


def random_rules(rng):
    return Rules(**{option: rng.choice(values) for option, values in OPTIONS.items()})


def random_move(view, rng):
    if view.phase == "lead":
        if view.rules.passing and rng.random() < 0.05:
            return Lead()
        suit = rng.choice(view.hand).suit
        cards = [card for card in view.hand if card.suit == suit]
        return Lead(tuple(rng.sample(cards, rng.randint(1, min(len(cards), view.largest_lead)))))
    spare, pairs = list(view.hand), []
    for led in view.table:
        able = [card for card in spare if beats(card, led, view.trump)]
        if able and rng.random() < 0.9:
            pairs.append((led, rng.choice(able)))
            spare.remove(pairs[-1][1])
    return Answer(tuple(pairs))


def random_game(seed, seats=None, rules=None):
    """A finished game of random moves; seats and house rules are random unless given."""
    rng = Random(seed)
    game = Game.dealt(seed, seats or rng.randint(2, 6), rules or random_rules(rng))
    while not game.over:
        game = game.play(random_move(game.state.view(game.state.to_move), rng))
    return game


def secret_cards(game, seat):
    """The cards that this seat has never seen, worked out from the moves and not from a view."""
    state = game.state
    unseen = {*state.stock, *(c for n, hand in enumerate(state.hands) if n != seat for c in hand)}
    unseen -= {card for move in game.moves for card in move.cards} | {game.start.turned}
    return unseen | ({game.start.turned} - {None} if state.trump_hidden else set())


def record_of(game, *kinds):
    """Seats are "human", a level, or "human:NAME"; all are people by default."""
    kinds = kinds or ["human"] * len(game.start.hands)
    players = [Player(kind.partition(":")[2], kind.partition(":")[0]) for kind in kinds]
    return Record(game, with_default_names(players))
