"""What the host passes on: as text, to the clipboard, and as a QR code for phones."""

from collections import deque

from textual.app import ComposeResult
from textual.containers import Vertical

from mustamaija_tui.net.host.reach import who_can_reach
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.screens.scene import Dialog, Scene
from mustamaija_tui.ui.widgets.forms import ActionButton, Prose
from mustamaija_tui.ui.widgets.painted import Painted, Restyled

_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


class Invitation(Vertical, Restyled):
    """A machine on several networks has an address in each; one is shown at a time."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._addresses = deque(server.addresses)

    def compose(self) -> ComposeResult:
        yield Prose(self._introduction)
        yield Prose(lambda: "\n".join(f"  {line}" for line in self._lines()), "address")
        yield Prose(lambda: who_can_reach(self._server.bound), "muted")

    def buttons(self, scene: Scene) -> ComposeResult:
        yield ActionButton("copy_invitation", lambda: _("Copy"))
        if self._server.hosted.web and not scene.mustamaija.ascii_only:
            yield ActionButton("show_code", lambda: _("QR code"))
        if len(self._addresses) > 1:
            yield ActionButton("next_address", lambda: _("Another address"))

    def copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(self._lines()))
        self.scene.say(_("Copied, if the terminal allows it."))

    def show_code(self) -> None:
        self.app.push_screen(CodeDialog(self._addresses[0].link))

    def next_address(self) -> None:
        self._addresses.rotate(-1)
        self.scene.restyle()

    def _introduction(self) -> str:
        if self._server.hosted.web:
            return _("Pass on the command, or the link for a browser:")
        return _("Pass this on to the other players:")

    def _lines(self) -> list[str]:
        address = self._addresses[0]
        return [f"mustamaija join {address}", *([address.link] if self._server.hosted.web else [])]


class Inviting(Scene):
    """A screen with an `Invitation` and its buttons."""

    def action_copy_invitation(self) -> None:
        self.query_one(Invitation).copy()

    def action_show_code(self) -> None:
        self.query_one(Invitation).show_code()

    def action_next_address(self) -> None:
        self.query_one(Invitation).next_address()


class CodeDialog(Dialog):
    HEADING = N_("Scan with a phone's camera")

    def __init__(self, link: str) -> None:
        super().__init__(classes="dialog code")
        self._link = link

    def content(self) -> ComposeResult:
        yield QrCode(self._link)


class QrCode(Painted):
    def __init__(self, text: str) -> None:
        import segno

        super().__init__()
        self._rows = list(map(tuple, segno.make_qr(text).matrix_iter(border=2)))
        self._rows.append(self._rows[0])  # A line of text holds two rows, and their number is odd.
        self.styles.width, self.styles.height = len(self._rows[0]), len(self._rows) // 2

    def paint(self, canvas: Canvas) -> None:
        for y, (upper, lower) in enumerate(zip(self._rows[::2], self._rows[1::2], strict=True)):
            line = "".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
            canvas.write(0, y, line, "#000000", "#ffffff")
