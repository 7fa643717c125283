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
    """The whole page in one answer. It connects to the table of the `code`, or tells a trouble."""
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
    digest = b64encode(sha256(script.encode()).digest()).decode()
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        # With these the browser runs no other script, and tells no one the link.
        "Content-Security-Policy": f"default-src 'self' data:; script-src 'sha256-{digest}'; "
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
