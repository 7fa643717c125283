"""What the host passes on: as text, to the clipboard, and as a QR code for phones."""

from collections import deque

import segno
from textual.app import ComposeResult

from mustamaija_tui.net.server import Server
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose

_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


class Invitation:
    """A machine on several networks has an address in each; one is shown at a time."""

    def __init__(self, server: Server) -> None:
        self.web = server.hosted.web
        self._addresses = deque(server.addresses)

    @property
    def text(self) -> str:
        address = self._addresses[0]
        return f"mustamaija join {address}" + (f"\n{address.link}" if self.web else "")

    @property
    def code(self) -> str:
        rows = list(map(tuple, segno.make_qr(self._addresses[0].page).matrix_iter(border=2)))
        rows.append(rows[0])  # A line of text holds two rows, and their number is odd.
        lines = (zip(*pair, strict=True) for pair in zip(rows[::2], rows[1::2], strict=True))
        return "\n".join("".join(map(_HALF_BLOCKS.__getitem__, line)) for line in lines)

    def turn(self) -> None:
        self._addresses.rotate(-1)

    def paragraph(self) -> ComposeResult:
        if self.web:
            yield Prose(_("Pass on the command, or the link for a browser:"))
        else:
            yield Prose(_("Pass this on to the other players:"))
        yield Prose(self.text, id="invitation")

    def buttons(self, with_code: bool) -> ComposeResult:
        yield ActionButton(_("Copy"), "copy_invitation")
        if with_code:
            yield ActionButton(_("QR code"), "show_code")
        if len(self._addresses) > 1:
            yield ActionButton(_("Another address"), "next_address")


class CodeDialog(Dialog[None]):
    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._invitation = invitation

    @property
    def heading(self) -> str:
        return _("Scan with a phone's camera")

    def content(self) -> ComposeResult:
        yield Prose(self._invitation.code, id="code")
