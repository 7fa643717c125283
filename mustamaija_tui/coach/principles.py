"""The principles of good play, which put into words why one move is better than another.

A principle is a function that compares two moves, `pair.this` and `pair.that`. It returns a claim,
such as "keeps ♥2", or an empty string if it has none. Every claim goes through `Comparison.claim`,
which lets it pass only if it is true of `this` and false of `that`.
"""

from collections.abc import Callable

from mustamaija_tui.coach.counting import (
    LATE,
    Effect,
    beaters_of,
    beats_most_of_its_suit,
    known_hand,
    only_trumps_beat,
    risk_of,
    rivals,
    trump_cost_of,
)
from mustamaija_tui.coach.wording import some_cards
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, beats, without
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer
from mustamaija_tui.text.language import _, ngettext

HIGH_RANK = 10
KING = 13
LONG_SUIT = 4
# One lead is safer than another when it is beaten by a smaller share of the defender's possible
# hands. These say by how much smaller.
SAFER = 0.08
MUCH_SAFER = 0.2
LEAST_TAKEN_IN_TEN = 3  # A lead that is taken less often is not made for its safety.
LIKELY_TAKEN = 0.3  # A lead with less risk than this is expected to be taken.
LIKELY_BEATEN = 0.8  # A lead with at least this risk is expected to be beaten.
MORE_TRUMPS_IN_TEN = 2  # A lead draws out trumps if it needs one in so many more deals of ten.


class Comparison:
    """Two moves from the same position, side by side."""

    def __init__(self, view: View, this: Effect, that: Effect, name: Namer) -> None:
        self.view = view
        self.this = this  # The move that is argued for.
        self.that = that  # The other move.
        self._name = name
        self.kept = without(this.hand, that.hand)  # In the hand after this move only.
        self.shed = without(that.hand, this.hand)  # In the hand after the other move only.
        # Whether both moves are leads, and the trump is known so that their risk can be estimated.
        self.both_lead = bool(view.trump and this.played and that.played and not view.table)

    def claim(self, words: str, holds: Callable[[Effect], bool]) -> str:
        """The `words`, if they hold for `this` move and not for `that`. Otherwise it is empty."""
        return words if holds(self.this) and not holds(self.that) else ""

    def claim_in_hand(self, words: str, cards: Cards) -> str:
        """The claim that a move leaves all the `cards` in the hand. They fill in `words`."""
        filled = words.format(cards=self.named(cards))
        return self.claim(filled, lambda move: set(cards) <= set(move.hand))

    def named(self, cards: Cards) -> str:
        return some_cards(cards, self._name)

    def trumps(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card.suit == self.view.trump)

    def strength(self, card: Card) -> tuple[bool, int]:
        """How good a card is for beating: whether it is a trump, and its rank. Maija is useless."""
        rank = 0 if card == MAIJA else card.rank
        return card.suit == self.view.trump, rank

    def longer_suit(self) -> Cards:
        """The cards of the longest suit that is longer after `this` move than after `that` move.

        A suit is skipped if the rules do not allow leading so many cards at once.
        """
        longest: Cards = ()
        for suit in sorted({card.suit for card in self.kept}):
            cards = tuple(card for card in self.this.hand if card.suit == suit)
            length_otherwise = sum(card.suit == suit for card in self.that.hand)
            fits = len(cards) <= self.view.largest_lead
            if fits and len(cards) > max(len(longest), length_otherwise):
                longest = cards
        return longest

    def is_safer(self, by: float) -> bool:
        """Whether the risk of being beaten is at least `by` lower for `this` lead than `that`."""
        if not self.both_lead:
            return False
        return risk_of(self.view, self.that.played) - risk_of(self.view, self.this.played) >= by

    @property
    def both_likely_beaten(self) -> bool:
        """Whether both moves are leads that the defender can probably beat."""
        if not self.both_lead:
            return False
        leads = (self.this.played, self.that.played)
        return all(risk_of(self.view, lead) >= LIKELY_BEATEN for lead in leads)


def first_principle(pair: Comparison) -> tuple[str, str]:
    """The theme and words of the first principle that holds. The words are empty if none does."""
    principles = _WHEN_LATE if pair.view.left_to_draw <= LATE else _WHEN_EARLY
    for principle in principles:
        words = principle(pair)
        if words:
            return _THEME_OF[principle], words
    return "other", ""


def _keeps_the_defender_in(pair: Comparison) -> str:
    """Applies when `that` lead could let the defender go out, and `this` lead cannot."""

    def keeps_in(lead: Effect) -> bool:
        defenders_cards = pair.view.hand_sizes[rivals(pair.view)[0]]
        return len(lead.played) != defenders_cards or risk_of(pair.view, lead.played) == 0

    # While a card is left to draw, a defender who beats everything stays in anyway.
    if not pair.both_lead or pair.view.left_to_draw > pair.that.draws:
        return ""
    return pair.claim(_("gives the defender no chance to go out"), keeps_in)


