"""The page that a browser gets, and the terminal emulator that textual-serve brings for it."""

import gzip
import json
import re
from functools import cache
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template

from websockets import Headers, Response

from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import LANGUAGES, _, current_language, set_language
from mustamaija_tui.text.network import farewell

_ASSETS = {
    "textual.js": ("js/textual.js", "text/javascript; charset=utf-8"),
    "xterm.css": ("css/xterm.css", "text/css; charset=utf-8"),
    "mono.ttf": ("fonts/RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}
_FAREWELLS = ("closed", "replaced", "table_full", "too_many_browsers", "too_many_spectators")
# The browser itself then refuses anything from another host, and tells no one the invitation.
_GUARDS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Connection": "close",
}


def web_installed() -> bool:
    return find_spec("textual_serve") is not None


def assets_folder() -> Path:
    """Raises `Refusal` without the optional extra."""
    spec = find_spec("textual_serve")
    if not spec or not spec.origin:
        raise Refusal(
            _(
                "Guests in a browser need the web extra. "
                'Install it in the project\'s folder with: pip install ".[web]"'
            )
        )
    return Path(spec.origin).with_name("static")


def asset(name: str, accepted_encodings: str) -> Response | None:
    if name not in _ASSETS:
        return None
    path, kind = _ASSETS[name]
    packed = "gzip" in accepted_encodings
    response = _response(_contents(path, packed), kind, "private, max-age=86400")
    if packed:
        response.headers["Content-Encoding"] = "gzip"
    return response


def page(base: str, accepted_languages: str) -> Response:
    """`base` leads from the page to its assets. It is relative, so a proxy may move both."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", accepted_languages.lower())
    language = next((code for code in asked if code in LANGUAGES), "en")
    values = {"base": base, "language": language, **_words(language)}
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    html = template.substitute({name: escape(value) for name, value in values.items()})
    return _response(html.encode(), "text/html; charset=utf-8", "no-store")


@cache
def _contents(path: str, packed: bool) -> bytes:
    data = (assets_folder() / path).read_bytes()
    return gzip.compress(data, 6) if packed else data


def _words(language: str) -> dict[str, str]:
    hosts_language = current_language()
    set_language(language)
    try:
        return {
            "invited": _("You are invited to a game of cards."),
            "name": _("Your name"),
            "play": _("Take a seat"),
            "watch": _("Just watch"),
            "wait": _("Connecting…"),
            "lost": _("The connection is lost. Trying again…"),
            "left": _("You have left the table."),
            "back": _("Back to the table"),
            "turn": _("Turn the phone sideways for larger text."),
            "failed": _("The host could not show the table."),
            "farewells": json.dumps({code: farewell(code) for code in _FAREWELLS}),
        }
    finally:
        set_language(hosts_language)


def _response(body: bytes, kind: str, caching: str) -> Response:
    fields = {"Content-Type": kind, "Content-Length": str(len(body)), "Cache-Control": caching}
    return Response(200, "OK", Headers(fields | _GUARDS), body)
