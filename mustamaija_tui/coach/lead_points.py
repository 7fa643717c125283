"""What one lead gains over another."""

from collections.abc import Iterator

from mustamaija_tui.coach.comparison import Comparison, Point, unseen_cards
from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, beats, without
from mustamaija_tui.text.language import _, ngettext

HIGH_RANK = 10


def lead_points(c: Comparison) -> Iterator[Point]:
    if not c.this.played:
        words = _("keeps {cards}, and leaves the leading to others", cards=c.named(c.saved))
        yield Point(4, Theme.HIGH_CARDS, words)
    elif not c.that.played:
        words = _("gets rid of {cards}, where a pass gets rid of nothing", cards=c.named(c.instead))
        yield Point(8, Theme.SHEDDING, words)
    else:
        yield from _maija(c)
        yield from _shedding(c)
        yield from _keeping(c)
        if c.view.trump:
            yield from _defence(c)


def _maija(c: Comparison) -> Iterator[Point]:
    if MAIJA in c.instead:
        if c.duel and c.view.trump and c.may_be_beaten(c.that.played):
            words = _(
                "hands Maija on and is sure to keep the lead, unlike {cards}",
                cards=c.named(c.that.played),
            )
        else:
            words = _("hands Maija on instead of keeping her")
        yield Point(8, Theme.MAIJA, words)
    elif MAIJA in c.saved:
        yield Point(6, Theme.MAIJA, _("saves Maija for later, as a lead that nothing can beat"))


def _shedding(c: Comparison) -> Iterator[Point]:
    more, fewer = len(c.this.played), len(c.that.played)
    if more <= fewer or c.instead == (MAIJA,):
        return
    cards = {"cards": c.named(c.instead), "other": c.named(c.that.played)}
    if c.saved:
        words = _("gets rid of {n} cards instead of just {other}", n=more, **cards)
    elif c.this.draws > c.that.draws:
        words = ngettext(
            "gets rid of {cards} as well as {other}, and draws one card more",
            "gets rid of {cards} as well as {other}, and draws {n} cards more",
            c.this.draws - c.that.draws,
            **cards,
        )
    else:
        words = _("gets rid of {cards} as well as {other}", **cards)
    yield Point(4 + min(more - fewer, 3), Theme.SHEDDING, words)


def _keeping(c: Comparison) -> Iterator[Point]:
    saved, instead = without(c.saved, [MAIJA]), without(c.instead, [MAIJA])
    if not saved:
        return
    if c.trumps(saved) and not c.trumps(instead):
        words = ngettext(
            "keeps the trump {cards} instead of giving it away",
            "keeps the trumps {cards} instead of giving them away",
            len(saved),
            cards=c.named(saved),
        )
        yield Point(7.5 if c.view.left_to_draw else 5.5, Theme.TRUMPS, words)
    elif instead and (gap := saved[-1].rank - instead[-1].rank) > 0:
        if c.worth(saved[-1]) > c.worth(instead[-1]) and c.is_of_use(saved[-1]):
            words = _(
                "gets rid of {low} and keeps the higher {high} to beat with",
                low=c.named(c.this.played),
                high=c.name(saved[-1]),
            )
            yield Point(2.5 + min(gap, 8) / 2, Theme.HIGH_CARDS, words)
    elif not instead and saved[-1].rank >= HIGH_RANK and c.is_of_use(saved[-1]):
        high = tuple(card for card in saved if card.rank >= HIGH_RANK)
        yield Point(5, Theme.HIGH_CARDS, _("keeps {cards} to beat with", cards=c.named(high)))
    suit = tuple(card for card in c.this.hand if card.suit == saved[0].suit)
    if (
        instead
        and instead[0].suit != saved[0].suit
        and len(suit) > len(c.this.played)
        and c.is_one_lead(suit)
    ):
        words = _("keeps {cards} together, to be led at once later", cards=c.named(suit))
        yield Point(2.5, Theme.OTHER, words)
    elif not c.instead:
        yield Point(1.5, Theme.OTHER, _("keeps {cards} for a later lead", cards=c.named(saved)))


def _defence(c: Comparison) -> Iterator[Point]:
    """How the defender stands against each lead. The first that holds says the most."""
    this, that = c.this.played, c.that.played
    size, urgency = c.view.hand_sizes[c.rivals[0]], 2.5 * c.late
    if _lets_out(c, that) and not _lets_out(c, this):
        words = _("gives the defender no chance to go out by beating {cards}", cards=c.named(that))
        yield Point(9, Theme.ENDING, words)
    elif (defence := c.known_defence(that)) and not c.known_defence(this):
        words = _(
            "avoids {cards}, as the defender is known to hold {beaters}",
            cards=c.named(that),
            beaters=c.named(defence),
        )
        yield Point(6 + urgency, Theme.MEMORY, words)
    elif MAIJA in this or not c.may_be_beaten(that):
        return
    elif len(this) > size:
        words = ngettext(
            "is more than the defender can beat with {n} card",
            "is more than the defender can beat with {n} cards",
            size,
        )
        yield Point(5 + urgency, Theme.LEAD, words)
    elif not c.may_be_beaten(this):
        words = (
            _("is sure to keep the lead, while {cards} may be beaten", cards=c.named(that))
            if c.duel
            else _("makes the defender take, while {cards} may be beaten", cards=c.named(that))
        )
        yield Point(5 + urgency, Theme.LEAD, words)
    else:
        yield from _harder_to_beat(c, 3 + urgency)


def _harder_to_beat(c: Comparison, weight: float) -> Iterator[Point]:
    def beaters(led: Card, cards: Cards) -> Cards:
        return tuple(card for card in cards if beats(card, led, c.view.trump))

    top, other = c.this.played[-1], c.that.played[-1]
    possible, unseen = c.may_hold(c.rivals[0]), unseen_cards(c.view)
    plain = without(possible, c.trumps(possible))
    fewer, more = len(beaters(top, unseen)), len(beaters(other, unseen))
    cards = {"card": c.name(top), "other": c.name(other)}
    if beaters(other, plain) and not (beaters(top, plain) or c.trumps((top,))):
        words = _("the defender needs a trump to beat {card}, unlike {other}", **cards)
        yield Point(weight + 1, Theme.LEAD, words)
    elif len(c.this.played) < len(c.that.played) or beaters(top, c.holds(c.rivals[0])):
        return
    elif fewer < more:
        words = ngettext(
            "is harder to beat: {n} unseen card beats {card}, but {more} beat {other}",
            "is harder to beat: {n} unseen cards beat {card}, but {more} beat {other}",
            fewer,
            more=more,
            **cards,
        )
        yield Point(weight if more - fewer > 2 else 1, Theme.LEAD, words)


def _lets_out(c: Comparison, lead: Cards) -> bool:
    emptied = len(lead) == c.view.hand_sizes[c.rivals[0]] and not c.view.left_to_draw
    return emptied and c.may_be_beaten(lead)