def _avoids_known_cards(pair: Comparison) -> str:
    """Applies when the defender is known to hold cards that beat `that` lead."""
    if not pair.is_safer(MUCH_SAFER):
        return ""
    known = known_hand(pair.view, rivals(pair.view)[0])
    beaters = beaters_of(pair.view, pair.that.played, known)
    words = _(
        "holds up against the defender's known cards, while {cards} would beat {led}",
        cards=pair.named(beaters),
        led=pair.named(pair.that.played),
    )
    return pair.claim(words, lambda lead: not beaters_of(pair.view, lead.played, known))


def _is_hard_to_beat(pair: Comparison) -> str:
    """Applies when `this` lead is much safer than `that` lead.

    It has the same words as `_is_harder_to_beat`, but comes earlier in the order of principles.
    """
    return _is_harder_to_beat(pair) if pair.is_safer(MUCH_SAFER) else ""


def _is_harder_to_beat(pair: Comparison) -> str:
    """Applies when `this` lead is less likely to be beaten than `that` lead."""

    def is_sure(lead: Effect) -> bool:
        return risk_of(pair.view, lead.played) == 0

    def taken_in_ten(lead: Effect) -> int:
        """In how many deals of ten the defender has to take. Ten is kept for a sure lead."""
        return min(round(10 * (1 - risk_of(pair.view, lead.played))), 9)

    if not pair.is_safer(SAFER):
        return ""
    if is_sure(pair.this):
        return pair.claim(_("makes the defender take, whatever they hold"), is_sure)
    times = taken_in_ten(pair.this)
    if times < LEAST_TAKEN_IN_TEN:
        return ""
    words = _(
        "makes the defender take about {n} times in 10, not {other}",
        n=times,
        other=taken_in_ten(pair.that),
    )
    return pair.claim(words, lambda lead: taken_in_ten(lead) >= times)


def _hands_maija_on(pair: Comparison) -> str:
    """Applies when `this` move gets rid of Maija, and `that` move keeps her."""
    words = _("hands Maija on while there is a turn to do it")
    other_may_lose_lead = not pair.that.played or pair.is_safer(SAFER)
    if len(rivals(pair.view)) == 1 and other_may_lose_lead:
        words = _("is sure to keep the lead, since Maija has to be taken")
    return pair.claim(words, lambda move: MAIJA in move.played)


def _holds_maija(pair: Comparison) -> str:
    """Applies when `this` move keeps Maija, and `that` move gets rid of her."""
    words = _("saves Maija, a lead that nothing beats, for a later turn")
    if pair.view.left_to_draw:
        words = _("saves Maija for the ending, when a sure lead is worth most")
    return pair.claim_in_hand(words, (MAIJA,))


def _saves_trumps(pair: Comparison) -> str:
    """Applies when `this` move keeps trumps that `that` move spends."""
    # Trumps that are picked up from the table do not count as saved.
    saved = pair.trumps(without(pair.kept, pair.this.taken))
    leaves_more_trumps = len(pair.trumps(pair.kept)) > len(pair.trumps(pair.shed))
    if not leaves_more_trumps:
        return ""
    if pair.view.table and len(pair.this.taken) == len(pair.that.taken):
        words = _("saves {cards} to trump with, and still beats as many")
    elif pair.that.taken and pair.trumps(pair.this.played):
        words = _("saves {cards}: spending more trumps would still not win the lead")
    elif pair.that.taken:
        words = _("saves {cards}: trumping here would not even win the lead")
    elif pair.both_lead and risk_of(pair.view, pair.that.played) < LIKELY_TAKEN:
        words = _("saves {cards}: trumps that are led here would probably go to the defender")
    elif pair.view.left_to_draw:
        words = _("saves {cards} for the ending, when a trump can win the lead")
    else:
        words = _("saves {cards} to trump with, and so to win the lead back")
    return pair.claim_in_hand(words, saved)


def _takes_good_cards(pair: Comparison) -> str:
    """Applies when `this` move picks up more cards, with trumps or high cards among them."""
    if len(pair.this.taken) <= len(pair.that.taken):
        return ""
    gained = without(pair.this.taken, pair.that.taken)
    good = pair.trumps(gained) or tuple(card for card in gained if card.rank >= HIGH_RANK)
    return pair.claim_in_hand(_("picks up {cards} to beat later leads with"), good)


