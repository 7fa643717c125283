"""The messages between the page's script and the host.

They need no version number, because the host itself serves the script.
"""

from typing import Any, Literal

from msgspec import ValidationError, convert

from mustamaija_tui.net.protocol import Message
from mustamaija_tui.net.reception import Owner
from mustamaija_tui.table.lobby import Text


class BrowserStore(Owner):
    """What the browser stores and sends back on connecting: who uses it, and their settings.

    Kept in the browser, it survives both a reload of the page and a restart of the host.
    """

    language: Text = ""
    muted: bool = False


class Open(Message, frozen=True):
    """The script's first message."""

    code: Text  # What the page's address ends in.
    kept: Any = None  # The browser's store, as yet unchecked. `read_store` checks it.
    seat: Text = ""  # The token in a seat's own link.

    def read_store(self) -> BrowserStore:
        """The store that the browser sent, or a new one if that is missing or damaged.

        Raising an error instead would shut the browser out for good.
        """
        try:
            return convert(self.kept, BrowserStore)
        except ValidationError:
            return BrowserStore()


class Tap(Message, frozen=True):
    """The press of a button."""

    command: Text
    value: Text = ""
    position: int = 0  # The `position` of the frame on show when the finger came down.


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
    kept: BrowserStore | None = None
    then: Literal["retry", "stop"] | None = None  # In the last frame: whether to connect again.
