"""Every sentence that a reason can have is read back, and checked against the game itself."""

import re
from collections import Counter
from functools import cached_property
from random import Random
from textwrap import wrap

import pytest

from mustamaija_tui.coach.chances import Option, obvious_move, same_move
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.engine.cards import MAIJA, beats
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.notation import parse_cards, parse_move
from mustamaija_tui.engine.view import next_seat
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.language import speaking
from tests.bots.games import movers_view, reshuffled
from tests.positions import position, random_game, random_move, secret_cards

STOCK = "6D 7D 8D 10D JD 6S 7S 8S 9S 2C 3C 3H 4H"


class After:
    """What really happens when the move is made, with every hand open."""

    def __init__(self, game, move):
        before, after = game.state, game.play(move).state
        seat, seats = before.to_move, len(before.hands)
        self.game, self.trump, self.move = game, before.trump, move
        self.played = set(move.cards)
        self.taken = set(before.table) & set(after.hands[seat])
        self.hand = set(before.hands[seat]) - self.played | self.taken
        self.drawn = set(after.hands[seat]) - self.hand
        self.out = seat in after.out
        self.left = after.view(seat).left_to_draw
        self.suits = len({card.suit for card in after.hands[seat]})
        self.defender = next_seat(seat, seats, before.out)
        self.playing = seats - len(before.out)
        previous = next(
            n % seats for n in range(seat - 1, -seats, -1) if n % seats not in before.out
        )
        self.previous = set(before.hands[previous])
        self.leads_next = not self.taken

    @cached_property
    def defences(self):
        """The defender's true hand, and others that the mover could not tell from it."""
        games = [self.game, *(reshuffled(self.game, Random(n)) for n in range(4))]
        return [set(game.state.hands[self.defender]) for game in games]

    def beaten_by(self, hand):
        return len(cheapest_defence(self.played, hand, self.trump).pairs) == len(self.played)

    def unbeatable(self):
        return not any(map(self.beaten_by, self.defences))

    def beaters(self, led, cards):
        return {card for card in cards if beats(card, min(led), self.trump)}

    def unseen_beaters(self, led):
        return len(self.beaters(led, secret_cards(self.game, self.game.state.to_move)))

    def trumps(self, cards):
        return {card for card in cards if card.suit == self.trump}


def only(cards, here, there):
    return cards <= here and not cards & there


def rank(cards):
    return max(card.rank for card in cards)


