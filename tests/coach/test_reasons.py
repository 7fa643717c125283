"""Every sentence that a reason can have is read back, and checked against the game itself."""

import re
from collections import Counter
from functools import cached_property
from random import Random
from textwrap import wrap

import pytest

from mustamaija_tui.coach.chances import Candidate, obvious_move, same_move
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.engine.cards import MAIJA, beats
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.notation import parse_cards, parse_move
from mustamaija_tui.engine.view import next_seat
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.language import speaking
from tests.bots.games import movers_view, reshuffled
from tests.positions import position, random_game, random_move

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

    def strength(self, card):
        return card.suit == self.game.view(0).trump, card != MAIJA and card.rank

    def suit_of(self, cards):
        return {card for card in self.hand if card.suit == min(cards).suit}

    def trumps(self, cards):
        return {card for card in cards if card.suit == self.trump}


def only(cards, here, there):
    return cards <= here and not cards & there


def saves(a, b, c):
    return c == a.trumps(c) and only(c, a.hand, b.hand) and not a.game.state.trump_hidden


def falls_to(b, c, d):
    return c <= b.played and all(d <= hand and b.beaten_by(hand) for hand in b.defences)


def beaten_less_often(a, b):
    """Where the mover knows little, five hands may not show it."""
    return not (all(map(a.beaten_by, a.defences)) and b.unbeatable())


