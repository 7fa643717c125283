"""Every claim that a reason can make, read back from its words and checked against the engine.

Each check is about one move. It must pass for the advised move and fail for the other.
"""

import re
from functools import cached_property
from itertools import count, product
from random import Random
from statistics import fmean

from mustamaija_tui.coach.chances import Candidate, obvious_move, same_move
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.engine.cards import DECK, MAIJA, beats
from mustamaija_tui.engine.defence import cheapest_defence
from mustamaija_tui.engine.notation import parse_cards
from mustamaija_tui.engine.rules import OPTIONS, Rules
from mustamaija_tui.engine.view import next_seat
from tests.bots.games import movers_view
from tests.positions import random_game, random_move

EVERY_RULE_SET = [
    Rules(**dict(zip(OPTIONS, values, strict=True))) for values in product(*OPTIONS.values())
]
HANDS_TRIED = 500


class After:
    """What really happens when the move is made, with every hand open."""

    def __init__(self, game, move):
        before = game.state
        after = game.play(move).state
        seat = before.to_move
        self.game = game
        self.view = before.view(seat)
        self.trump = before.trump
        self.played = set(move.cards)
        self.taken = set(before.table) & set(after.hands[seat])
        self.beaten = set(before.table) - self.taken
        self.hand = set(before.hands[seat]) - self.played | self.taken
        self.saved = self.hand - self.taken
        self.drawn = set(after.hands[seat]) - self.hand
        self.out = seat in after.out
        self.left = after.view(seat).left_to_draw
        self.suits = len({card.suit for card in after.hands[seat]})
        self.leads_next = after.to_move == seat
        seats = len(before.hands)
        self.defender = next_seat(seat, seats, before.out)
        earlier = (other % seats for other in range(seat - 1, -seats, -1))
        self.previous = set(before.hands[next(n for n in earlier if n not in before.out)])

    @cached_property
    def defences(self):
        """The defender's true hand, and others that the mover could not tell from it."""
        view = self.view
        seen = {*view.hand, *view.discarded, *sum(view.known, ()), view.turned}
        unseen = [card for card in DECK if card not in seen]
        known = view.known[self.defender]
        hidden = view.hand_sizes[self.defender] - len(known)
        rng = Random(1)
        imagined = [{*known, *rng.sample(unseen, hidden)} for _ in range(HANDS_TRIED)]
        return [set(self.game.state.hands[self.defender]), *imagined]

    def falls_to(self, hand):
        return len(cheapest_defence(self.played, hand, self.trump).pairs) == len(self.played)

    @cached_property
    def taken_in_ten(self):
        return 10 * fmean(not self.falls_to(hand) for hand in self.defences)

    @cached_property
    def needs_trump_in_ten(self):
        plain = ({card for card in hand if card.suit != self.trump} for hand in self.defences)
        return 10 * fmean(not self.falls_to(hand) for hand in plain)

    def lets_defender_out(self):
        empties_their_hand = len(self.played) == len(self.defences[0]) and not self.left
        return empties_their_hand and self.taken_in_ten < 10

    def saves_trumps(self, cards):
        return cards <= self.saved and all(card.suit == self.view.trump for card in cards)

    def holds_suit(self, cards):
        """Whether the cards stay in the hand and may be led together."""
        return cards <= self.hand and len(cards) <= self.view.largest_lead

    def length_of(self, suit):
        return sum(card.suit == suit for card in self.hand)

    def can_beat(self, led):
        return any(beats(card, min(led), self.trump) for card in self.hand)

    def surely_held(self, cards):
        return all(cards <= hand for hand in self.defences)


