"""A table with no screen. It makes the host's decisions itself, and tells in lines what happens."""

from collections.abc import Callable
from functools import partial

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.net.countdown import Countdown
from mustamaija_tui.net.hosting import HostSitting
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


async def keep_open(host: HostSitting, say: Callable[[str], None]) -> None:
    """Until cancelled. Raises `Refusal` if the game cannot go on."""
    for line in host.invitation_lines():
        say(line)
    say(_("The game starts when every seat is taken. Ctrl+C closes the table."))
    caretaker = _Caretaker(host, say)
    try:
        await host.run()
    finally:
        caretaker.plan(None)
    assert host.client.stopped
    raise Refusal(host.client.stopped.words())


class _Caretaker(Countdown):
    """Starts when the seats are full, and opens the seats that people have left for good."""

    def __init__(self, host: HostSitting, say: Callable[[str], None]) -> None:
        super().__init__()
        self._host, self._room, self._say = host, host.room, say
        self._room.players_vouch = False  # They may be strangers, with no screen in common.
        host.listen(self._hear)
        self._hear(Changed())

    def _hear(self, update: Update) -> None:
        match update:
            case Reset("deal"):
                self._say(_("Game {n} begins.", n=self._room.hosted.games))
            case Moved((*_events, Ended())):
                self._say(self._host.status)
            case Notice(words, final=False):
                self._say(words())
        self._decide()

    def _decide(self) -> None:
        room, limits = self._room, self._room.limits
        if room.claims:
            self.plan(tuple(room.claims.values()), 0, self._offer_links)
        elif not room.started and (gone := tuple(room.away())):
            self.plan(gone, limits.away_wait, partial(room.offer_seat, gone[0], "human"))
        elif not room.started:
            self.plan("start" if room.full else None, 0, room.start)
        else:
            deserted = self._host.over and not room.seated()
            self.plan("deserted" if deserted else None, limits.idle_wait, room.back_to_lobby)

    def _offer_links(self) -> None:
        """Nobody is here to agree to a claim, but whoever reads the log can pass the link on."""
        for seat in tuple(self._room.claims):
            self._room.settle_claim(seat, agree=False, refusal="seat_link_needed")
            link = self._host.server.addresses[0].seat_link(self._room.hosted.holders[seat].token)
            message = _("Someone asks for the seat of {name}. If it is them, pass this on: {link}")
            self._say(message.format(name=self._host.names[seat], link=link))
