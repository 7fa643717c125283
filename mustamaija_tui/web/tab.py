"""One open page's connection. Taps go to its `Phone`, and frames (page updates) are sent back."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from websockets import ConnectionClosed

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.net.limits import Allowance, Limits
from mustamaija_tui.net.phone import Phone
from mustamaija_tui.net.protocol import encode
from mustamaija_tui.net.reception import Reception
from mustamaija_tui.net.server import Connection, read_message
from mustamaija_tui.sitting.news import News
from mustamaija_tui.table.updates import Moved
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import LANGUAGES, _, speaking
from mustamaija_tui.text.network import farewell
from mustamaija_tui.web.cards import spoken
from mustamaija_tui.web.messages import BrowserStore, Frame, Tap
from mustamaija_tui.web.painter import Painter, offline_parts
from mustamaija_tui.web.sheets import Device
from mustamaija_tui.web.taps import action_of

_LONGEST_LINK = 200


class Tab:
    """The host's end of one browser tab: it reads the taps, and keeps the page up to date."""

    def __init__(
        self, reception: Reception, connection: Connection, store: BrowserStore, limits: Limits
    ) -> None:
        self._connection = connection
        self._store = store
        self._limits = limits
        self._link = _link_of(connection)
        self._allowance = Allowance(limits.requests_at_once, limits.requests_per_second)
        self._told_to_slow_down = False
        self._changed = asyncio.Event()
        self._painter = Painter()
        self._phone = Phone(reception, store, self._hear, connection.guard)

    async def run(self) -> None:
        """Serve the page until the browser hangs up. Raises `Refusal` to send it away."""
        painting = asyncio.create_task(self._keep_painting())
        try:
            with self._explaining_refusals():
                self._phone.begin()
            async for data in self._connection:
                if self._connection.dismissed:
                    return
                # Too many taps in a short time are ignored. The guest is not sent away for them.
                if self._allowance.spend():
                    self._told_to_slow_down = False
                    await self._obey(read_message(data, Tap))
                else:
                    self._tell_of_dropped_tap()
        finally:
            painting.cancel()
            self._phone.end()

    async def _obey(self, tap: Tap) -> None:
        """Do what a tap asks. Language and sound are set here, and the phone handles all else."""
        if tap.command == "language":
            if tap.value in LANGUAGES:
                self._store.language = tap.value
        elif tap.command == "sound":
            self._store.muted = tap.value == "off"
        else:
            with self._explaining_refusals():
                remaining_work = self._phone.act(action_of(tap.command, tap.value), tap.position)
                if remaining_work:  # A slow action returns a coroutine that finishes it.
                    await remaining_work
        self._changed.set()

    def _tell_of_dropped_tap(self) -> None:
        """Tell the guest that their taps come too fast, but only once for a run of ignored taps."""
        if not self._told_to_slow_down:
            self._told_to_slow_down = True
            self._phone.say(lambda: _("Too many taps at once. Wait a moment."))
            self._changed.set()

    @contextmanager
    def _explaining_refusals(self) -> Iterator[None]:
        """Run the block in the guest's language. If it is refused, show the guest why.

        The refusal, or the error about an illegal move, is not raised further.
        """
        with speaking(self._store.language):
            try:
                yield
            except (IllegalMove, BadNotation) as error:
                self._phone.say(partial(explain, error))
            except Refusal as refusal:
                self._phone.say(partial(str, refusal))

    def _hear(self, news: News) -> None:
        """Have the page redrawn after any news from the table."""
        if isinstance(news, Moved):
            self._allowance.refill()  # A fast game needs many taps, so each move allows more.
        self._changed.set()

    async def _keep_painting(self) -> None:
        """Send a frame after each change. Changes made during a slow send share the next frame.

        A frame is also sent after a while with no change, so the page knows that it is connected.
        """
        with self._connection.guard(), suppress(ConnectionClosed):
            while not self._connection.dismissed:
                self._changed.clear()
                with speaking(self._store.language):
                    frame = self._frame()
                await self._connection.send(encode(frame))
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._limits.ping_wait):
                        await self._changed.wait()

    def _frame(self) -> Frame:
        """The next update to send: the page's changed parts, and its current state."""
        store = self._store
        visit = self._phone.look()
        changes = self._painter.paint(visit, Device(self._link, store.muted))
        return Frame(
            changes.parts,
            title=_("Your turn – Mustamaija") if visit.own_turn else "Mustamaija",
            language=store.language,
            logged=changes.logged,
            position=visit.decision,
            turn=visit.own_turn,
            got_maija=visit.got_maija,
            say=tuple(spoken(sentence) for sentence in visit.speech),
            kept=store,
        )


def last_frame(language: str, code: str) -> Frame:
    """The frame that tells the page why the host hangs up. `code` names the reason."""
    is_temporary = code in ("closed", "silent")  # A closed table may be opened again.
    # The page retries by itself after a temporary trouble. Otherwise it offers a button, unless
    # the link can never work.
    can_return = not is_temporary and code not in ("table_gone", "not_private")
    with speaking(language):
        words = farewell(code)
        parts = offline_parts(words, can_return)
    return Frame(
        parts,
        title="Mustamaija",
        language=language,
        say=(words,),
        then="retry" if is_temporary else "stop",
    )


def _link_of(connection: Connection) -> str:
    """The table's link, with the address that this browser used to reach it."""
    request = connection.request
    assert request
    origin = "".join(request.headers.get_all("Origin"))
    path = request.path.partition("?")[0]
    return (origin + path)[:_LONGEST_LINK]