# In a pattern, C is some cards and N a number.
CLAIMS = {
    "goes out at once": lambda move: move.out,
    "gives the defender no chance to go out": lambda move: not move.lets_defender_out(),
    "holds up against the defender's known cards, while C would beat C": (
        lambda move, cards, _other_lead: move.surely_held(cards) and not move.falls_to(cards)
    ),
    "makes the defender take, whatever they hold": lambda move: move.taken_in_ten == 10,
    "makes the defender take about N times in 10, not N": lambda move, times, _other: (
        abs(move.taken_in_ten - times) < 1.5
    ),
    "is sure to keep the lead, since Maija has to be taken": lambda move: (
        move.taken_in_ten == 10 and sum(map(bool, move.view.hand_sizes)) == 2
    ),
    "hands Maija on while there is a turn to do it": lambda move: MAIJA in move.played,
    "saves Maija for the ending, when a sure lead is worth most": lambda move: MAIJA in move.saved,
    "saves Maija, a lead that nothing beats, for a later turn": lambda move: MAIJA in move.saved,
    "saves C to trump with, and still beats as many": After.saves_trumps,
    "saves C: trumping here would not even win the lead": After.saves_trumps,
    "saves C: spending more trumps would still not win the lead": After.saves_trumps,
    "saves C: trumps that are led here would probably go to the defender": After.saves_trumps,
    "saves C for the ending, when a trump can win the lead": After.saves_trumps,
    "saves C to trump with, and so to win the lead back": After.saves_trumps,
    "picks up C to beat later leads with": lambda move, cards: cards <= move.taken - {MAIJA},
    "keeps C to beat a later lead with": lambda move, cards: cards <= move.saved - {MAIJA},
    "gives up less, and keeps C to beat with": lambda move, cards: (
        cards <= move.saved - {MAIJA} and move.played
    ),
    "wins the lead, and with it a chance to hand Maija on": lambda move: (
        move.leads_next and MAIJA in move.hand
    ),
    "beats everything, and so wins the lead": lambda move: move.leads_next,
    "beats C, which leaves fewer cards to get rid of": lambda move, cards: cards <= move.beaten,
    "gets rid of more cards at once, and draws N new ones?": lambda move, n: len(move.drawn) == n,
    "uses the turn to get rid of N card": lambda move, n: len(move.played) == n,
    "gets rid of N cards in one turn": lambda move, n: len(move.played) == n,
    "leaves only N suits?, and each suit needs a lead of its own": lambda move, n: move.suits == n,
    "makes a long suit of C, which is hard to beat": After.holds_suit,
    "leaves C together, to go in one lead": After.holds_suit,
    "lets the defender shed only N cards?, and either lead is likely to be beaten": (
        lambda move, n: len(move.played) == n
    ),
    "makes the defender spend a trump or take, about N times in 10, not N": lambda move, times, _: (
        abs(move.needs_trump_in_ten - times) < 1.5
    ),
    "costs the defender a trump to beat, whatever they hold": lambda move: (
        move.needs_trump_in_ten == 10
    ),
    "leaves C to answer a lead of that suit": lambda move, cards: any(
        card.suit == min(cards).suit for card in move.hand
    ),
    "draws the last card, the trump C": lambda move, cards: (
        cards == {move.game.start.turned} & move.drawn
    ),
    "empties the pile, so that the others get no more cards": lambda move: move.left == 0,
    "leaves C to beat C, which the previous player holds": lambda move, _cards, led: (
        led <= move.previous and move.can_beat(led)
    ),
}
# What some claims say besides, about how the two moves compare.
COMPARISONS = {
    "still beats as many": lambda this, that: len(this.beaten) == len(that.beaten),
    "would not even win the lead": lambda this, that: not that.leads_next,
    "would still not win the lead": lambda this, that: not that.leads_next,
    "go to the defender": lambda this, that: that.taken_in_ten > 6,
    "a long suit": lambda this, that: any(
        this.length_of(card.suit) >= 4 > that.length_of(card.suit) for card in this.taken
    ),
    "leaves fewer cards": lambda this, that: len(this.hand) < len(that.hand),
    "more cards at once": lambda this, that: len(this.played) > len(that.played),
    "take about": lambda this, that: this.taken_in_ten > that.taken_in_ten,
    "spend a trump or": lambda this, that: this.needs_trump_in_ten > that.needs_trump_in_ten,
    "shed only": lambda this, that: len(this.played) < len(that.played),
    "either lead is likely": lambda this, that: max(this.taken_in_ten, that.taken_in_ten) < 3,
    "lead of that suit": lambda this, that: (
        len({card.suit for card in this.hand}) > len({card.suit for card in that.hand})
    ),
}
_CARDS = r"((?:[♣♦♥♠]\w+ ?)+?)"
_PATTERNS = {re.compile(p.replace("C", _CARDS).replace("N", r"(\d+)")): p for p in CLAIMS}


