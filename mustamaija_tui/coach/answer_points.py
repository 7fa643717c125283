"""What one answer gains over another."""

from collections.abc import Iterator

from mustamaija_tui.coach.comparison import Comparison, Point
from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.engine.cards import MAIJA, without
from mustamaija_tui.engine.moves import Answer
from mustamaija_tui.text.language import _, ngettext

HIGH_RANK = 11


def answer_points(c: Comparison) -> Iterator[Point]:
    more_taken = len(c.this.taken) - len(c.that.taken)
    if more_taken < 0:
        yield _beating_more(c)
    elif more_taken > 0:
        yield from _saving(c)
        yield from _picking_up(c)
    else:
        yield from _beating_cheaper(c)


def _beating_more(c: Comparison) -> Point:
    spared = c.named(without(c.that.taken, c.this.taken))
    if c.this.taken:
        words = ngettext(
            "beats {cards} too, and so takes {n} card instead of {other}",
            "beats {cards} too, and so takes {n} cards instead of {other}",
            len(c.this.taken),
            cards=spared,
            other=len(c.that.taken),
        )
        if not c.that.played:
            words = _("gets {cards} out of the game instead of into the hand", cards=spared)
        return Point(6, Theme.BEATING, words)
    if MAIJA in c.this.hand:
        words = _(
            "wins the lead, and a chance to pass Maija on, instead of taking {cards}", cards=spared
        )
    else:
        words = _("beats everything and wins the lead, instead of taking {cards}", cards=spared)
    return Point(7.5, Theme.BEATING, words)


def _saving(c: Comparison) -> Iterator[Point]:
    """The other move beats more, at a price."""
    assert isinstance(c.that.move, Answer)
    trumps = c.trumps(c.saved) if len(c.trumps(c.saved)) > len(c.trumps(c.instead)) else ()
    saved = trumps or c.saved
    victims = tuple(sorted(led for led, card in c.that.move.pairs if card in saved))
    cards = {"cards": c.named(saved), "led": c.named(victims)}
    if trumps:
        words = ngettext(
            "keeps the trump {cards} rather than spending it on {led}",
            "keeps the trumps {cards} rather than spending them on {led}",
            len(saved),
            **cards,
        )
        yield Point(7, Theme.TRUMPS, words)
    else:
        words = ngettext(
            "keeps {cards} rather than spending it on {led}",
            "keeps {cards} rather than spending them on {led}",
            len(saved),
            **cards,
        )
        yield Point(5 if saved[-1].rank >= HIGH_RANK else 2, Theme.HIGH_CARDS, words)


def _picking_up(c: Comparison) -> Iterator[Point]:
    gained = without(c.this.taken, c.that.taken)
    high = tuple(card for card in gained if card.rank >= HIGH_RANK and c.is_of_use(card))
    suit = tuple(card for card in c.this.hand if card.suit == gained[0].suit)
    if c.trumps(gained):
        words = ngettext(
            "picks up the trump {cards} instead of beating it",
            "picks up the trumps {cards} instead of beating them",
            len(gained),
            cards=c.named(gained),
        )
        yield Point(8, Theme.TAKING, words)
    elif high:
        yield Point(5.5, Theme.TAKING, _("picks up {cards} to beat with", cards=c.named(high)))
    elif len(suit) > max(2, len(c.this.taken)) and c.is_one_lead(suit):
        words = _(
            "makes a suit of {n} cards with {cards}, to be led at once later",
            n=len(suit),
            cards=c.named(gained),
        )
        yield Point(3.5, Theme.TAKING, words)


def _beating_cheaper(c: Comparison) -> Iterator[Point]:
    if not c.saved:
        this, that = without(c.this.taken, c.that.taken), without(c.that.taken, c.this.taken)
        if this[-1] > that[-1]:
            words = _(
                "takes {cards} rather than the lower {other}",
                cards=c.name(this[-1]),
                other=c.name(that[-1]),
            )
            yield Point(4, Theme.HIGH_CARDS, words)
        return
    trumps, enough = c.trumps(c.saved), c.named(c.instead)
    if len(trumps) > len(c.trumps(c.instead)):
        words = ngettext(
            "keeps the trump {cards}, as {enough} will do",
            "keeps the trumps {cards}, as {enough} will do",
            len(trumps),
            cards=c.named(trumps),
            enough=enough,
        )
        yield Point(8, Theme.TRUMPS, words)
    elif (best := max(c.saved, key=c.worth)) == max(c.saved + c.instead, key=c.worth):
        words = _("keeps the higher {card}, as {enough} will do", card=c.name(best), enough=enough)
        yield Point(7, Theme.TRUMPS if trumps else Theme.HIGH_CARDS, words)
