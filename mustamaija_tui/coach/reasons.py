"""Why one move is better than another. The search says which is, and a principle says why.

Each principle gives its words only if they are true of the one move and not of the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mustamaija_tui.coach.chances import Choice, obvious_move, same_move
from mustamaija_tui.coach.counting import LATE, Effect, beaters_of, known_hand, risk_of, rivals
from mustamaija_tui.coach.lessons import THEMES, Theme
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, beats, without
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_list, card_sign, move_text
from mustamaija_tui.text.language import N_, _, ngettext

MOST_NAMED = 5
HIGH_RANK = 10
LONG_SUIT = 4
MUCH_SAFER, SAFER = 0.2, 0.04  # In the share of the defender's possible hands that beat a lead.


@dataclass(frozen=True, slots=True)
class Reason:
    """For playing `this` rather than `that`, which is None when there is no other move.

    It is put into words when it is shown, in the language of that moment.
    """

    view: View
    this: Choice
    that: Choice | None

    @staticmethod
    def of(view: View, this: Choice, others: Sequence[Choice]) -> "Reason":
        """Against the obvious move if that is clearly worse, or else the best of those that are."""
        ranked = sorted((it for it in others if it is not this), key=lambda it: -it.worth)
        worse = list(filter(this.outdoes, ranked))
        if view.left_to_draw > LATE and not view.table:
            # Saving Maija and the trumps is taught when one is led, and not at every turn.
            saved = {card for card in view.hand if card == MAIJA or card.suit == view.trump}
            worse = [other for other in worse if saved.isdisjoint(other.move.cards)]
        obvious = [other for other in worse if same_move(other.move, obvious_move(view))]
        # A history for every move of a long game would fill the memory.
        return Reason(replace(view, history=()), this, next(iter(obvious or worse or ranked), None))

    def words(self, name: Namer = card_sign) -> str:
        """With no full stop."""
        return self._told(name)[1]

    def sentence(self, name: Namer = card_sign) -> str:
        """To follow the name of the move."""
        is_gain, words = self.that and self.this.outdoes(self.that), self.words(name)
        return capitalised(_("It {reason}.", reason=words) if is_gain else f"{words}.")

    @property
    def theme(self) -> Theme:
        return THEMES[self._told(card_sign)[0]]

    @property
    def is_even(self) -> bool:
        """Whether the two moves are as good as each other."""
        this, that = self.this, self.that
        return bool(that and not (this.outdoes(that) or that.outdoes(this)))

    def _told(self, name: Namer) -> tuple[str, str]:
        view, this, that = self.view, self.this, self.that
        if that is None:
            return "other", _only_move(view)
        c = _Comparison(view, Effect.of(view, this.move), Effect.of(view, that.move), name)
        if c.this.goes_out:
            return "ending", _("goes out at once, and is safe")
        if not this.outdoes(that):
            told = _("just as good: {move}") if self.is_even else _("the coach would rather {move}")
            if that.off_style and not self.is_even:
                told = _("this is the ordinary move, though a collector would {move}")
            return "other", told.format(move=move_text(that.move, name))
        principles = _WHEN_LATE if view.left_to_draw <= LATE else _WHEN_EARLY
        gains = ((_THEME_OF[each], words) for each in principles if (words := each(c)))
        theme, words = next(gains, ("other", ""))
        if this.proved and that.proved:
            theme = "lead" if theme == "memory" else theme  # Here every card is known.
            won = _("wins by force, because it {reason}", reason=words)
            return (theme, won) if words else ("ending", _("wins by force"))
        return theme, words or _("does better when played out, though no simple rule says why")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def some_cards(cards: Cards, name: Namer) -> str:
    return card_list(cards[:MOST_NAMED], name) + "…" * (len(cards) > MOST_NAMED)


def _only_move(view: View) -> str:
    if view.phase == "lead":
        return _("it is the only card left")
    if view.table == (MAIJA,):
        return _("nothing beats Maija")
    return _("no card in the hand beats anything")


class _Comparison:
    """`this` is the move being argued for, and `that` the other."""

    def __init__(self, view: View, this: Effect, that: Effect, name: Namer) -> None:
        self.view, self.this, self.that, self._name = view, this, that, name
        self.kept = without(this.hand, that.hand)  # In the hand after this move only.
        self.shed = without(that.hand, this.hand)  # In the hand after the other move only.
        self.both_lead = bool(view.trump and this.played and that.played and not view.table)

    def say(self, words: str, **groups: Cards) -> str:
        return _(words, **{key: some_cards(cards, self._name) for key, cards in groups.items()})

    def trumps(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card.suit == self.view.trump)

    def strength(self, card: Card) -> tuple[bool, int]:
        """For beating with, at which Maija is useless."""
        return card.suit == self.view.trump, 0 if card == MAIJA else card.rank

    def longer_suit(self) -> Cards:
        """The longest that has more cards after this move than the other, and fits in one lead."""
        longest: Cards = ()
        for suit in sorted({card.suit for card in self.kept}):
            cards = tuple(card for card in self.this.hand if card.suit == suit)
            to_beat = max(len(longest), sum(card.suit == suit for card in self.that.hand))
            if to_beat < len(cards) <= (self.view.rules.most_led or len(cards)):
                longest = cards
        return longest

    def is_safer(self, by: float) -> bool:
        view, this, that = self.view, self.this.played, self.that.played
        return self.both_lead and risk_of(view, that) - risk_of(view, this) >= by


def _keeps_the_defender_in(c: _Comparison) -> str:
    def lets_out(lead: Cards) -> bool:
        return len(lead) == c.view.hand_sizes[rivals(c.view)[0]] and risk_of(c.view, lead) > 0

    applies = c.both_lead and not c.view.left_to_draw and lets_out(c.that.played)
    words = N_("gives the defender no chance to go out by beating {cards}")
    return c.say(words, cards=c.that.played) if applies and not lets_out(c.this.played) else ""


def _avoids_known_cards(c: _Comparison) -> str:
    beaters = beaters_of(c.view, c.that.played, known_hand(c.view, rivals(c.view)[0]))
    if not (beaters and c.is_safer(MUCH_SAFER)):
        return ""
    words = N_("makes the defender take, while a lead of {cards} falls to their {beaters}")
    if risk_of(c.view, c.this.played):
        words = N_("may make the defender take, while a lead of {cards} falls to their {beaters}")
    return c.say(words, cards=c.that.played, beaters=beaters)


def _is_hard_to_beat(c: _Comparison) -> str:
    return _is_harder_to_beat(c) if c.is_safer(MUCH_SAFER) else ""


def _is_harder_to_beat(c: _Comparison) -> str:
    if not c.is_safer(SAFER):
        return ""
    words = N_("makes the defender take, while beating a lead of {cards} would win them the lead")
    if risk_of(c.view, c.this.played):
        words = N_("is harder to beat than a lead of {cards}, so the defender takes more often")
    return c.say(words, cards=c.that.played)


def _hands_maija_on(c: _Comparison) -> str:
    if MAIJA not in c.shed:
        return ""
    if len(rivals(c.view)) == 1:
        return _("makes sure of the next lead too, since Maija has to be taken")
    return _("hands Maija on while there is a turn to do it, and the defender loses theirs")


def _holds_maija(c: _Comparison) -> str:
    if MAIJA not in c.kept:
        return ""
    if c.view.left_to_draw:
        return _("holds Maija for the ending, when a lead that nothing beats is worth most")
    return _("holds Maija for a later turn, instead of giving the defender a sure lead")


def _saves_trumps(c: _Comparison) -> str:
    saved = c.trumps(without(c.kept, c.this.taken))
    if not saved or len(c.trumps(c.kept)) <= len(c.trumps(c.shed)):
        return ""
    if c.view.table and len(c.this.taken) == len(c.that.taken):
        words = N_("beats just as many, and still has {cards} to trump a later lead with")
    elif c.that.taken:
        words = N_("saves {cards} for later, since trumping here would not even win the lead")
    elif c.view.left_to_draw and not c.view.table:
        words = N_("does not lead {cards} away, since a trump can win a turn when it matters")
    elif c.view.left_to_draw:
        words = N_("saves {cards} for the ending, when a trump can win the lead that decides")
    else:
        words = N_("keeps {cards} to trump with, and so to win the lead back")
    return c.say(words, cards=saved)


def _takes_good_cards(c: _Comparison) -> str:
    gained = without(c.this.taken, c.that.taken)
    good = c.trumps(gained) or tuple(card for card in gained if card.rank >= HIGH_RANK)
    words = N_("picks up {cards} to beat later leads with, where beating throws good cards away")
    return c.say(words, cards=good) if good and len(c.this.taken) > len(c.that.taken) else ""


def _keeps_high_cards(c: _Comparison) -> str:
    if not c.kept or MAIJA in c.shed:
        return ""
    best = max(c.kept, key=c.strength)
    trump, rank = c.strength(best)
    if not (trump or rank >= HIGH_RANK or (c.view.table and c.shed)):
        return ""
    if not c.shed:
        return c.say(
            N_("keeps {cards}, which is worth more for beating a later lead"), cards=(best,)
        )
    words = N_("parts with the weaker {low}, and keeps {cards} to beat a later lead with")
    is_stronger = (trump, rank - 1) > max(map(c.strength, c.shed))
    return c.say(words, cards=(best,), low=c.shed) if is_stronger else ""


def _wins_the_lead(c: _Comparison) -> str:
    if c.this.taken or not c.that.taken:
        return ""
    if MAIJA in c.this.hand and len(rivals(c.view)) > 1:
        return _("beats everything and wins the lead, and with it a chance to hand Maija on")
    return c.say(N_("wins the lead, while taking {cards} loses the turn"), cards=c.that.taken)


def _beats_more(c: _Comparison) -> str:
    words = N_("beats {cards} as well, which leaves fewer cards to get rid of")
    spared = without(c.that.taken, c.this.taken)
    return c.say(words, cards=spared) if len(c.this.taken) < len(c.that.taken) else ""


def _draws_more(c: _Comparison) -> str:
    """A new card is a gain only in place of a poor one."""
    poor = all(c.strength(card) < (False, 13) for card in c.shed)
    applies = c.both_lead and poor and c.this.draws > c.that.draws
    return _("gets rid of more cards, and draws new ones in their place") * applies


def _leads_more(c: _Comparison) -> str:
    if c.view.table or len(c.this.played) <= len(c.that.played):
        return ""
    if not c.that.played:
        return c.say(N_("gets rid of {cards}, where a pass gives the lead away"), cards=c.shed)
    return _("gets rid of more cards in one lead, and leads are scarce")


def _leaves_fewer_suits(c: _Comparison) -> str:
    if c.this.suits >= c.that.suits or c.this.draws:
        return ""
    return ngettext(
        "leaves {n} suit instead of {other}, and each suit needs a lead of its own",
        "leaves {n} suits instead of {other}, and each suit needs a lead of its own",
        c.this.suits,
        other=c.that.suits,
    )


def _takes_a_long_suit(c: _Comparison) -> str:
    suit = c.longer_suit()
    if len(suit) < LONG_SUIT or not set(suit) & set(c.this.taken):
        return ""
    words = N_("makes a long suit of {cards}, which goes in one lead and is hard to beat")
    return "" if c.that.taken and _saves_trumps(c) else c.say(words, cards=suit)


def _holds_a_suit(c: _Comparison) -> str:
    suit = c.longer_suit()
    is_whole = len(suit) > 1 and all(card.suit != suit[0].suit for card in c.this.played)
    words = N_("holds {cards} together, so that one lead gets rid of them")
    return c.say(words, cards=suit) if is_whole else ""


def _covers_a_suit(c: _Comparison) -> str:
    others = {card.suit for card in c.that.hand}
    covers = [card for card in c.kept if card.suit not in others and c.strength(card)[1] > 2]
    words = N_("keeps {cards}, so that a lead of that suit can still be beaten")
    return c.say(words, cards=(covers[-1],)) if covers else ""


def _empties_the_pile(c: _Comparison) -> str:
    if not c.this.draws == c.view.left_to_draw > c.that.draws:
        return ""
    if c.view.turned and c.view.rules.draw_turned:
        words = N_("draws the last card, the trump {cards}, before anyone else can")
        return c.say(words, cards=(c.view.turned,))
    return _("empties the pile, so that the others get no more cards from it")


def _keeps_an_answer(c: _Comparison) -> str:
    def able(hand: Cards, led: Card) -> list[Card]:
        return sorted((card for card in hand if beats(card, led, c.view.trump)), key=c.strength)

    for led in sorted(known_hand(c.view, rivals(c.view)[-1]), key=c.strength, reverse=True):
        if (cards := able(c.this.hand, led)) and not able(c.that.hand, led):
            words = N_("keeps {cards} to beat {led}, which the previous player is known to hold")
            return c.say(words, cards=(cards[0],), led=(led,))
    return ""


# The first principle that holds is told. When the pile runs low, the lead matters most.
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
    *(_saves_trumps, _takes_good_cards, _wins_the_lead, _keeps_high_cards, _avoids_known_cards),
    *(_draws_more, _is_hard_to_beat, _holds_maija, _hands_maija_on, _is_harder_to_beat),
    *(_leads_more, _beats_more, _keeps_an_answer, _holds_a_suit, _covers_a_suit),
)
