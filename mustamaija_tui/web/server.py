"""A table's server that also serves browsers: the page over HTTP, and the page's WebSocket.

A browser's link ends in the table's secret page code. A terminal's address ends in the invitation.
"""

import asyncio
import re
from functools import partial
from secrets import compare_digest
from urllib.parse import unquote

from websockets import Request, Response

from mustamaija_tui.net.invitation import read_invitation, read_page_code
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.reception import Reception
from mustamaija_tui.net.server import Connection, Server, read_message
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.text.language import LANGUAGES, _, speaking
from mustamaija_tui.text.network import dismissal, farewell
from mustamaija_tui.web.document import document
from mustamaija_tui.web.messages import BrowserStore, Open
from mustamaija_tui.web.privacy import comes_privately
from mustamaija_tui.web.tab import Tab, last_frame


class WebServer(Server):
    """A server that takes guests in browsers as well as those in terminals."""

    def __init__(self, file: TableFile, limits: Limits | None = None) -> None:
        super().__init__(file, limits)
        self._pages: dict[str, Connection] = {}  # The open pages, by their owners' tokens.
        self._reception = Reception(self)

    def answer_request(self, connection: Connection, request: Request) -> Response | None:
        """Answer an HTTP request with the page. Returning None lets a WebSocket open instead."""
        if any("websocket" in value.lower() for value in request.headers.get_all("Upgrade")):
            return None
        # websockets closes the connection soon after the write buffer falls below its limit.
        # A limit of zero makes it wait until a slow phone has been sent the whole page.
        connection.transport.set_write_buffer_limits(0)
        # A link that was copied from a message may end in that message's punctuation.
        path = unquote(request.path.partition("?")[0]).rstrip("/.,;:!)>\"' ")
        link_end = path.rpartition("/")[2]
        code = read_page_code(link_end)
        with speaking(_language_asked(request)):
            trouble = self._trouble(connection, request, link_end)
            if trouble or not code:
                return document(trouble=trouble)
            return document(code)

    async def converse(self, connection: Connection) -> None:
        """Serve one WebSocket until it closes. A page's address ends in `?page`.

        Any other connection is a terminal's, which the base class serves.
        """
        request = connection.request
        if not (request and self.hosted.web and request.path.endswith("?page")):
            return await super().converse(connection)
        language = _language_asked(request)
        # A goodbye is in the browser's language, until the guest's own choice has been read.
        connection.goodbye_message = partial(last_frame, language)
        async with asyncio.timeout(self.limits.hello_wait):
            opening: Open = read_message(await connection.recv(), Open)
        store = opening.read_store()
        if store.language not in LANGUAGES:
            store.language = language
        connection.goodbye_message = lambda code: last_frame(store.language, code)
        if not comes_privately(connection.peer, request.headers):
            raise dismissal("not_private")
        if not self._is_page_code(opening.code):
            # The link was good when the page was served, so the table has changed since.
            raise dismissal("table_gone")
        self._reception.follow_seat_link(store, opening.seat)
        self._make_room_for_page(store)
        self._pages[store.token] = connection
        try:
            await Tab(self._reception, connection, store, self.limits).run()
        finally:
            if self._pages.get(store.token) is connection:
                del self._pages[store.token]

    def _make_room_for_page(self, store: BrowserStore) -> None:
        """Close this browser's older page, or raise `Refusal` if too many pages are open.

        The limit does not apply to a browser that has a seat, so visitors cannot lock a player out.
        """
        if older := self._pages.pop(store.token, None):
            older.dismiss("replaced")
        elif len(self._pages) >= self.limits.browsers and not self._reception.has_seat(store):
            raise dismissal("too_many_browsers")

    def _trouble(self, connection: Connection, request: Request, link_end: str) -> str:
        """Why a browser whose link ends in `link_end` gets no page. Empty if it gets one."""
        if not comes_privately(connection.peer, request.headers):
            return farewell("not_private")
        if read_invitation(link_end):
            return _(
                "This address is for the join command in a terminal. "
                "Ask the host for the link for a browser."
            )
        if not read_page_code(link_end):
            return _(
                "This link is not whole. It should end in a code of 16 characters: "
                "check it with the host, or scan the QR code."
            )
        if not self._is_page_code(link_end):
            return _("This link is mistyped, or its table is gone. Ask the host for a new link.")
        if not self.hosted.web:
            return _("This table is not open to browsers. The host can allow them with --web.")
        return ""

    def _is_page_code(self, text: str) -> bool:
        """Whether the text is a code that opens this table's page.

        Before protocol 3 the invitation opened the page too, and a browser may have stored its
        seat under it. That old invitation no longer admits a terminal.
        """
        code = read_page_code(text)
        accepted = (self.hosted.page_code, self.hosted.old_invitation)
        return code is not None and any(compare_digest(code, each) for each in accepted)


def _language_asked(request: Request) -> str:
    """The first of the browser's languages that the game speaks, or English."""
    header = ",".join(request.headers.get_all("Accept-Language")).lower()
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", header)
    return next((code for code in asked if code in LANGUAGES), "en")
