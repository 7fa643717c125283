"""Every hand and the draw pile, face up, for the replay."""

from itertools import groupby

from textual.geometry import Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import MAIJA, RANK_SIGNS, Cards
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import matches_its_number
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, fitted_name
from mustamaija_tui.ui.card_art import draw_card
from mustamaija_tui.ui.widgets.follower import Follower
from mustamaija_tui.ui.widgets.hand import cards_after, fan
from mustamaija_tui.ui.widgets.painted import Painted
from mustamaija_tui.ui.widgets.story import wrapped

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
            canvas.write(1, middle, fitted_name(name, _NAME_WIDTH - 1), style="bold")
            if layout := fan(len(hand), room):
                self._paint_fan(canvas, y, hand, *layout)
            elif len(lines := wrapped(card_list(hand), room.width)) <= room.height:
                for row, line in enumerate(lines, middle - (len(lines) - 1) // 2):
                    canvas.prose(_NAME_WIDTH + 1, row, line)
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
            x = canvas.write(
                x, y, SUIT_SIGNS[suit], canvas.colours.of_suit(suit), canvas.colours.face
            )
            for card in cards:
                style = "bold" if card == MAIJA else ""
                x = canvas.write(x, y, RANK_SIGNS[card.rank], *canvas.colours.of_card(card), style)
            x += 1


class OpenPile(Painted):
    """The order of the pile was fixed before the first move, and anyone can deal it again."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._stock = record.game.start.stock
        self._number = record.deal if matches_its_number(record) else None

    def paint(self, canvas: Canvas) -> None:
        cards = wrapped(card_list(self._stock), min(canvas.width - 4, 60))
        y = max((canvas.height - len(cards) - 3) // 2, 0)
        if self._stock:
            canvas.centre(y, _("The pile as it was dealt, top card first:"), style="bold")
        for row, line in enumerate(cards, y + 1):
            canvas.centre(row, line)
        if self._number is not None:
            checked = _("Checked: every card lies as deal {n} puts it.", n=self._number)
            canvas.centre(y + len(cards) + 2, f"✓ {checked}", canvas.colours.accent)
