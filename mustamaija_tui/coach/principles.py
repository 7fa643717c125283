"""The principles of good play, which put into words why one move is better than another.

A principle is a function that compares two moves, `pair.this` and `pair.that`. If the principle
explains why `this` is better than `that`, it returns the explanation as a phrase. Otherwise it
returns an empty string.
"""

from mustamaija_tui.coach.counting import LATE, Effect, beaters_of, known_hand, risk_of, rivals
from mustamaija_tui.coach.wording import some_cards
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, beats, without
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer
from mustamaija_tui.text.language import N_, _, ngettext

LOWEST_RANK = 2
HIGH_RANK = 10
KING = 13
LONG_SUIT = 4
# One lead is safer than another when it is beaten by a smaller share of the defender's possible
# hands. These say by how much smaller.
SAFER = 0.04
MUCH_SAFER = 0.2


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

    def say(self, words: str, **groups: Cards) -> str:
        """Translate `words`, and fill each placeholder with the names of the cards given for it."""
        return _(words, **{key: some_cards(cards, self._name) for key, cards in groups.items()})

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
        most_led = self.view.rules.most_led
        longest: Cards = ()
        for suit in sorted({card.suit for card in self.kept}):
            cards = tuple(card for card in self.this.hand if card.suit == suit)
            length_otherwise = sum(card.suit == suit for card in self.that.hand)
            fits = most_led is None or len(cards) <= most_led
            if fits and len(cards) > max(len(longest), length_otherwise):
                longest = cards
        return longest

    def is_safer(self, by: float) -> bool:
        """Whether the risk of being beaten is at least `by` lower for `this` lead than `that`."""
        if not self.both_lead:
            return False
        return risk_of(self.view, self.that.played) - risk_of(self.view, self.this.played) >= by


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

    def lets_out(lead: Cards) -> bool:
        defender = rivals(pair.view)[0]
        return len(lead) == pair.view.hand_sizes[defender] and risk_of(pair.view, lead) > 0

    if not pair.both_lead or pair.view.left_to_draw:
        return ""
    if not lets_out(pair.that.played) or lets_out(pair.this.played):
        return ""
    words = N_("gives the defender no chance to go out by beating {cards}")
    return pair.say(words, cards=pair.that.played)


def _avoids_known_cards(pair: Comparison) -> str:
    """Applies when the defender is known to hold cards that beat `that` lead."""
    defender = rivals(pair.view)[0]
    beaters = beaters_of(pair.view, pair.that.played, known_hand(pair.view, defender))
    if not (beaters and pair.is_safer(MUCH_SAFER)):
        return ""
    words = N_("makes the defender take, while a lead of {cards} falls to their {beaters}")
    if risk_of(pair.view, pair.this.played):
        words = N_("may make the defender take, while a lead of {cards} falls to their {beaters}")
    return pair.say(words, cards=pair.that.played, beaters=beaters)


def _is_hard_to_beat(pair: Comparison) -> str:
    """Applies when `this` lead is much safer than `that` lead.

    It has the same words as `_is_harder_to_beat`, but comes earlier in the order of principles.
    """
    return _is_harder_to_beat(pair) if pair.is_safer(MUCH_SAFER) else ""


def _is_harder_to_beat(pair: Comparison) -> str:
    """Applies when `this` lead is less likely to be beaten than `that` lead."""
    if not pair.is_safer(SAFER):
        return ""
    words = N_("makes the defender take, while beating a lead of {cards} would win them the lead")
    if risk_of(pair.view, pair.this.played):
        words = N_("is harder to beat than a lead of {cards}, so the defender takes more often")
    return pair.say(words, cards=pair.that.played)


def _hands_maija_on(pair: Comparison) -> str:
    """Applies when `this` move gets rid of Maija, and `that` move keeps her."""
    if MAIJA not in pair.shed:
        return ""
    if len(rivals(pair.view)) == 1:
        return _("makes sure of the next lead too, since Maija has to be taken")
    return _("hands Maija on while there is a turn to do it, and the defender loses theirs")


