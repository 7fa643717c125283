"""Who sits at a network table."""

from textual.binding import Binding

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.wording import seat_state
from mustamaija_tui.ui.widgets.controls import ShortList, columns

SEAT_KEYS = [Binding(str(seat + 1), f"seat({seat})", show=False) for seat in range(6)]


class SeatList(ShortList):
    def __init__(self, guest: RemoteClient, state_width: int = 20) -> None:
        super().__init__(id="seats")
        self._guest, self._widths = guest, (1, 21, state_width)
        self.show_seats()

    def choose(self, seat: int) -> None:
        if seat < self.option_count:
            self.highlighted = seat
            self.action_select()

    def show_seats(self) -> None:
        guest = self._guest
        rows = (
            (str(it.seat + 1), it.with_level, seat_state(guest, it.seat)) for it in guest.labels
        )
        self.show({row[0]: columns(row, self._widths) for row in rows})
