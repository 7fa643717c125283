"""What passes between the page's script and the host, which always come from one release.

The host sends HTML from the templates, in the language being spoken. Values are escaped unless
marked.
"""

import re
from base64 import b64encode
from functools import cache, lru_cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape
from msgspec import Struct, ValidationError, convert, field
from websockets import Headers, Response

from mustamaija_tui.engine.cards import DECK, MAIJA, RANK_SIGNS
from mustamaija_tui.net.protocol import Message, Token
from mustamaija_tui.sitting import commands, guidance, situation, talk
from mustamaija_tui.storage.tickets import new_token
from mustamaija_tui.table.lobby import Text
from mustamaija_tui.text import cards, narration, network, players, rules
from mustamaija_tui.text.language import LANGUAGES, _, current_language, ngettext, speaking

SHEETS = ("log", "rules", "reactions", "review", "menu")

_STATIC = Path(__file__).with_name("static")
_BY_SIGN = {cards.card_sign(card): card for card in DECK}
_CARDS = re.compile("|".join(_BY_SIGN))


class Kept(Struct):
    """The browser stores this and hands it back, so it outlives a reload, and the host too.

    A `borrowed` one is another person's. It stays in its tab, apart from the browser's own.
    """

    token: Token = field(default_factory=new_token)
    name: Text = ""
    watch: bool = False
    language: Text = ""
    muted: bool = False
    borrowed: bool = False


class Open(Message, frozen=True):
    """`code` is what the page's address ends in, and `seat` the token in a seat's own link."""

    code: Text
    kept: Any = None
    seat: Text = ""

    def read_kept(self) -> Kept:
        """A damaged store must not shut the browser out for good."""
        try:
            return convert(self.kept, Kept)
        except ValidationError:
            return Kept()


class Tap(Message, frozen=True):
    """`position` is that of the frame that was on show when the finger came down."""

    command: Text
    value: Text = ""
    position: int = 0


class Frame(Message, frozen=True, omit_defaults=True):
    """`parts` are HTML by element id, and `say` is for screen readers.

    `then` comes with the last frame: whether the script should connect again by itself.
    """

    parts: dict[str, str]
    title: str
    language: str
    position: int = 0
    turn: bool = False
    got_maija: bool = False
    say: tuple[str, ...] = ()
    kept: Kept | None = None
    then: Literal["retry", "stop"] | None = None


def document(code: str = "", trouble: str = "") -> Response:
    """The whole page in one answer: with a `code`, one that connects to the table."""
    script = (_STATIC / "page.js").read_text(encoding="utf-8")
    style = "".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob("*.css")))
    parts = render_parts("poster", words=trouble or _("Connecting…"), offline=True)
    template = _templates().get_template("document.html")
    html = template.render(code=code, parts=parts, script=script, style=style)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    body = html.encode()
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        # The browser itself then runs no other script, and tells no one the link.
        "Content-Security-Policy": f"default-src 'self' data:; script-src 'sha256-{digest}'; "
        "style-src 'unsafe-inline'; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    status = HTTPStatus.NOT_FOUND if trouble else HTTPStatus.OK
    return Response(status, status.phrase, Headers(headers), body)


def render_parts(stage: str, **values: object) -> dict[str, str]:
    """Each part has a template of its name, but for the stage, which has several."""
    values = {"sitting": None, "offline": False, "can_return": False, "review": None, **values}
    return {
        part: _templates().get_template(f"{stage if part == 'stage' else part}.html").render(values)
        for part in ("bar", "stage", "offline", *SHEETS)
    }


def last_frame(language: str, code: str) -> Frame:
    """A closed table may be opened again, so the page goes on knocking."""
    gone, passing = code == "table_gone", code in ("closed", "silent")
    with speaking(language):
        words = network.farewell(code)
        parts = render_parts("poster", words=words, offline=True, can_return=not (gone or passing))
    return Frame(parts, "Mustamaija", language, say=(words,), then="retry" if passing else "stop")


def spoken(sentence: str) -> str:
    """With its cards in words."""
    return _CARDS.sub(lambda found: cards.card_words(_BY_SIGN[found[0]]), sentence)


def _with_cards(sentence: str) -> Markup:
    """With its cards drawn as small ones, which a screen reader reads in words."""
    language = current_language()
    return Markup(_CARDS.sub(lambda found: _chip(found[0], language), escape(sentence)))


@cache  # The log's cards are drawn again with every frame.
def _chip(sign: str, _language: str) -> str:
    chip: Any = _templates().globals["chip"]
    return str(chip(_BY_SIGN[sign], cards.card_words(_BY_SIGN[sign])))


@lru_cache(maxsize=8)
def _as_qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(light="#fff", omitsize=True, svgclass="code"))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(with_cards=_with_cards, as_qr_code=_as_qr_code)
    for module in (commands, guidance, situation, talk, cards, narration, network, players, rules):
        environment.globals[module.__name__.rpartition(".")[2]] = module
    environment.globals.update(
        _=_,
        ngettext=ngettext,
        language=current_language,
        LANGUAGES=LANGUAGES,
        MAIJA=MAIJA,
        SHEETS=SHEETS,
        RANK_SIGNS=RANK_SIGNS,
    )
    for name in ("cards.html", "controls.html", "score.html"):  # Every template has their macros.
        macros = vars(environment.get_template(name).module).items()
        environment.globals.update(each for each in macros if isinstance(each[1], Macro))
    return environment
