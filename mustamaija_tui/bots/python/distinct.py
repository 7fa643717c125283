"""Every move that differs. Two cards of one holder with no live card between them are alike."""

from collections.abc import Iterator

from mustamaija_tui.bots.masks import MAIJA_MASK, SUIT_MASKS, WHOLE_DECK, Play, above, suit_around


def leads(hand: int, live: int, most: int) -> Iterator[Play]:
    """Whole suits come before their parts. The pass is left out."""

    def parts(chosen: int, rest: int, room: int) -> Iterator[Play]:
        if rest and room:
            card = rest & -rest
            yield from parts(chosen | card, rest ^ card, room - 1)
            yield from parts(chosen, _after_run(rest, live), room)
        elif chosen:
            yield chosen, 0

    for suit in SUIT_MASKS:
        yield from parts(0, hand & suit, most)


def answers(hand: int, live: int, table: int, trump: int) -> Iterator[Play]:
    """The cheapest come first. `trump` is the mask of that suit."""

    def pairings(cards: int, beaten: int, led: int, own: int, trumps: int) -> Iterator[Play]:
        if not led:
            yield cards, beaten
            return
        target = led & -led
        able = own = own & above(target)
        while able:
            card = able & -able
            yield from pairings(cards | card, beaten | target, led ^ target, able ^ card, trumps)
            able = _after_run(able, live)
        able = trumps
        while able:
            card = able & -able
            yield from pairings(cards | card, beaten | target, led ^ target, 0, able ^ card)
            able = _after_run(able, live)
        yield from pairings(cards, beaten, _after_run(led, live), own, trumps)

    suit = suit_around(table)
    return pairings(0, 0, table & ~MAIJA_MASK, hand & suit & ~MAIJA_MASK, hand & trump & ~suit)


def cheapest_answer(table: int, hand: int, trump: int) -> Play:
    return next(answers(hand, WHOLE_DECK, table, trump))


def stoppable(hand: int, defender: int, trump: int) -> int:
    """The cards of `hand` whose suit, led whole, the defender could beat."""
    suits = (hand & suit for suit in SUIT_MASKS)
    return sum(led for led in suits if cheapest_answer(led, defender, trump)[1] == led)


def _after_run(cards: int, live: int) -> int:
    """The cards left when the lowest of them goes, with the run of neighbours above it."""
    card = cards & -cards
    if card == MAIJA_MASK:
        return cards ^ card
    gaps = live & ~MAIJA_MASK & above(card) & ~cards
    return cards & (above(gaps & -gaps) | MAIJA_MASK)
