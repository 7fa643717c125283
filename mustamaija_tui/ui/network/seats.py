"""Who sits at a network table."""

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.ui.network.form_rows import FormRows
from mustamaija_tui.ui.widgets.rows import Column


class SeatList(FormRows):
    def __init__(self, guest: RemoteClient) -> None:
        columns = [Column(2, accent=True), Column(), Column(38)]
        super().__init__(columns, lambda: len(guest.lobby.seats), self._seat, one_click=True)
        self._guest = guest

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
