"""Showing the host how guests get in: the command, the link and its QR code."""

from typing import Any

import segno
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from mustamaija_tui.engine.rules import SEAT_COUNTS
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.scene import Hosting
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.network.lobby import SeatList
from mustamaija_tui.ui.page import Dialog, Page
from mustamaija_tui.ui.widgets.controls import ActionButton, Prose

SEAT_KEYS = [Binding(str(n + 1), f"seat({n})", show=False) for n in range(max(SEAT_COUNTS))]

_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def _qr_code(link: str) -> str:
    """The link's QR code in text, where each line holds two rows of the code."""
    rows = [tuple(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    blank_row = rows[0]  # It is part of the border.
    rows.append(blank_row)  # A QR code has an odd number of rows, and they are needed in pairs.
    lines = []
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        lines.append("".join(_HALF_BLOCKS[dots] for dots in zip(upper, lower, strict=True)))
    return "\n".join(lines)


class CodeDialog(Dialog[None]):
    """A dialog that shows the invitation's QR code."""

    HEADING = N_("Scan with a phone's camera")

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code

    def content(self) -> ComposeResult:
        yield Prose(self._code, id="code")


class Inviting(Page[Any]):
    """A base for the host's screens that show the invitation and a list of seats."""

    sitting: Sitting

    @property
    def hosting(self) -> Hosting:
        hosting = self.sitting.scene.hosting
        assert hosting
        return hosting

    @property
    def invitation(self) -> str:
        """The text to pass to guests: the command that joins, and any link for a browser."""
        first = self.hosting.invitations[0]
        command = f"mustamaija join {first.address}"
        return f"{command}\n{first.link}" if first.link else command

    @property
    def code(self) -> str:
        """The QR code of the link for browsers. Empty if there is no link, or only ASCII works."""
        link = self.hosting.invitations[0].link
        return _qr_code(link) if link and not self.app.ascii_only else ""

    def invitation_paragraph(self) -> ComposeResult:
        if self.hosting.invitations[0].link:
            yield Prose(_("Pass on the command, or the link for a browser:"))
        else:
            yield Prose(_("Pass this on to the other players:"))
        yield Prose(self.invitation, id="invitation")

    def invitation_buttons(self, code_shown: bool = False) -> ComposeResult:
        """The buttons that copy the invitation, show its QR code and change its address.

        The QR code gets no button if it is already on the screen, which `code_shown` tells.
        """
        yield ActionButton(_("Copy"), "copy_invitation")
        if self.code and not code_shown:
            yield ActionButton(_("QR code"), "show_code")
        if offer := self.sitting.scene.offers.get("next_address"):
            yield ActionButton(offer.label, "next_address")

    def action_seat(self, seat: int) -> None:
        raise NotImplementedError

    @on(SeatList.OptionSelected)
    def _choose_seat(self, event: SeatList.OptionSelected) -> None:
        if self.is_active:
            self.action_seat(event.option_index)

    def action_copy_invitation(self) -> None:
        self.say(self.app.copy(self.invitation))

    def action_show_code(self) -> None:
        self.app.push_screen(CodeDialog(self.code))

    async def action_next_address(self) -> None:
        """Show the invitation for the next of this machine's network addresses."""
        self.sitting.act(Action("next_address"))
        await self.recompose()
