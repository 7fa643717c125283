"""The whole truth about a game at one moment. Only the engine and the table hold it."""

from dataclasses import dataclass
from functools import lru_cache

from mustamaija_tui.engine.cards import DECK, Card, Cards, Suit, without
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.moves import Phase, Turn
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import View


@dataclass(frozen=True, slots=True)
class State:
    """Where every card is. The fields mean what they do in a `View`, with nothing hidden."""

    rules: Rules
    phase: Phase
    to_move: int | None
    trump: Suit
    trump_hidden: bool
    turned: Card | None
    hands: tuple[Cards, ...]
    known: tuple[Cards, ...]
    stock: Cards
    discarded: Cards
    table: Cards = ()
    out: tuple[int, ...] = ()
    loser: int | None = None

    @staticmethod
    @lru_cache(8)  # `Game.state` calls this every time until the first move is made.
    def at(rules: Rules, start: Start) -> "State":
        """The state before the first move."""
        return State(
            rules=rules,
            phase="lead",
            to_move=start.leader,
            trump=start.trump,
            trump_hidden=rules.trump_shown == "first_lead",
            turned=start.turned,
            hands=tuple(tuple(sorted(hand)) for hand in start.hands),
            known=((),) * len(start.hands),
            stock=start.stock,
            discarded=without(DECK, start.cards),
        )

    def view(self, seat: int | None, history: tuple[Turn, ...] = ()) -> View:
        """What that seat can see. `None` is a spectator."""
        return View(
            seat=seat,
            rules=self.rules,
            phase=self.phase,
            to_move=self.to_move,
            trump=None if self.trump_hidden else self.trump,
            turned=None if self.trump_hidden else self.turned,
            hand=() if seat is None else self.hands[seat],
            table=self.table,
            hand_sizes=tuple(map(len, self.hands)),
            stock_size=len(self.stock),
            known=self.known,
            discarded=self.discarded,
            out=self.out,
            loser=self.loser,
            history=history,
        )
