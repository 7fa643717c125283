"""What the network is told about a move. A test holds this to native/observation.c."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mustamaija_tui.bots.knowledge import knowledge_of
from mustamaija_tui.bots.masks import (
    MAIJA_MASK,
    SUIT_MASKS,
    Play,
    above,
    count_suits,
    singles,
)
from mustamaija_tui.bots.python.distinct import cheapest_answer, stoppable
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import View, next_seat

# The features that are on in a group, and the size of the group.
Group = tuple[list[int], int]

SPADES = 3
STAGES = 5


@dataclass(frozen=True, slots=True)
class Observation:
    """`next` and `others` are the cards known to be with the next player, and with the rest."""

    hand: int
    table: int
    next: int
    others: int
    turned: int
    hidden: int
    next_size: int
    previous_size: int
    left: int
    playing: int
    trump: int
    rules: Rules
    among_equals: bool

    @staticmethod
    def of(view: View, trump: int, among_equals: bool) -> "Observation":
        knowledge, sizes = knowledge_of(view), view.hand_sizes
        seat, holdings = knowledge.seat, knowledge.holdings
        following = next_seat(seat, len(sizes), view.out)
        previous = next(seat - back for back in range(1, len(sizes)) if sizes[seat - back])
        playing = len(sizes) - len(view.out)
        counted = knowledge.hidden if playing == 2 and not view.left_to_draw else 0
        hand, known = holdings[seat].known, holdings[following].known
        return Observation(
            hand=hand,
            table=knowledge.table,
            next=known | counted,
            others=sum(holding.known for holding in holdings) - hand - known,
            turned=knowledge.turned if view.rules.draw_turned else 0,
            hidden=knowledge.hidden - counted,
            next_size=sizes[following],
            previous_size=sizes[previous],
            left=view.left_to_draw,
            playing=playing,
            trump=trump,
            rules=view.rules,
            among_equals=among_equals,
        )

    @property
    def network(self) -> int:
        return 2 * (self.playing > 2) + (not self.left)


def features(seen: Observation, play: Play) -> Iterator[int]:
    start = 0
    for values, size in _groups(seen, play):
        yield from (start + value for value in values)
        start += size


def _groups(seen: Observation, play: Play) -> Iterator[Group]:
    cards, beaten = play
    hand = seen.hand & ~cards | seen.table & ~beaten
    after = replace(seen, hand=hand, table=0 if seen.table else cards)
    rules, trump = seen.rules, seen.trump
    drawn = max(0, min(rules.hand_size - hand.bit_count(), seen.left))
    left = seen.left - drawn
    stage = sum(left > cards_left for cards_left in (0, 3, 9, 20))
    deed = beaten == seen.table if seen.table else 2 + cards.bit_count()
    places = (hand, after.table, after.next, after.others, MAIJA_MASK)
    maija = next(index for index, place in enumerate(places) if place & MAIJA_MASK)
    spent, stopped = cheapest_answer(after.table, after.next, SUIT_MASKS[trump])

    plain = [SUIT_MASKS[(trump + step) % SPADES] for step in (1, 2)]
    plain.sort(key=lambda suit: -((hand | after.table) & suit).bit_count())
    for suit in (SUIT_MASKS[trump], SUIT_MASKS[SPADES], *plain):
        yield from _suit_groups(after, suit & ~MAIJA_MASK)
    yield _one_of(left, 40)
    yield _one_of(hand.bit_count(), 24)
    yield _one_of(after.next_size, 24)
    yield _one_of(after.previous_size, 10)
    yield _one_of(after.next_size - after.next.bit_count(), 7)
    yield _one_of(after.playing - 2, 5)
    yield _one_of(rules.passing + 2 * (rules.lead_limit != "none") + 4 * (rules.hand_size > 5), 8)
    yield _pair_of(deed, 9, stage, STAGES)
    yield _pair_of(drawn, 6, stage, STAGES)
    yield _pair_of(maija, 5, stage, STAGES)
    yield _pair_of(count_suits(hand), 5, stage, STAGES)
    yield _pair_of(count_suits(after.next), 5, count_suits(hand), 5)
    yield _pair_of(
        (after.table & ~stopped).bit_count(), 4, (spent & SUIT_MASKS[trump]).bit_count(), 4
    )
    yield _pair_of(count_suits(after.next & ~spent), 5, stopped == after.table, 2)
    for leader, defender in (hand, after.next), (after.next, hand):
        cards = stoppable(leader, defender, SUIT_MASKS[trump]) if stage <= 2 else 0
        yield _one_of(count_suits(cards), 5)
    for flag in rules.most_led is not None, seen.among_equals:
        yield [0] * flag, 1


def _suit_groups(after: Observation, suit: int) -> Iterator[Group]:
    places = [
        mask & suit for mask in (after.hand, after.next, after.table, after.others | after.turned)
    ]
    hand, known, hidden = *places[:2], after.hidden & suit
    live = sum(places) | hidden
    for place in places:
        yield [(live & above(card)).bit_count() for card in singles(place)], 13
    yield _pair_of(hand.bit_count(), 7, known.bit_count(), 5)
    yield _pair_of(_count_beaten(hand, known), 4, _count_beaten(known, hand), 4)
    yield _one_of(hidden.bit_count(), 13)


def _count_beaten(led: int, hand: int) -> int:
    beaten = 0
    for card in singles(led):
        hand &= above(card)
        beaten += bool(hand)
        hand &= hand - 1
    return beaten


def _one_of(value: int, size: int) -> Group:
    return [min(value, size - 1)], size


def _pair_of(a: int, a_size: int, b: int, b_size: int) -> Group:
    return _one_of(min(a, a_size - 1) * b_size + min(b, b_size - 1), a_size * b_size)