def _holds_maija(pair: Comparison) -> str:
    """Applies when `this` move keeps Maija, and `that` move gets rid of her."""
    if MAIJA not in pair.kept:
        return ""
    if pair.view.left_to_draw:
        return _("holds Maija for the ending, when a lead that nothing beats is worth most")
    return _("holds Maija for a later turn, instead of giving the defender a sure lead")


def _saves_trumps(pair: Comparison) -> str:
    """Applies when `this` move keeps trumps that `that` move spends."""
    # Trumps that are picked up from the table do not count as saved.
    saved = pair.trumps(without(pair.kept, pair.this.taken))
    leaves_more_trumps = len(pair.trumps(pair.kept)) > len(pair.trumps(pair.shed))
    if not (saved and leaves_more_trumps):
        return ""
    if pair.view.table and len(pair.this.taken) == len(pair.that.taken):
        words = N_("beats just as many, and still has {cards} to trump a later lead with")
    elif pair.that.taken:
        words = N_("saves {cards} for later, since trumping here would not even win the lead")
    elif pair.view.left_to_draw and not pair.view.table:
        words = N_("does not lead {cards} away, since a trump can win a turn when it matters")
    elif pair.view.left_to_draw:
        words = N_("saves {cards} for the ending, when a trump can win the lead that decides")
    else:
        words = N_("keeps {cards} to trump with, and so to win the lead back")
    return pair.say(words, cards=saved)


def _takes_good_cards(pair: Comparison) -> str:
    """Applies when `this` move picks up more cards, with trumps or high cards among them."""
    gained = without(pair.this.taken, pair.that.taken)
    good = pair.trumps(gained) or tuple(card for card in gained if card.rank >= HIGH_RANK)
    if not good or len(pair.this.taken) <= len(pair.that.taken):
        return ""
    words = N_("picks up {cards} to beat later leads with, where beating throws good cards away")
    return pair.say(words, cards=good)


def _keeps_high_cards(pair: Comparison) -> str:
    """Applies when `this` move keeps a strong card that `that` move spends."""
    if not pair.kept or MAIJA in pair.shed:
        return ""
    best = max(pair.kept, key=pair.strength)
    is_trump, rank = pair.strength(best)
    # A defender who beats with a weaker card gains by it, even if the kept card is not high.
    beats_with_another = bool(pair.view.table and pair.shed)
    if not (is_trump or rank >= HIGH_RANK or beats_with_another):
        return ""
    if not pair.shed:
        words = N_("keeps {cards}, which is worth more for beating a later lead")
        return pair.say(words, cards=(best,))
    # A difference of one rank is too small to be the reason.
    if (is_trump, rank - 1) <= max(map(pair.strength, pair.shed)):
        return ""
    words = N_("parts with the weaker {low}, and keeps {cards} to beat a later lead with")
    return pair.say(words, cards=(best,), low=pair.shed)


def _wins_the_lead(pair: Comparison) -> str:
    """Applies when `this` move beats everything, and `that` move takes cards."""
    if pair.this.taken or not pair.that.taken:
        return ""
    if MAIJA in pair.this.hand and len(rivals(pair.view)) > 1:
        return _("beats everything and wins the lead, and with it a chance to hand Maija on")
    return pair.say(N_("wins the lead, while taking {cards} loses the turn"), cards=pair.that.taken)


def _beats_more(pair: Comparison) -> str:
    """Applies when `this` move takes fewer cards than `that` move."""
    if len(pair.this.taken) >= len(pair.that.taken):
        return ""
    words = N_("beats {cards} as well, which leaves fewer cards to get rid of")
    return pair.say(words, cards=without(pair.that.taken, pair.this.taken))


