"""Who sits at a network table."""

from mustamaija_tui.net.guest import Guest
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.ui.widgets.rows import Column, Rows


class SeatList(Rows):
    def __init__(self, guest: Guest) -> None:
        columns = [Column(2, accent=True), Column(), Column(38)]
        super().__init__(columns, lambda: len(guest.lobby.seats), self._seat, one_click=True)
        self._guest = guest

    def on_mount(self) -> None:
        self.styles.height = len(self._guest.lobby.seats)

    def _seat(self, index: int) -> tuple[str, str, str]:
        seat = self._guest.lobby.seats[index]
        name = shown_name(seat.name)
        if index == self._guest.viewer:
            state = _("you")
        elif seat.state == "away":
            state = _("away") if seat.kind == "human" else _("away; the computer plays")
        elif seat.state == "open":
            state = _("waiting for a guest…")
        else:
            state = _("at the table") if seat.kind == "human" else _("computer")
        return str(index + 1), name, state