# In a pattern, C is some cards and N a number. `a` is the advised move and `b` the other.
CLAIMS = {
    "goes out at once, and is safe": lambda a, b: a.out,
    "gives the defender no chance to go out by beating C": lambda a, b, c: (
        c <= b.played
        and len(b.played) == len(a.defences[0])
        and not b.left
        and (len(a.played) != len(b.played) or a.unbeatable())
    ),
    "makes the defender take, while a lead of C falls to their C": lambda a, b, c, d: (
        a.unbeatable() and falls_to(b, c, d)
    ),
    "may make the defender take, while a lead of C falls to their C": lambda a, b, c, d: (
        falls_to(b, c, d) and not a.beaten_by(a.game.view(0).known[a.defender])
    ),
    "makes the defender take, while beating a lead of C would win them the lead": lambda a, b, c: (
        a.unbeatable() and c <= b.played and MAIJA not in b.played
    ),
    "is harder to beat than a lead of C, so the defender takes more often": lambda a, b, c: (
        c <= b.played and beaten_less_often(a, b)
    ),
    "makes sure of the next lead too, since Maija has to be taken": lambda a, b: (
        only({MAIJA}, a.played, b.played) and a.playing == 2
    ),
    "hands Maija on while there is a turn to do it, and the defender loses theirs": lambda a, b: (
        only({MAIJA}, a.played, b.played)
    ),
    "holds Maija for the ending, when a lead that nothing beats is worth most": lambda a, b: (
        only({MAIJA}, b.played, a.played) and a.left + len(a.drawn)
    ),
    "holds Maija for a later turn, instead of giving the defender a sure lead": lambda a, b: only(
        {MAIJA}, b.played, a.played
    ),
    "beats just as many, and still has C to trump a later lead with": lambda a, b, c: (
        saves(a, b, c) and len(a.played) == len(b.played)
    ),
    "saves C for later, since trumping here would not even win the lead": lambda a, b, c: (
        saves(a, b, c) and not b.leads_next
    ),
    "saves C for the ending, when a trump can win the lead that decides": lambda a, b, c: (
        saves(a, b, c) and a.left + len(a.drawn)
    ),
    "does not lead C away, since a trump can win a turn when it matters": lambda a, b, c: (
        saves(a, b, c) and c <= b.played
    ),
    "keeps C to trump with, and so to win the lead back": saves,
    "picks up C to beat later leads with, where beating throws good cards away": lambda a, b, c: (
        only(c, a.taken, b.taken) and MAIJA not in c
    ),
    "keeps C, which is worth more for beating a later lead": lambda a, b, c: (
        only(c, a.hand, b.hand) and MAIJA not in c
    ),
    "parts with the weaker C, and keeps C to beat a later lead with": lambda a, b, c, d: (
        only(c, b.hand, a.hand)
        and only(d, a.hand, b.hand)
        and max(map(a.strength, c)) < a.strength(min(d))
    ),
    "beats everything and wins the lead, and with it a chance to hand Maija on": lambda a, b: (
        a.leads_next and MAIJA in a.hand and b.taken
    ),
    "wins the lead, while taking C loses the turn": lambda a, b, c: a.leads_next and c <= b.taken,
    "beats C as well, which leaves fewer cards to get rid of": lambda a, b, c: (
        only(c, b.taken, a.taken) and len(a.hand) < len(b.hand)
    ),
    "gets rid of more cards, and draws new ones in their place": lambda a, b: (
        len(a.played) > len(b.played) and len(a.drawn) > len(b.drawn)
    ),
    "gets rid of C, where a pass gives the lead away": lambda a, b, c: (
        c <= a.played and not b.played
    ),
    "gets rid of more cards in one lead, and leads are scarce": lambda a, b: (
        len(a.played) > len(b.played) > 0
    ),
    "leaves N suits? instead of N, and each suit needs a lead of its own": lambda a, b, n, m: (
        a.suits == n < m == len({card.suit for card in b.hand})
    ),
    "makes a long suit of C, which goes in one lead and is hard to beat": lambda a, b, c: (
        c <= a.suit_of(c) and len(a.suit_of(c)) > max(3, len(b.suit_of(c)))
    ),
    "holds C together, so that one lead gets rid of them": lambda a, b, c: (
        c <= a.suit_of(c) and len(a.suit_of(c)) > max(1, len(b.suit_of(c)))
    ),
    "keeps C, so that a lead of that suit can still be beaten": lambda a, b, c: (
        c <= a.hand - {MAIJA} and not b.suit_of(c)
    ),
    "draws the last card, the trump C, before anyone else can": lambda a, b, c: (
        c == {a.game.start.turned} and only(c, a.drawn, b.drawn)
    ),
    "empties the pile, so that the others get no more cards from it": lambda a, b: (
        a.left == 0 < b.left
    ),
    "keeps C to beat C, which the previous player is known to hold": lambda a, b, c, d: (
        d <= a.previous and c <= a.beaters(d, a.hand) and not a.beaters(d, b.hand)
    ),
    "does better when played out, though no simple rule says why": lambda a, b: True,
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
    return Reason.of(view, Candidate(this, 0.6, 0.6), [Candidate(that, 0.4, 0.4)])


def value_of(text):
    return int(text.replace("one", "1")) if text.isalnum() else set(parse_cards(text))


def pairs_of_moves():
    for hands, stock, *moves in RARE:
        game = position(
            hands, *moves[:-2], stock=stock, turned="5H" if stock else None, rules="duel"
        )
        yield game, *map(parse_move, moves[-2:])
    last_draws = position("4C 5C 4D 5D 9S / QS 2S 3S 4S 5S 6S", stock="6D", turned="5H")
    yield last_draws, parse_move("lead 4C 5C"), parse_move("lead 9S")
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
        claim = reason(view, this, that).words()
        [(found, pattern)] = [(m, p) for r, p in PATTERNS.items() if (m := r.fullmatch(claim))]
        values = map(value_of, found.groups())
        assert CLAIMS[pattern](a, b, *values), f"{claim}: {this} / {that} / {view.hand}"
        assert claim != reason(view, that, this).words() or "no simple rule" in claim
        met[pattern] += 1
        for language in ("en", "fi"):
            with speaking(language):
                assert len(wrap(reason(view, this, that).words(), 60)) <= 2
    assert set(met) == set(CLAIMS)


@pytest.mark.parametrize(
    ("hands", "moves", "other", "words"),
    [
        (
            "4C QS / KC 2H",
            "lead 4C, beat 4C:KC",
            "beat 4C:2H",
            "beats just as many, and still has ♥2 to trump a later lead with",
        ),
        (
            "4C QS / 9C AC 2H",
            "lead 4C, beat 4C:9C",
            "beat 4C:AC",
            "parts with the weaker ♣9, and keeps ♣A to beat a later lead with",
        ),
        (
            "4C QS / 9C 2H",
            "lead 4C, beat 4C:9C",
            "take",
            "wins the lead, while taking ♣4 loses the turn",
        ),
        (
            "4C QS / AH 2S",
            "lead 4C, take",
            "beat 4C:AH",
            "saves ♥A for the ending, when a trump can win the lead that decides",
        ),
        (
            "4C KD 2H / QS 2S",
            "lead 4C",
            "lead KD",
            "parts with the weaker ♣4, and keeps ♦K to beat a later lead with",
        ),
    ],
)
def test_the_likeliest_cause_is_told(hands, moves, other, words):
    *before, move = moves.split(", ")
    view = movers_view(position(hands, *before, stock=STOCK))
    assert reason(view, parse_move(move), parse_move(other)).words() == words


def test_a_longer_lead_is_not_said_to_avoid_a_card_that_is_in_it():
    view = movers_view(position("6C 7C QS / 8C 2D"))
    assert reason(view, parse_move("lead 6C 7C"), parse_move("lead 6C")).words() == (
        "makes the defender take, while a lead of ♣6 falls to their ♣8"
    )


def test_a_reason_is_worded_when_it_is_shown():
    view = movers_view(position("4C QS / KC 2H", "lead 4C", stock=STOCK))
    why = reason(view, parse_move("beat 4C:KC"), parse_move("beat 4C:2H"))
    assert "still has 2 of hearts to trump" in why.words(card_words)
    with speaking("fi"):
        assert why.words() == "yhtä moni kaatuu, ja ♥2 säästyy"


def test_holding_maija_is_taught_when_she_was_led_and_not_at_every_turn():
    view = movers_view(position("4C 4D QS / 5S", stock=STOCK))
    moves = map(parse_move, ["lead 4C", "lead 4D", "lead QS"])
    club, diamond, maija = map(Candidate, moves, [0.6, 0.6, 0.4], [0.6, 0.6, 0.4])
    assert Reason.of(view, club, [maija]).words().startswith("holds Maija for the ending")
    assert Reason.of(view, club, [diamond, maija]).words() == "just as good: lead ♦4"


def test_the_coach_does_not_take_back_its_advice_where_collecting_would_pay():
    view = movers_view(position("4C QS / 9C 2D", "lead 4C", stock=STOCK))
    beat, take = parse_move("beat 4C:9C"), parse_move("take")
    why = Reason.of(view, Candidate(beat, 0.5, 0.5), [Candidate(take, 0.6, 0.6, off_style=True)])
    assert why.sentence() == "This is the ordinary move, though a collector would take all."