# In a pattern, C is some cards and N a number. `a` is the advised move and `b` the other.
CLAIMS = {
    "goes out at once, instead of holding on to C": lambda a, b, c: a.out and c <= b.hand,
    "goes out at once": lambda a, b: a.out and not b.played,
    "keeps C, and leaves the leading to others": lambda a, b, c: not a.played and c <= b.played,
    "gets rid of C, where a pass gets rid of nothing": lambda a, b, c: (
        c <= a.played and not b.played
    ),
    "hands Maija on instead of keeping her": lambda a, b: only({MAIJA}, a.played, b.played),
    "hands Maija on and is sure to keep the lead, unlike C": lambda a, b, c: (
        only({MAIJA}, a.played, b.played) and a.playing == 2 and c <= b.played
    ),
    "saves Maija for later, as a lead that nothing can beat": lambda a, b: only(
        {MAIJA}, a.hand, b.hand
    ),
    "gets rid of N cards instead of just C": lambda a, b, n, c: (
        len(a.played) == n > len(b.played) and c <= b.played
    ),
    "gets rid of C as well as C": lambda a, b, c, d: (
        only(c, a.played, b.played) and d <= a.played & b.played
    ),
    "gets rid of C as well as C, and draws N cards? more": lambda a, b, c, d, n: (
        only(c, a.played, b.played)
        and d <= a.played & b.played
        and len(a.drawn) - len(b.drawn) == n
    ),
    "keeps the trumps? C instead of giving (?:it|them) away": lambda a, b, c: (
        c == a.trumps(c) and only(c, b.played, a.played) and not a.game.state.trump_hidden
    ),
    "gets rid of C and keeps the higher C to beat with": lambda a, b, c, d: (
        c <= a.played and only(d, a.hand, b.hand) and all(rank(d) > x.rank for x in c - {MAIJA})
    ),
    "keeps C to beat with": lambda a, b, c: only(c, a.hand, b.hand) and MAIJA not in c,
    "keeps C together, to be led at once later": lambda a, b, c: (
        c <= a.hand and len({x.suit for x in c}) == 1 < len(c) and min(c).suit == min(b.played).suit
    ),
    "keeps C for a later lead": lambda a, b, c: only(c, a.hand, b.hand),
    "gives the defender no chance to go out by beating C": lambda a, b, c: (
        c <= b.played
        and len(b.played) == len(a.defences[0])
        and not b.left
        and (len(a.played) != len(b.played) or a.unbeatable())
    ),
    "avoids C, as the defender is known to hold C": lambda a, b, c, d: (
        c <= b.played and all(d <= hand and b.beaten_by(hand) for hand in b.defences)
    ),
    "is more than the defender can beat with N cards?": lambda a, b, n: (
        len(a.played) > n == len(a.defences[0]) >= len(b.played)
    ),
    "is sure to keep the lead, while C may be beaten": lambda a, b, c: (
        a.playing == 2 and a.unbeatable() and c <= b.played - {MAIJA}
    ),
    "makes the defender take, while C may be beaten": lambda a, b, c: (
        a.unbeatable() and c <= b.played - {MAIJA}
    ),
    "the defender needs a trump to beat C, unlike C": lambda a, b, c, d: (
        c <= a.played and d <= b.played and all(a.beaters(c, h) <= a.trumps(h) for h in a.defences)
    ),
    "is harder to beat: N unseen cards? beats? C, but N beat C": lambda a, b, n, c, m, d: (
        c <= a.played and d <= b.played and a.unseen_beaters(c) == n < m == a.unseen_beaters(d)
    ),
    "beats C too, and so takes N cards? instead of N": lambda a, b, c, n, m: (
        only(c, b.taken, a.taken) and len(a.taken) == n < m == len(b.taken)
    ),
    "gets C out of the game instead of into the hand": lambda a, b, c: only(c, b.taken, a.taken),
    "beats everything and wins the lead, instead of taking C": lambda a, b, c: (
        a.leads_next and c <= b.taken
    ),
    "wins the lead, and a chance to pass Maija on, instead of taking C": lambda a, b, c: (
        a.leads_next and MAIJA in a.hand and c <= b.taken
    ),
    "keeps the trumps? C rather than spending (?:it|them) on C": lambda a, b, c, d: (
        c == a.trumps(c) and only(c, b.played, a.played) and d <= set(b.move.beaten)
    ),
    "keeps C rather than spending (?:it|them) on C": lambda a, b, c, d: (
        only(c, b.played, a.played) and d <= set(b.move.beaten)
    ),
    "picks up the trumps? C instead of beating (?:it|them)": lambda a, b, c: (
        c == a.trumps(c) and only(c, a.taken, b.taken)
    ),
    "picks up C to beat with": lambda a, b, c: only(c, a.taken, b.taken) and MAIJA not in c,
    "makes a suit of N cards with C, to be led at once later": lambda a, b, n, c: (
        only(c, a.taken, b.taken)
        and sum(x.suit == min(c).suit for x in a.hand)
        == n
        > sum(x.suit == min(c).suit for x in b.hand)
        and n <= (a.game.rules.most_led or n)
    ),
    "takes C rather than the lower C": lambda a, b, c, d: (
        only(c, a.taken, b.taken) and only(d, b.taken, a.taken) and rank(c) > rank(d)
    ),
    "keeps the trumps? C, as C will do": lambda a, b, c, d: (
        c == a.trumps(c)
        and only(c, b.played, a.played)
        and d <= a.played
        and len(a.taken) == len(b.taken)
    ),
    "keeps the higher C, as C will do": lambda a, b, c, d: (
        only(c, b.played, a.played) and d <= a.played and all(a.beaters({x}, c) for x in d)
    ),
    "leaves N suits? to get rid of instead of N": lambda a, b, n, m: a.suits == n < m == b.suits,
    "draws the turned trump C": lambda a, b, c: (
        c == {a.game.start.turned} and only(c, a.drawn, b.drawn)
    ),
    "empties the pile, so that nobody else can draw": lambda a, b: a.left == 0 < b.left,
    "leaves N cards? to draw instead of starting the ending now": lambda a, b, n: (
        a.left == n > b.left == 0
    ),
    "leaves an answer to the (?:opponent|previous player)'s C": lambda a, b, c: (
        c <= a.previous and a.beaters(c, a.hand) and not a.beaters(c, b.hand)
    ),
    "keeps C rather than C": lambda a, b, c, d: only(c, a.hand, b.hand) and only(d, b.hand, a.hand),
}
RARE = [
    ("3D / QS", "", "lead 3D", "pass"),
    ("3D 4D 5D AC / 2H QS", "6D", "lead 3D 4D 5D", "lead AC"),
    ("4H QS / 9H 2S", STOCK[:8], "lead 4H", "take", "beat 4H:9H"),
    ("4C QS / 9C 2S", STOCK[:8], "lead QS", "lead 4C"),
    ("4C 5C KC QS / 9C 10C", STOCK[:8], "lead 4C 5C KC", "beat 4C:9C 5C:10C", "beat 4C:9C"),
]
CARDS = r"((?:[♣♦♥♠]\w+ ?)+?)…?"
PATTERNS = {re.compile(p.replace("C", CARDS).replace("N", r"(\d+|one)")): p for p in CLAIMS}


