"""A table with nobody at the host's keyboard, which makes the host's decisions itself."""

import asyncio
from collections.abc import Callable
from functools import partial

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.net.host import HostPlace
from mustamaija_tui.net.limits import Countdown
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name


async def keep_open(host: HostPlace, say: Callable[[str], None]) -> None:
    """Run the table and `say` what happens, until cancelled. Raises `Refusal` if it stops."""
    sitting = Sitting(host)
    assert sitting.scene.hosting
    for line in sitting.scene.hosting.lines():
        say(line)
    say(_("The game starts when every seat is taken. Ctrl+C closes the table."))
    caretaker = _Caretaker(host, sitting, say)
    try:
        await sitting.run()
    finally:
        caretaker.countdown.plan(None)
    assert host.client.stopped
    raise Refusal(host.client.stopped.words())


class _Caretaker:
    """Starts the game when the seats are full, and opens the seats that have been left for good."""

    def __init__(self, host: HostPlace, sitting: Sitting, say: Callable[[str], None]) -> None:
        self.countdown = Countdown()
        self._host = host
        self._sitting = sitting
        self._room = host.room
        self._say = say
        self._room.players_vouch = False  # They may be strangers, with no screen in common.
        sitting.listen(self._hear)
        self._hear(Changed())

    def _hear(self, news: News) -> None:
        match news:
            case Reset("deal"):
                self._say(_("Game {n} begins.", n=self._room.hosted.games))
            case Moved((*_events, Ended())):
                self._say(self._sitting.scene.status)
            case Notice(words, final=False):
                self._say(words())
        if self._claims_for_new_devices():
            asyncio.get_running_loop().call_soon(self._offer_links)
        self._plan()

    def _plan(self) -> None:
        """Count down to the next step: back to the lobby, opening a left seat, or starting."""
        room = self._room
        plan = self.countdown.plan
        gone = tuple(room.away())
        if room.started:
            deserted = self._host.over and not room.seated()
            plan("deserted" if deserted else None, room.limits.idle_wait, room.back_to_lobby)
        elif gone:
            plan(gone, room.limits.away_wait, partial(room.free_seat, gone[0]))
        else:
            plan("start" if room.full else None, 0, room.start)

    def _claims_for_new_devices(self) -> list[int]:
        """The claimed seats, except those asked for on a shared phone: the players decide those."""
        return [seat for seat, claim in self._room.claims.items() if claim.kind == "claim"]

    def _offer_links(self) -> None:
        """Turn claims down, as nobody is here to agree. The log gets a link to pass on."""
        for seat in self._claims_for_new_devices():
            self._room.settle_claim(seat, agree=False, refusal="seat_link_needed")
            address = self._host.addresses[0]
            token = self._room.hosted.holders[seat].token
            command = f"mustamaija join {address.seat_address(token)}"
            message = _("Someone asks for the seat of {name}. If it is them, pass this on: {link}")
            self._say(message.format(name=shown_name(self._room.away()[seat]), link=command))
            if self._room.hosted.web:
                self._say(_("In a browser: {link}", link=address.seat_link(token)))