def _keeps_high_cards(pair: Comparison) -> str:
    """Applies when `this` move keeps a strong card that `that` move spends."""
    # Cards from the table are neither kept nor spent.
    kept = without(pair.kept, pair.this.taken)
    spent = without(pair.shed, pair.that.taken)
    if not kept or MAIJA in spent:
        return ""
    best = max(kept, key=pair.strength)
    is_trump, rank = pair.strength(best)
    # A defender who beats with a weaker card gains by it, even if the kept card is not high.
    beats_with_another = bool(pair.view.table and spent)
    if not (is_trump or rank >= HIGH_RANK or beats_with_another):
        return ""
    if not spent:
        return pair.claim_in_hand(_("keeps {cards} to beat a later lead with"), (best,))
    # A difference of one rank is too small to be the reason.
    if (is_trump, rank - 1) <= max(map(pair.strength, spent)):
        return ""
    words = _("gives up less, and keeps {cards} to beat with")
    return pair.claim_in_hand(words, (best,))


def _wins_the_lead(pair: Comparison) -> str:
    """Applies when `this` move beats everything, and `that` move takes cards."""
    words = _("beats everything, and so wins the lead")
    if MAIJA in pair.this.hand and len(rivals(pair.view)) > 1:
        words = _("wins the lead, and with it a chance to hand Maija on")
    return pair.claim(words, lambda move: not move.taken)


def _beats_more(pair: Comparison) -> str:
    """Applies when `this` move takes fewer cards than `that` move."""
    if len(pair.this.taken) >= len(pair.that.taken):
        return ""
    beaten = without(pair.that.taken, pair.this.taken)
    words = _("beats {cards}, which leaves fewer cards to get rid of", cards=pair.named(beaten))
    return pair.claim(words, lambda move: set(beaten).isdisjoint(move.taken))


def _draws_more(pair: Comparison) -> str:
    """Applies when `this` lead swaps more poor cards for new ones from the pile."""
    # Drawing is a gain only if the cards given up are poor: no trumps, kings or aces.
    plain_king = (False, KING)  # The `strength` of a king that is not a trump.
    sheds_poor_cards = all(pair.strength(card) < plain_king for card in pair.shed)
    if not (pair.both_lead and sheds_poor_cards) or MAIJA in pair.that.played:
        return ""
    words = ngettext(
        "gets rid of more cards at once, and draws {n} new one",
        "gets rid of more cards at once, and draws {n} new ones",
        pair.this.draws,
    )
    return pair.claim(words, lambda lead: lead.draws >= pair.this.draws)


def _leads_more(pair: Comparison) -> str:
    """Applies when `this` lead has more cards than `that` lead, which may be a pass."""
    if pair.view.table:
        return ""
    led = len(pair.this.played)
    words = ngettext(
        "uses the turn to get rid of {n} card", "gets rid of {n} cards in one turn", led
    )
    return pair.claim(words, lambda lead: len(lead.played) >= led)


def _leaves_fewer_suits(pair: Comparison) -> str:
    """Applies when `this` move leaves fewer suits in the hand, and draws no new cards."""
    if pair.this.draws:
        return ""
    words = ngettext(
        "leaves only {n} suit, and each suit needs a lead of its own",
        "leaves only {n} suits, and each suit needs a lead of its own",
        pair.this.suits,
    )
    return pair.claim(words, lambda move: move.suits <= pair.this.suits)


def _takes_a_long_suit(pair: Comparison) -> str:
    """Applies when the cards that `this` move picks up complete a long suit."""
    suit = pair.longer_suit()
    if len(suit) < LONG_SUIT or set(suit).isdisjoint(pair.this.taken):
        return ""
    if pair.that.taken and _saves_trumps(pair):  # Then the trumps are the better reason.
        return ""

    def leaves_it_long(move: Effect) -> bool:
        return sum(card.suit == suit[0].suit for card in move.hand) >= LONG_SUIT

    words = _("makes a long suit of {cards}, which is hard to beat", cards=pair.named(suit))
    return pair.claim(words, leaves_it_long)


def _holds_a_suit(pair: Comparison) -> str:
    """Applies when `this` move keeps a suit whole, and `that` move splits it."""
    suit = pair.longer_suit()
    is_whole = len(suit) > 1 and all(card.suit != suit[0].suit for card in pair.this.played)
    if not is_whole or set(suit).isdisjoint(pair.that.hand):
        return ""
    return pair.claim_in_hand(_("leaves {cards} together, to go in one lead"), suit)


def _gives_the_defender_less(pair: Comparison) -> str:
    """Applies when either lead will probably be beaten, and `this` lead has fewer cards.

    The defender gets rid of a card for each card beaten, which matters once the pile runs low.
    """
    if not pair.both_likely_beaten:
        return ""
    led = len(pair.this.played)
    words = ngettext(
        "lets the defender shed only {n} card, and either lead is likely to be beaten",
        "lets the defender shed only {n} cards, and either lead is likely to be beaten",
        led,
    )
    return pair.claim(words, lambda lead: len(lead.played) <= led)