def reason(view, this, that):
    return Reason.of(view, Option(this, 0.6), Option(that, 0.4))


def value_of(text):
    return int(text.replace("one", "1")) if text.isalnum() else set(parse_cards(text))


def pairs_of_moves():
    for hands, stock, *moves in RARE:
        game = position(
            hands, *moves[:-2], stock=stock, turned="5H" if stock else None, rules="duel"
        )
        yield game, *map(parse_move, moves[-2:])
    for seed in range(24):
        game, rng = random_game(seed), Random(seed)
        moves = range(len(game.steps))
        for index in {*rng.sample(moves, 8), *moves[-10:], 0}:
            before = game.after(index)
            view = movers_view(before)
            for one, other in (
                (obvious_move(view), game.moves[index]),
                (random_move(view, rng), random_move(view, rng)),
            ):
                if not same_move(one, other):
                    yield before, one, other
                    yield before, other, one


def test_every_claim_is_true_of_the_move_and_not_of_the_other():
    met = Counter()
    for game, this, that in pairs_of_moves():
        view, a, b = movers_view(game), After(game, this), After(game, that)
        if b.out:
            continue  # Nothing is ever advised over going out.
        claims = reason(view, this, that).words().split("; ")
        assert not set(claims) & set(reason(view, that, this).words().split("; "))
        for claim in claims:
            [(found, pattern)] = [(m, p) for r, p in PATTERNS.items() if (m := r.fullmatch(claim))]
            assert CLAIMS[pattern](a, b, *map(value_of, found.groups())), (
                f"{claim}: {this} / {that} / {view.hand}"
            )
            met[pattern] += 1
        for language in ("en", "fi"):
            with speaking(language):
                assert len(wrap(reason(view, this, that).words(), 60)) <= 2
    assert set(met) == set(CLAIMS)


@pytest.mark.parametrize(
    ("hands", "moves", "other", "words"),
    [
        ("4C QS / KC 2H", "lead 4C, beat 4C:KC", "beat 4C:2H", "keeps the trump ♥2, as ♣K will do"),
        (
            "4C QS / 9C AC 2H",
            "lead 4C, beat 4C:9C",
            "beat 4C:AC",
            "keeps the higher ♣A, as ♣9 will do",
        ),
        (
            "4C QS / 9C 2H",
            "lead 4C, beat 4C:9C",
            "take",
            "beats everything and wins the lead, instead of taking ♣4",
        ),
        (
            "4C QS / AH 2S",
            "lead 4C, take",
            "beat 4C:AH",
            "keeps the trump ♥A rather than spending it on ♣4",
        ),
        (
            "4C KD 2H / QS 2S",
            "lead 4C",
            "lead KD",
            "gets rid of ♣4 and keeps the higher ♦K to beat with",
        ),
    ],
)
def test_the_likeliest_cause_is_told(hands, moves, other, words):
    *before, move = moves.split(", ")
    view = movers_view(position(hands, *before, stock=STOCK))
    assert reason(view, parse_move(move), parse_move(other)).words() == words


def test_a_reason_is_worded_when_it_is_shown():
    view = movers_view(position("4C QS / KC 2H", "lead 4C", stock=STOCK))
    why = reason(view, parse_move("beat 4C:KC"), parse_move("beat 4C:2H"))
    assert why.words(card_words) == "keeps the trump 2 of hearts, as king of clubs will do"
    with speaking("fi"):
        assert why.words() == "valtti ♥2 säästyy, sillä kaatoon riittää ♣K"
