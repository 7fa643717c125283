"""An imagined deal in which a better move pays, for when it would not have as the cards lay."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from mustamaija_tui.coach.counting import rivals
from mustamaija_tui.coach.lines import Gain, LinePair, played_on
from mustamaija_tui.coach.wording import some_objects
from mustamaija_tui.engine.cards import Card, Cards, without
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.state import State
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import _

MOST_DEALS = 40  # The coach gives up after trying so many.
ENOUGH_DEALS = 3  # The typical deal is chosen among so many in which the move pays.

Swap = Mapping[Card, Card]  # For each hidden card, the card that is imagined in its place.


@dataclass(frozen=True, slots=True)
class ImaginedDeal:
    """Another way in which the hidden cards could have lain, with both moves played out in it."""

    real: State  # The position before the fault, as the cards really lay.
    swap: Swap
    lines: LinePair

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
        # For each rival, the cards that they hold only in this deal.
        new = {
            seat: without(imagined.hands[seat], self.real.hands[seat])
            for seat in rivals(self.real.view(self.lines.seat))
        }
        # Only a card of the telling bout is named. Any other would seem to decide, and does not.
        answers = self.lines.answers
        in_bout = {card for answer in answers for card in (*answer.discarded, *answer.taken)}
        for seat, cards in new.items():
            if deciding := tuple(card for card in cards if card in in_bout):
                held = some_objects(deciding, name)
                return _("Imagine that {name} holds {cards}.", name=names[seat], cards=held)
        if any(new.values()):
            return _("Imagine the hidden cards dealt another way.")
        if imagined.stock != self.real.stock:
            return _("Imagine the pile in another order.")
        return _("Imagine that nobody slips from here on.")


def imagine(game: Game, played: Move, better: Move, advice: str) -> ImaginedDeal | None:
    """A typical deal in which `better` pays. `game` ends just before the fault.

    The deal fits all that the player had seen. It is typical in that its kind of gain is the
    commonest among the deals tried. None means that no deal was found.
    """
    paying = (deal for deal in _deals(game, played, better, advice) if deal.lines.gain)
    found = list(islice(paying, ENOUGH_DEALS))
    # A bout shows what a move is for, and an escape that it works. A better hand only promises it.
    with_bout = [deal for deal in found if deal.lines.answers]
    with_escape = [deal for deal in found if deal.lines.gain is Gain.ESCAPE]
    telling = with_bout or with_escape or found
    kinds = Counter(deal.lines.gain for deal in telling)
    return max(telling, key=lambda deal: kinds[deal.lines.gain], default=None)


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
        if state in tried:  # Late in a game, the cards can lie in only a few ways.
            continue
        tried.add(state)
        after_played = played_on(state, view.history, played, advice)
        after_better = played_on(state, view.history, better, advice)
        yield ImaginedDeal(real, swap, LinePair.of(view, after_played, after_better))


def _swapped_state(state: State, swap: Swap) -> State:
    hands = tuple(tuple(sorted(_swapped(hand, swap))) for hand in state.hands)
    return replace(state, hands=hands, stock=_swapped(state.stock, swap))


def _swapped(cards: Cards, swap: Swap) -> Cards:
    return tuple(swap.get(card, card) for card in cards)
