"""What the page's script and the host say to each other. Both always come from one release."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert, field

from mustamaija_tui.net.protocol import Message, Token
from mustamaija_tui.storage.tickets import new_token
from mustamaija_tui.table.lobby import Text


class KeptDraft(Struct, frozen=True):
    """`cards` are the hand and the challenge that the half-built `move` belongs to."""

    cards: Annotated[str, Meta(max_length=300)]
    move: Text
    target: Text


class Kept(Struct):
    """The browser stores this and hands it back, so it outlives a reload, and the host too.

    A `borrowed` one is another person's. It stays in its tab, apart from the browser's own.
    """

    token: Token = field(default_factory=new_token)
    name: Text = ""
    watch: bool = False
    language: Text = ""
    draft: KeptDraft | None = None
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