def _draws_out_a_trump(pair: Comparison) -> str:
    """Applies when either lead will probably be beaten, but `this` one more often needs a trump."""

    def needs_trump_in_ten(lead: Effect) -> int:
        """In how many deals of ten plain cards cannot beat it. An estimate is never told as ten."""
        return min(round(10 * trump_cost_of(pair.view, lead.played)), 9)

    # A trump always takes a trump to beat it, but then the leader has lost one too.
    if not pair.both_likely_beaten or pair.trumps(pair.this.played):
        return ""
    times = needs_trump_in_ten(pair.this)
    other_times = needs_trump_in_ten(pair.that)
    if times - other_times < MORE_TRUMPS_IN_TEN:
        return ""
    if only_trumps_beat(pair.view, pair.this.played):
        words = _("costs the defender a trump to beat, whatever they hold")
        return pair.claim(words, lambda lead: only_trumps_beat(pair.view, lead.played))
    words = _(
        "makes the defender spend a trump or take, about {n} times in 10, not {other}",
        n=times,
        other=other_times,
    )
    return pair.claim(words, lambda lead: needs_trump_in_ten(lead) >= times)


def _covers_a_suit(pair: Comparison) -> str:
    """Applies when `this` move keeps a useful card of a suit that `that` move uses up."""
    # If `this` move uses up some other suit, the same could be said for either move.
    if pair.this.suits <= pair.that.suits:
        return ""
    covered_anyway = {card.suit for card in pair.that.hand}
    useful = [card for card in pair.kept if beats_most_of_its_suit(pair.view, card)]
    covers = tuple(card for card in useful if card.suit not in covered_anyway)
    return pair.claim_in_hand(_("leaves {cards} to answer a lead of that suit"), covers[-1:])


def _empties_the_pile(pair: Comparison) -> str:
    """Applies when `this` move draws the last cards of the pile, and `that` move does not."""
    words = _("empties the pile, so that the others get no more cards")
    if pair.view.turned and pair.view.rules.draw_turned:
        words = _("draws the last card, the trump {cards}", cards=pair.named((pair.view.turned,)))
    return pair.claim(words, lambda move: move.draws == pair.view.left_to_draw)


def _keeps_an_answer(pair: Comparison) -> str:
    """Applies when only `this` move keeps a card that beats a known card of the next attacker."""
    previous_player = rivals(pair.view)[-1]
    threats = sorted(known_hand(pair.view, previous_player), key=pair.strength, reverse=True)
    claims = (_answers_threat(pair, led) for led in threats)
    return next((claim for claim in claims if claim), "")


def _answers_threat(pair: Comparison, led: Card) -> str:
    """The claim that a move leaves a card that beats `led`."""

    def answers(move: Effect) -> list[Card]:
        return [card for card in move.hand if beats(card, led, pair.view.trump)]

    cheapest = sorted(answers(pair.this), key=pair.strength)[:1]
    words = _(
        "leaves {cards} to beat {led}, which the previous player holds",
        cards=pair.named(tuple(cheapest)),
        led=pair.named((led,)),
    )
    return pair.claim(words, lambda move: bool(answers(move)))


# Every principle with its theme, in the order in which they are tried when the pile runs low.
# The lead matters most then.
_THEME_OF = {
    _keeps_the_defender_in: "ending",
    _hands_maija_on: "maija_kept",
    _avoids_known_cards: "memory",
    _is_hard_to_beat: "lead",
    _wins_the_lead: "beating",
    _takes_a_long_suit: "suits",
    _saves_trumps: "trumps",
    _holds_maija: "maija",
    _leaves_fewer_suits: "ending",
    _empties_the_pile: "ending",
    _keeps_an_answer: "memory",
    _takes_good_cards: "taking",
    _keeps_high_cards: "high_cards",
    _is_harder_to_beat: "lead",
    _draws_more: "shedding",
    _leads_more: "shedding",
    _beats_more: "beating",
    _holds_a_suit: "suits",
    _gives_the_defender_less: "ending",
    _draws_out_a_trump: "trumps",
    _covers_a_suit: "other",
}
_WHEN_LATE = tuple(_THEME_OF)
# While the pile is long, good cards matter most.
_WHEN_EARLY = (
    _saves_trumps,
    _takes_good_cards,
    _wins_the_lead,
    _keeps_high_cards,
    _avoids_known_cards,
    _draws_more,
    _is_hard_to_beat,
    _holds_maija,
    _hands_maija_on,
    _is_harder_to_beat,
    _leads_more,
    _beats_more,
    _keeps_an_answer,
    _holds_a_suit,
    _draws_out_a_trump,
    _covers_a_suit,
)