def reason(view, this, that):
    """The reason that the coach gives if the search prefers `this` move to `that`."""
    return Reason.of(view, Candidate(this, 0.6, 0.6), [Candidate(that, 0.4, 0.4)])


def checked_pattern(game, this, that):
    """Check the claim for one move over another, and return its pattern. None if there is none."""
    advised = After(game, this)
    other = After(game, that)
    claim = reason(movers_view(game), this, that).claim()
    if other.out or not claim:  # Nothing is ever advised over going out.
        return None
    whole = claim.replace("…", "")
    [(found, pattern)] = [(m, p) for r, p in _PATTERNS.items() if (m := r.fullmatch(whole))]
    values = [int(text) if text.isdigit() else set(parse_cards(text)) for text in found.groups()]
    case = f"{claim}: {this} / {that} / {advised.view}"
    assert CLAIMS[pattern](advised, *values), case
    if "in 10" in claim:  # An estimate is checked with a margin, so the other has its own figure.
        assert values[0] > values[1] and CLAIMS[pattern](other, *reversed(values)), case
    elif "…" in claim:  # The cards that tell the moves apart may be among those not named.
        assert advised.hand - other.hand or advised.beaten - other.beaten, case
    else:
        assert not CLAIMS[pattern](other, *values), case
    for words, holds in COMPARISONS.items():
        assert words not in claim or holds(advised, other), case
    return pattern


def pairs_of_moves(seed):
    """Positions with two different moves, without end. The games go through every set of rules."""
    for number in count():
        rules = EVERY_RULE_SET[number % len(EVERY_RULE_SET)]
        game = random_game(seed + number, rules=rules)
        rng = Random(seed + number)
        moves = range(len(game.steps))
        for index in (0, *rng.sample(moves, 3), *rng.sample(moves[-10:], 3)):
            before = game.after(index)
            view = movers_view(before)
            one = rng.choice([obvious_move(view), game.moves[index]])
            other = random_move(view, rng)
            if not same_move(one, other):
                yield before, one, other
                yield before, other, one


def check_imagined_deal(analysis, index):
    """Check that the player could not tell the deal from the real one, and that its lines hold."""
    deal = analysis.imagined[index]
    judged = analysis[index]
    real = analysis.game.after(index)
    imagined = deal.replay(real)
    assert imagined.events(judged.seat) == real.events(judged.seat)
    assert sorted(imagined.start.cards) == sorted(real.start.cards)
    for steps, first in ((deal.lines.played, judged.played), (deal.lines.better, judged.best)):
        assert steps[0].turn.move == first.move
        assert imagined.play_all(step.turn.move for step in steps).steps[index:] == steps
    assert deal.lines.gain
    supposed = re.search(r"that (\d) holds ([^.…]+)", deal.supposition("012345"))
    if supposed:
        assert set(parse_cards(supposed[2])) <= set(imagined.state.hands[int(supposed[1])])
        bouts = [answer.event for answer in deal.lines.answers]
        told = {card for bout in bouts for card in (*bout.discarded, *bout.taken)}
        assert set(parse_cards(supposed[2])) <= told
    whole_hand = re.search(r"in (\d)'s hand (?:is|are) ([^.…]+)", deal.supposition("012345"))
    if whole_hand:
        seat = int(whole_hand[1])
        hidden = set(imagined.state.hands[seat]) - set(imagined.state.known[seat])
        assert set(parse_cards(whole_hand[2])) == hidden
