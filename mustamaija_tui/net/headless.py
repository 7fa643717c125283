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
        caretaker.countdown.stop()
    assert host.client.stopped
    raise Refusal(host.client.stopped.words())


class _Caretaker:
    """Makes the decisions that a host would make, and logs what happens with `say`.

    It starts the game when the seats are full, and frees the seats of those who do not come back.
    """

    def __init__(self, host: HostPlace, sitting: Sitting, say: Callable[[str], None]) -> None:
        self.countdown = Countdown()
        self._host = host
        self._sitting = sitting
        self._room = host.room
        self._say = say
        # The players may be strangers to each other, so they cannot confirm who claims a seat.
        self._room.players_vouch = False
        sitting.listen(self._hear)
        self._hear(Changed())  # The table may be ready to start already.

    def _hear(self, news: News) -> None:
        """Log the news if it is worth a line, and then do what the table's new state calls for."""
        match news:
            case Reset("deal"):
                self._say(_("Game {n} begins.", n=self._room.hosted.games))
            case Moved((*_events, Ended())):  # The game has ended, so the status is its result.
                self._say(self._sitting.scene.status)
            case Notice(words, final=False):
                self._say(words())
        if self._claims_for_new_devices():
            # The room is still sending out this news, so the claims are answered after that.
            asyncio.get_running_loop().call_soon(self._offer_links)
        self._plan()

    def _plan(self) -> None:
        """Start the countdown to the caretaker's next step, or stop it if no step is needed."""
        room = self._room
        limits = room.limits
        away_seats = tuple(room.away())
        if room.started:
            if self._host.over and not room.seated():  # Everyone has left after a game.
                self.countdown.plan("deserted", limits.idle_wait, room.back_to_lobby)
            else:
                self.countdown.stop()
        elif away_seats:
            # Freeing a seat brings this method round again, so the others follow one by one.
            free_first_seat = partial(room.free_seat, away_seats[0])
            self.countdown.plan(away_seats, limits.away_wait, free_first_seat)
        elif room.full:
            self.countdown.plan("start", 0, room.start)
        else:
            self.countdown.stop()

    def _claims_for_new_devices(self) -> list[int]:
        """The seats that someone is asking to have on a new device.

        Claims made on a shared phone are left out, because the players vote on those.
        """
        return [seat for seat, claim in self._room.claims.items() if claim.kind == "claim"]

    def _offer_links(self) -> None:
        """Turn down each claim from a new device, as there is no host to approve it.

        A link that opens the seat is logged instead. Whoever reads the log can pass it on.
        """
        for seat in self._claims_for_new_devices():
            self._room.settle_claim(seat, agree=False, refusal="seat_link_needed")
            address = self._host.addresses[0]
            token = self._room.hosted.holders[seat].token
            command = f"mustamaija join {address.seat_address(token)}"
            message = _("Someone asks for the seat of {name}. If it is them, pass this on: {link}")
            self._say(message.format(name=shown_name(self._room.away()[seat]), link=command))
            if self._room.hosted.web:
                self._say(_("In a browser: {link}", link=address.seat_link(token)))
