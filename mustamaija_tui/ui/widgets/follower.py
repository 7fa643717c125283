"""The base of the table's widgets, which know a game only through its events."""

from typing import TYPE_CHECKING, cast

from textual.geometry import Offset

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Suit
from mustamaija_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.board import BoardPage


class Follower(Painted):
    """`Dealt` starts it afresh, so undo and a change of viewer are just the story told again."""

    trump: Suit | None = None

    @property
    def board(self) -> "BoardPage":
        return cast("BoardPage", self.screen)

    @property
    def middle(self) -> Offset:
        """Where on the screen flying cards come and go."""
        x, y = self.region.center
        return Offset(int(x), int(y))

    def hear(self, event: ev.Event) -> None:
        if isinstance(event, ev.Dealt | ev.TrumpShown):
            self.trump = event.trump
        self.follow(event)

    def follow(self, event: ev.Event) -> None:
        raise NotImplementedError
