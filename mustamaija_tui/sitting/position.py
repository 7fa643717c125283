"""A position through one seat's eyes: all that it takes to draw the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.events import Answered, Challenged, Events, Passed
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import SeatLabel


@dataclass(frozen=True, slots=True)
class Position:
    """The cards, the players and the score, in a running game or in a review."""

    view: View
    labels: Sequence[SeatLabel]
    log: Events = ()  # All that the viewer has seen, from the deal on.
    you: int | None = None  # Who is spoken to in the second person.
    nearest: int = 0  # Who sits at the bottom of the table.
    seats: tuple[int, ...] = ()  # The seats that are played from this screen.
    spectator: bool = False  # The viewer only watches, so no room is kept for a hand.
    losses: Sequence[int] = ()
    target: int | None = None  # The losses that end the match.
    remark: Remark | None = None
    away: frozenset[int] = frozenset()
    curtain: int | None = None  # Who is waited for, while people swap at a shared terminal.
    open_hands: Sequence[Cards] = ()  # Everyone's cards, where a review shows them.
    open_pile: Cards = ()  # The draw pile face up, as a review shows it at the deal.
    better: Move | None = None  # To draw on the table as advice.

    @property
    def names(self) -> list[str]:
        return [label.name for label in self.labels]

    @property
    def has_score(self) -> bool:
        """Whether there are losses to show: in a match, or once a second game has been dealt."""
        earlier_games = sum(self.losses)
        if self.view.phase == "over":
            earlier_games -= 1  # The losses already include the game on the table.
        return self.target is not None or earlier_games > 0

    @property
    def signed_narrator(self) -> Narrator:
        """A narrator that puts each seat's sign by its name, so that a canvas can colour it."""
        return Narrator([label.signed for label in self.labels], self.you)

    def narrator(self, name_card: Namer = card_sign) -> Narrator:
        return Narrator(self.names, self.you, name_card)

    def recent(self, moves: int) -> Events:
        """The events of the latest moves, or the whole log if the game has fewer moves."""
        found = 0
        for index in reversed(range(len(self.log))):
            if isinstance(self.log[index], Challenged | Passed | Answered):
                found += 1
            if found == moves:
                return self.log[index:]
        return self.log
