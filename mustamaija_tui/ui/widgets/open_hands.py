"""Every hand, face up, for the replay."""

from itertools import groupby

from textual.geometry import Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Cards
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.ui.canvas import Canvas, fitted
from mustamaija_tui.ui.card_art import draw_card
from mustamaija_tui.ui.widgets.follower import Follower
from mustamaija_tui.ui.widgets.hand import cards_after, fan

_NAME_WIDTH = 13


class OpenHands(Follower):
    _hands: tuple[Cards, ...] = ()

    def follow(self, event: ev.Event) -> None:
        hands = event.hands if isinstance(event, ev.Dealt) else self._hands
        self._hands = tuple(cards_after(hand, seat, event) for seat, hand in enumerate(hands))

    def paint(self, canvas: Canvas) -> None:
        room = Size(canvas.width - _NAME_WIDTH - 2, canvas.height // max(len(self._hands), 1))
        y = (canvas.height - room.height * len(self._hands)) // 2
        for name, hand in zip(self.board.names, self._hands, strict=False):
            middle = y + (room.height - 1) // 2
            canvas.write(1, middle, fitted(name, _NAME_WIDTH - 1), style="bold")
            if layout := fan(len(hand), room):
                self._paint_fan(canvas, y, hand, *layout)
            elif len(card_list(hand)) <= room.width:
                canvas.prose(_NAME_WIDTH + 1, middle, card_list(hand))
            else:
                self._paint_ranks(canvas, middle, hand)
            y += room.height

    def _paint_fan(self, canvas: Canvas, y: int, hand: Cards, size: Size, step: int) -> None:
        for index, card in enumerate(hand):
            region = Region(_NAME_WIDTH + 1 + index * step, y, *size)
            draw_card(canvas, region, card, self.trump, showing=None if card == hand[-1] else step)

    def _paint_ranks(self, canvas: Canvas, y: int, hand: Cards) -> None:
        """Each suit once and then its ranks, unspaced: all 52 cards fit one line."""
        x = _NAME_WIDTH + 1
        for suit, cards in groupby(hand, lambda card: card.suit):
            x = canvas.write(x, y, SUIT_SIGNS[suit], canvas.suit_ink(suit), canvas.colours.face)
            for card in cards:
                style = "bold" if card == MAIJA else ""
                x = canvas.write(x, y, RANK_SIGNS[card.rank], *canvas.card_colours(card), style)
            x += 1
