"""A table's port that also serves the page: one document at the link, and its WebSocket."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

from websockets import Request, Response

from mustamaija_tui.net.address import read_invitation, seat_token
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.server import Server, read_message
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.protocol import Declined
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.text.language import LANGUAGES, _, speaking
from mustamaija_tui.text.network import farewell
from mustamaija_tui.web.messages import Open
from mustamaija_tui.web.rendering import document, last_frame
from mustamaija_tui.web.visit import Visit


class WebServer(Server):
    def __init__(
        self, file: TableFile, pause: Callable[[], float], limits: Limits | None = None
    ) -> None:
        super().__init__(file, pause, limits)
        self._pages: dict[str, Connection] = {}

    async def answer_request(self, connection: Connection, request: Request) -> Response:
        # websockets hangs up soon after its buffer is nearly empty, too soon for a slow phone.
        connection.transport.set_write_buffer_limits(0)
        with speaking(_language_asked(request)):
            if trouble := await self._trouble_with_link(connection, request.path):
                return document(trouble=trouble)
            return document(invitation=self.hosted.invitation)

    async def converse(self, connection: Connection) -> None:
        assert connection.request
        if not (self.hosted.web and connection.request.path.endswith("?page")):
            return await super().converse(connection)
        language = _language_asked(connection.request)
        connection.last_words = partial(last_frame, language)
        opening: Open = read_message(await self.first_message(connection), Open)
        kept, linked = opening.read_kept(), seat_token(opening.fragment)
        kept.language = kept.language if kept.language in LANGUAGES else language
        connection.last_words = lambda code: last_frame(kept.language, code)
        if linked and self.host.knows(linked):
            kept.token, kept.watch = linked, False
        await self.check_invitation(connection, opening.invitation, kept.token)
        self._make_room(kept.token)
        self._pages[kept.token] = connection
        try:
            await Visit(self, connection, kept).run()
        finally:
            if self._pages.get(kept.token) is connection:
                del self._pages[kept.token]

    def _make_room(self, token: str) -> None:
        """Pages that only stand at the door never keep a player from their seat."""
        if older := self._pages.pop(token, None):
            older.dismiss("replaced")
        elif len(self._pages) >= self.limits.browsers and not self.host.knows(token):
            raise Declined("too_many_browsers")

    async def _trouble_with_link(self, connection: Connection, path: str) -> str:
        """The punctuation of a message that the link was in does no harm."""
        ending = unquote(path.partition("?")[0]).rstrip("/.,;:!)>\"' ").rpartition("/")[2]
        if not read_invitation(ending):
            return _(
                "This link is not whole. It should end in the invitation's 16 characters: "
                "check it with the host, or scan the QR code."
            )
        try:
            await self.check_invitation(connection, ending)
        except Declined as declined:
            if declined.code != "wrong_invitation":
                return farewell(declined.code)
            return _("This link is mistyped, or its table is gone. Ask the host for a new link.")
        if not self.hosted.web:
            return _("This table is not open to browsers. The host can allow them with --web.")
        return ""


def _language_asked(request: Request) -> str:
    header = ",".join(request.headers.get_all("Accept-Language")).lower()
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", header)
    return next((code for code in asked if code in LANGUAGES), "en")