def _draws_more(pair: Comparison) -> str:
    """Applies when `this` lead swaps more poor cards for new ones from the pile."""
    # Drawing is a gain only if the cards given up are poor: no trumps, kings or aces.
    plain_king = (False, KING)  # The `strength` of a king that is not a trump.
    sheds_poor_cards = all(pair.strength(card) < plain_king for card in pair.shed)
    if pair.both_lead and sheds_poor_cards and pair.this.draws > pair.that.draws:
        return _("gets rid of more cards, and draws new ones in their place")
    return ""


def _leads_more(pair: Comparison) -> str:
    """Applies when `this` lead has more cards than `that` lead, which may be a pass."""
    if pair.view.table or len(pair.this.played) <= len(pair.that.played):
        return ""
    if not pair.that.played:
        return pair.say(
            N_("gets rid of {cards}, where a pass gives the lead away"), cards=pair.shed
        )
    return _("gets rid of more cards in one lead, and leads are scarce")


def _leaves_fewer_suits(pair: Comparison) -> str:
    """Applies when `this` move leaves fewer suits in the hand, and draws no new cards."""
    if pair.this.suits >= pair.that.suits or pair.this.draws:
        return ""
    return ngettext(
        "leaves {n} suit instead of {other}, and each suit needs a lead of its own",
        "leaves {n} suits instead of {other}, and each suit needs a lead of its own",
        pair.this.suits,
        other=pair.that.suits,
    )


def _takes_a_long_suit(pair: Comparison) -> str:
    """Applies when the cards that `this` move picks up complete a long suit."""
    suit = pair.longer_suit()
    if len(suit) < LONG_SUIT or set(suit).isdisjoint(pair.this.taken):
        return ""
    if pair.that.taken and _saves_trumps(pair):  # Then the trumps are the better reason.
        return ""
    words = N_("makes a long suit of {cards}, which goes in one lead and is hard to beat")
    return pair.say(words, cards=suit)


def _holds_a_suit(pair: Comparison) -> str:
    """Applies when `this` move keeps a suit whole, and `that` move leaves less of it."""
    suit = pair.longer_suit()
    is_whole = len(suit) > 1 and all(card.suit != suit[0].suit for card in pair.this.played)
    words = N_("holds {cards} together, so that one lead gets rid of them")
    return pair.say(words, cards=suit) if is_whole else ""


def _covers_a_suit(pair: Comparison) -> str:
    """Applies when `this` move keeps a useful card of a suit that `that` move uses up."""
    covered_anyway = {card.suit for card in pair.that.hand}
    can_beat = [card for card in pair.kept if card != MAIJA and card.rank > LOWEST_RANK]
    covers = [card for card in can_beat if card.suit not in covered_anyway]
    if not covers:
        return ""
    words = N_("keeps {cards}, so that a lead of that suit can still be beaten")
    return pair.say(words, cards=(covers[-1],))


def _empties_the_pile(pair: Comparison) -> str:
    """Applies when `this` move draws the last cards of the pile, and `that` move does not."""
    left = pair.view.left_to_draw
    if pair.this.draws < left or pair.that.draws == left:
        return ""
    if pair.view.turned and pair.view.rules.draw_turned:
        words = N_("draws the last card, the trump {cards}, before anyone else can")
        return pair.say(words, cards=(pair.view.turned,))
    return _("empties the pile, so that the others get no more cards from it")


def _keeps_an_answer(pair: Comparison) -> str:
    """Applies when only `this` move keeps a card that beats a known card of the next attacker."""

    def beaters(hand: Cards, led: Card) -> list[Card]:
        return [card for card in hand if beats(card, led, pair.view.trump)]

    previous_player = rivals(pair.view)[-1]
    threats = sorted(known_hand(pair.view, previous_player), key=pair.strength, reverse=True)
    for led in threats:
        answers = beaters(pair.this.hand, led)
        if answers and not beaters(pair.that.hand, led):
            cheapest = min(answers, key=pair.strength)
            words = N_("keeps {cards} to beat {led}, which the previous player is known to hold")
            return pair.say(words, cards=(cheapest,), led=(led,))
    return ""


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
    _covers_a_suit,
)
