"""All that a board is told about a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.events import Events, seen_by
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.sitting.situation import latest_events
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.storage.record import Record
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import SeatLabel, seat_labels

LOGGED_MOVES = 40  # More than the log beside the table has room for.


@dataclass(frozen=True, slots=True)
class Position:
    """One position through one seat's eyes.

    `you` is spoken to in the second person, and `nearest` sits at the bottom of the table.
    `seated` keeps room for a hand. `better` is a move to draw on the table as advice.
    """

    view: View
    labels: Sequence[SeatLabel]
    log: Events = ()
    you: int | None = None
    nearest: int = 0
    seated: bool = True
    losses: Sequence[int] = ()
    target: int | None = None
    remark: Remark | None = None
    away: frozenset[int] = frozenset()
    curtain: int | None = None
    open_hands: Sequence[Cards] = ()
    open_pile: Cards = ()
    better: Move | None = None

    @staticmethod
    def of(sitting: Sitting) -> "Position":
        client = sitting.client
        return Position(
            client.view,
            sitting.labels,
            client.recent(LOGGED_MOVES),
            you=sitting.you,
            nearest=min(client.seats, default=0),
            seated=bool(client.seats),
            losses=client.score.losses,
            target=client.score.target,
            remark=sitting.remark,
            away=sitting.away,
            curtain=client.curtain,
        )

    @staticmethod
    def of_record(record: Record, moves: int, viewer: int | None) -> "Position":
        """After that many moves. With no `viewer`, every hand is open."""
        game = record.game.after(moves)
        log = latest_events(game, LOGGED_MOVES)
        return Position(
            game.view(viewer),
            seat_labels(record.players),
            log if viewer is None else seen_by(log, viewer),
            nearest=viewer or 0,
            open_hands=game.state.hands if viewer is None else (),
            open_pile=game.start.stock if viewer is None and not moves else (),
        )

    @property
    def signed_narrator(self) -> Narrator:
        """Each name carries its sign, which a canvas draws in the seat's colour."""
        return Narrator([label.signed for label in self.labels], self.you)
