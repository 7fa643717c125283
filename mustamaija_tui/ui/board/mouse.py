"""Hovering and dragging over the hand and the table. Plain clicks are the widgets' own spots."""

from collections.abc import Callable

from textual import events
from textual.geometry import Offset

from mustamaija_tui.engine.cards import Card
from mustamaija_tui.ui.board.editor import Editor
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.board.hand import Hand
from mustamaija_tui.ui.drawing.painted import Painted


class Mouse:
    """`preview` says what a click, or dropping the dragged card, would do where it points."""

    def __init__(self, felt: Felt, hand: Hand) -> None:
        self._felt, self._hand = felt, hand
        self.preview = ""
        self._dragged: Card | None = None
        self._pressed_at: Offset | None = None

    def let_go(self) -> None:
        self._dragged, self.preview = None, ""

    def press(self, event: events.MouseDown) -> None:
        self._pressed_at, self._dragged = event.screen_offset, _card_at(self._hand, event)

    def move(self, event: events.MouseMove, editor: Editor) -> None:
        if event.screen_offset == self._pressed_at:
            return  # A tap's own move can arrive after its click, and would hide the result.
        dragged = self._dragged if event.button else None
        self._felt.carry(dragged, event.screen_offset)
        led, self.preview, self._pressed_at = _card_at(self._felt, event), "", None
        if dragged and self._felt.region.contains_point(event.screen_offset):
            self.preview = editor.preview(dragged, dropped=True, on=led)
        elif not dragged and (card := led or _card_at(self._hand, event)):
            self.preview = editor.preview(card)

    def release(self, event: events.MouseUp) -> Callable[[Editor], None] | None:
        """The edit to make, if a card was dropped on the table."""
        dragged, self._dragged = self._dragged, None
        self._felt.carry(None, event.screen_offset)
        if dragged and self._felt.region.contains_point(event.screen_offset):
            return lambda editor: editor.drop(dragged, _card_at(self._felt, event))
        return None


def _card_at(widget: Painted, event: events.MouseEvent) -> Card | None:
    spot = widget.spot_at(event.screen_offset)
    return spot.card if spot else None
