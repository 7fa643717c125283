"""What a browser may ask of the table's port. Every path begins with the invitation."""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl, unquote

from websockets import Request, Response

from mustamaija_tui.net.address import Address, read_invitation
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.invitation_check import InvitationCheck
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.protocol import TOKEN_PATTERN, Declined
from mustamaija_tui.net.seating import clean_name
from mustamaija_tui.net.web.page import asset, assets_folder, page
from mustamaija_tui.net.web.terminal import Terminal, Visitor
from mustamaija_tui.storage.tickets import Ticket
from mustamaija_tui.text.language import LANGUAGES

_PAGE = re.compile(r"/(?P<invitation>[\w-]+)(?P<slash>/(?P<asset>[\w.]*))?(\?.*)?", re.ASCII)
# The emulator adds the query itself, so the visitor's details travel in the path.
_TERMINAL = re.compile(r"/(?P<invitation>[^/]+)/terminal/(?P<details>[^/?]*)\??(?P<size>.*)")


class BrowserDoor:
    def __init__(
        self, gate: InvitationCheck, address: Callable[[], Address], limits: Limits
    ) -> None:
        assets_folder()
        self._gate, self._address, self._limits = gate, address, limits
        self._terminals: dict[Connection, str] = {}

    async def fetch(self, connection: Connection, request: Request) -> Response | None:
        asked = _PAGE.fullmatch(request.path)
        if not asked or not read_invitation(asked["invitation"]):
            return None
        try:
            await self._gate.check(connection.peer, asked["invitation"])
        except Declined:
            return None
        # websockets hangs up soon after its buffer is nearly empty, too soon for a slow phone.
        connection.transport.set_write_buffer_limits(0)
        if asked["asset"]:
            return asset(asked["asset"], ",".join(request.headers.get_all("Accept-Encoding")))
        base = "./" if asked["slash"] else f"./{asked['invitation']}/"
        return page(base, ",".join(request.headers.get_all("Accept-Language")))

    def is_terminal(self, path: str) -> bool:
        return bool(_TERMINAL.fullmatch(path))

    async def run_terminal(self, connection: Connection) -> None:
        """Raises `Declined`."""
        assert connection.request
        asked = _TERMINAL.fullmatch(connection.request.path)
        assert asked
        await self._gate.check(connection.peer, asked["invitation"])
        visitor = self._visitor(dict(parse_qsl(unquote(asked["details"]))))
        for other, token in self._terminals.items():
            if token == visitor.ticket.token:
                other.dismiss("replaced")
        if len(self._terminals) >= self._limits.browsers:
            raise Declined("too_many_browsers")
        self._terminals[connection] = visitor.ticket.token
        try:
            await Terminal(connection).run(visitor, dict(parse_qsl(asked["size"])))
        finally:
            del self._terminals[connection]

    def _visitor(self, details: dict[str, str]) -> Visitor:
        token, language = details.get("token", ""), details.get("language", "")
        if not re.search(TOKEN_PATTERN, token) or language not in LANGUAGES:
            raise Declined("malformed")
        name, watch = clean_name(details.get("name", "")), details.get("watch") == "true"
        return Visitor(Ticket(str(self._address()), name, watch, token), language)
