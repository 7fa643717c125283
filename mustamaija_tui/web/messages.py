"""What passes between the page's script and the host, which always come from one release."""

from typing import Any, Literal

from msgspec import ValidationError, convert

from mustamaija_tui.net.protocol import Message
from mustamaija_tui.net.reception import Owner
from mustamaija_tui.table.lobby import Text


class Kept(Owner):
    """What the browser stores and hands back, so that it outlives a reload, and the host too."""

    language: Text = ""
    muted: bool = False


class Open(Message, frozen=True):
    """The script's first message."""

    code: Text  # What the page's address ends in.
    kept: Any = None
    seat: Text = ""  # The token in a seat's own link.

    def read_kept(self) -> Kept:
        """The browser's store, or a new one: a damaged store must not shut it out for good."""
        try:
            return convert(self.kept, Kept)
        except ValidationError:
            return Kept()


class Tap(Message, frozen=True):
    """The press of a button."""

    command: Text
    value: Text = ""
    position: int = 0  # That of the frame that was on show when the finger came down.


class Frame(Message, frozen=True, omit_defaults=True):
    """What has changed on the page."""

    parts: dict[str, str]  # HTML, by the id of the element that it goes in.
    title: str
    language: str
    logged: str = ""  # HTML to put at the top of the log.
    position: int = 0  # It changes whenever there is something new to decide.
    turn: bool = False
    got_maija: bool = False
    say: tuple[str, ...] = ()  # For a screen reader.
    kept: Kept | None = None
    then: Literal["retry", "stop"] | None = None  # In the last frame: whether to connect again.
