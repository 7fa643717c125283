"""An imagined deal in which a better move pays, for when it would not have as the cards lay."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from mustamaija_tui.coach.counting import rivals
from mustamaija_tui.coach.lines import Gain, LinePair, cards_in, played_on
from mustamaija_tui.coach.wording import some_cards, some_objects
from mustamaija_tui.engine.cards import Card, Cards, without
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.state import State
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import _, ngettext

MOST_DEALS = 40  # The coach gives up after trying so many.
# The search also ends once the move pays in so many deals, or in fewer where one bout shows why.
ENOUGH_DEALS = 6
ENOUGH_CLEAR_DEALS = 2

Swap = Mapping[Card, Card]  # For each hidden card, the card that is imagined in its place.


@dataclass(frozen=True, slots=True)
class ImaginedDeal:
    """Another way in which the hidden cards could have lain, with both moves played out in it."""

    real: State  # The position before the fault, as the cards really lay.
    swap: Swap
    lines: LinePair
    rivals_vary: bool  # Whether the rivals pick at random among their about equally good moves.

    def replay(self, game: Game) -> Game:
        """The moves of `game`, which ends just before the fault, played in this deal.

        They are still legal, because no card that had been played was hidden.
        """
        hands = tuple(_swapped(hand, self.swap) for hand in game.start.hands)
        start = replace(game.start, hands=hands, stock=_swapped(game.start.stock, self.swap))
        return Game(game.rules, start).play_all(game.moves)

    def supposition(self, names: Sequence[str], name: Namer = card_sign) -> str:
        """A sentence that says what is imagined, such as "Imagine that Fox holds ♥9."."""
        imagined = _swapped_state(self.real, self.swap)
        seats = rivals(self.real.view(self.lines.seat))
        # A card is singled out only if it is played in a telling bout, as it will seem to decide.
        in_bouts = {card for answer in self.lines.answers for card in cards_in(answer.event)}
        for seat in seats:
            new_cards = without(imagined.hands[seat], self.real.hands[seat])
            if deciding := tuple(card for card in new_cards if card in in_bouts):
                held = some_objects(deciding, name)
                return _("Imagine that {name} holds {cards}.", name=names[seat], cards=held)
        defender = seats[0]
        defender_decides = any(answer.event.seat == defender for answer in self.lines.answers)
        has_other_cards = imagined.hands[defender] != self.real.hands[defender]
        if has_other_cards and (defender_decides or len(seats) == 1):
            hidden = without(imagined.hands[defender], imagined.known[defender])
            return ngettext(
                "Imagine that the card hidden in {name}'s hand is {cards}.",
                "Imagine that the cards hidden in {name}'s hand are {cards}.",
                len(hidden),
                name=names[defender],
                cards=some_cards(hidden, name),
            )
        if imagined.hands != self.real.hands:
            return _("Imagine the hidden cards dealt another way.")
        if imagined.stock != self.real.stock:
            return _("Imagine the pile in another order.")
        if self.rivals_vary:
            return _("Imagine that the play goes on in another way.")
        return _("Imagine that nobody slips from here on.")


def imagine(game: Game, played: Move, better: Move, advice: str) -> ImaginedDeal | None:
    """A typical deal in which `better` pays. `game` ends just before the fault.

    The deal fits all that the player had seen. It is typical in that it is among the first few
    random deals in which the move pays. None means that no deal was found.
    """
    paying = []
    for deal in _deals(game, played, better, advice):
        if deal.lines.gain:
            paying.append(deal)
        with_a_telling_bout = [each for each in paying if each.lines.answers]
        if len(with_a_telling_bout) == ENOUGH_CLEAR_DEALS or len(paying) == ENOUGH_DEALS:
            break
    return min(paying, key=_obscurity, default=None)


def _obscurity(deal: ImaginedDeal) -> tuple[int, int]:
    """How hard it is to see why the move pays in this deal. Of two alike, the shorter is easier."""
    lines = deal.lines
    length = len(lines.played) + len(lines.better)
    if lines.answers:  # One bout goes differently.
        return 0, length
    if lines.gain is Gain.ESCAPE and lines.use_of_kept_cards:
        return 1, length
    return 2, length


def _deals(game: Game, played: Move, better: Move, advice: str) -> Iterator[ImaginedDeal]:
    """Different deals of the hidden cards, with the coach playing on after each move."""
    real = game.state
    view = game.view(real.to_move)
    hidden = [*real.stock]
    for seat in rivals(view):
        hidden += without(real.hands[seat], real.known[seat])
    rng = Random(0)
    tried = set()
    for _attempt in range(MOST_DEALS):
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        state = _swapped_state(real, swap)
        # Late in a game the cards can lie in only a few ways, so a deal may come up again. Then
        # the rivals vary their moves instead.
        rivals_vary = state in tried
        whim = rng if rivals_vary else None
        tried.add(state)
        after_played = played_on(state, view.history, played, advice, whim)
        after_better = played_on(state, view.history, better, advice, whim)
        lines = LinePair.of(view, after_played, after_better)
        yield ImaginedDeal(real, swap, lines, rivals_vary)


def _swapped_state(state: State, swap: Swap) -> State:
    hands = tuple(tuple(sorted(_swapped(hand, swap))) for hand in state.hands)
    return replace(state, hands=hands, stock=_swapped(state.stock, swap))


def _swapped(cards: Cards, swap: Swap) -> Cards:
    return tuple(swap.get(card, card) for card in cards)
