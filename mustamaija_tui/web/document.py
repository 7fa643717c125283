"""The HTTP answer that a browser gets at the table's link."""

from base64 import b64encode
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from websockets import Headers, Response

from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.web.painter import SHEETS, offline_parts
from mustamaija_tui.web.templating import render

_STATIC = Path(__file__).with_name("static")


def document(code: str = "", trouble: str = "") -> Response:
    """The HTTP response with the whole page, its script and its styles inline.

    The page connects to the table whose page code is `code`. If a `trouble` message is given, the
    page only shows that message, and the status is 404.
    """
    script = _joined("*.js")
    style = _joined("*.css")
    body = render(
        "document",
        code=code,
        language=current_language(),
        parts=offline_parts(trouble or _("Connecting…")),
        sheets=SHEETS,
        script=script,
        style=style,
    ).encode()
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        # These headers let only our script run, and keep the secret link out of referrers.
        "Content-Security-Policy": f"default-src 'self' data:; script-src 'sha256-{script_hash}'; "
        "style-src 'unsafe-inline'; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    status = HTTPStatus.NOT_FOUND if trouble else HTTPStatus.OK
    return Response(status, status.phrase, Headers(headers), body)


def _joined(pattern: str) -> str:
    """The text of all the static files that match, in the order of their names."""
    return "".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob(pattern)))
