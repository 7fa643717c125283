"""Hosting: the options of a new table, the host's own place at it, and a table with no screen."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from mustamaija_tui.app.forms import Line, translated
from mustamaija_tui.engine.events import Ended
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.net.address import (
    DEFAULT_PORT,
    EVERY_NETWORK,
    THIS_MACHINE,
    new_invitation,
    who_can_reach,
)
from mustamaija_tui.net.limits import Countdown
from mustamaija_tui.net.room import Attendee, clean_name
from mustamaija_tui.net.server import Server
from mustamaija_tui.sitting.questions import Question
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.hosted_tables import Holder, HostedTable, TableFile
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import PAUSES, Settings, TableSetup
from mustamaija_tui.storage.tickets import new_token
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.rules import rules_name

TWO_PEOPLE = TableSetup((Player(""), Player("")), default_rules(2))

_PORTS = range(2**16)
_ALLOWED = {False: N_("not allowed"), True: N_("allowed")}
_REACH = {EVERY_NETWORK: N_("this machine's networks"), THIS_MACHINE: N_("only this machine")}
_SCREEN = {False: N_("is my seat"), True: N_("is the table for all to see")}


@dataclass
class HostingOptions:
    """A `Form`. A host who chooses to `watch` takes no seat, and their screen is the table's."""

    name: str = ""
    setup: TableSetup = TWO_PEOPLE
    allows_undo: bool = False
    allows_hints: bool = False
    web: bool = False
    watch: bool = False
    bind: str | None = None
    port: int | None = None

    @property
    def summary(self) -> str:
        people = sum(player.human for player in self.setup.players)
        return _(
            "People: {people}. Computer players: {computers}. Rules: {rules}.",
            people=people,
            computers=len(self.setup.players) - people,
            rules=rules_name(self.setup.rules),
        )

    def lines(self) -> Iterator[Line]:
        allowed = translated(_ALLOWED)
        yield Line("name", _("Your name"), self.name, blank=_("Player"))
        yield Line("allows_undo", _("Undoing moves"), self.allows_undo, allowed)
        yield Line("allows_hints", _("Hints"), self.allows_hints, allowed)
        yield Line("web", _("Guests in a browser"), self.web, allowed)
        yield Line("bind", _("Reachable from"), self.bind or EVERY_NETWORK, translated(_REACH))
        yield Line("watch", _("This screen"), self.watch, translated(_SCREEN))
        yield Line("port", _("Port"), self.port, numbers=_PORTS, blank=str(DEFAULT_PORT))

    def change(self, id: str, value: Any) -> None:
        setattr(self, id, value)
        self.web |= id == "watch" and value  # Everyone will then need a phone.

    def new_table(self, seated: bool = True) -> TableFile:
        """Unless they only watch, the `seated` host takes the first seat meant for a person."""
        players = [replace(player, name=clean_name(player.name)) for player in self.setup.players]
        seat = next((seat for seat, player in enumerate(players) if player.human), None)
        if seat is None:
            raise Refusal(_("A hosted table needs at least one seat for a person."))
        hosted = HostedTable(
            invitation=new_invitation(),
            own_token=new_token(),
            bind=EVERY_NETWORK,
            port=DEFAULT_PORT,
            players=players,
            rules=self.setup.rules,
            target=self.setup.target,
        )
        if seated and not self.watch:
            name = players[seat].name or clean_name(self.name)
            hosted.holders[seat] = Holder(hosted.own_token, name)
        return self.applied_to(TableFile(hosted))

    def applied_to(self, file: TableFile) -> TableFile:
        """A reopened table keeps what it had, such as the port where its guests look for it."""
        hosted = file.hosted
        if self.port is not None and self.port not in _PORTS:
            raise Refusal(_("A port is a number up to {n}.", n=_PORTS[-1]))
        hosted.bind = self.bind or hosted.bind
        hosted.port = hosted.port if self.port is None else self.port
        hosted.allows_undo |= self.allows_undo
        hosted.allows_hints |= self.allows_hints
        hosted.web |= self.web
        return file


class HostSitting(Sitting):
    """The host sits at the table like anyone else, and also has the say over its seats."""

    AWAY = N_("{name} is away.")

    def __init__(self, server: Server, attendee: Attendee, settings: Settings) -> None:
        self.server, self.room = server, server.room
        self.addresses = deque(server.addresses)  # One for each network. A screen shows the first.
        self.room.players_vouch = not attendee.seats
        super().__init__(attendee, settings)

    @classmethod
    async def open(cls, server: Server, settings: Settings, watch: bool = False) -> Self:
        """Raises `Refusal`. A host who has no seat at the table watches in any case."""
        await server.open()
        token = server.hosted.own_token
        watch = watch or server.room.seat_of(token) is None
        return cls(server, server.room.admit(token, watch=watch), settings)

    async def run(self) -> None:
        try:
            await self.room.run(lambda: PAUSES[self.settings.speed])
        finally:
            self.listen(None)
            await self.server.close()

    def invitation_lines(self) -> Iterator[str]:
        """What the host passes on, for a front end in lines."""
        for address in self.addresses:
            yield _("To join: mustamaija join {address}", address=address)
            if self.room.hosted.web:
                yield _("In a browser: {link}", link=address.link)
        yield who_can_reach(self.server.bound)

    @property
    def held_up(self) -> bool:
        """Whether the one to move is away, and only the host can end the wait for them."""
        mover = self.view.to_move if self.client.started else None
        return mover in self.away and self.client.players[mover].human and not self.wait

    @property
    def mid_game(self) -> bool:
        """Between games too, while there are guests whom quitting would send away."""
        return super().mid_game or bool(self.room.seated().keys() - {self.you})

    @property
    def leaving_question(self) -> str:
        closing = _("Close the table for everyone? You can reopen it from the menu.")
        return closing if self.mid_game else ""

    def change_seat(self, seat: int, kind: str = "human") -> None:
        """In the lobby, empty a seat for a guest or a level. In a game, let the computer play."""
        room, name, in_game = self.room, self.names[seat], self.room.started
        if seat == self.you:
            raise Refusal(_("That is your own seat."))
        if not in_game:
            change, question = partial(room.offer_seat, seat, kind), N_("Send {name} away?")
        elif self.client.players[seat].human:
            change = partial(room.hand_over, seat)
            question = N_("{name} is at the table. Let the computer play for them?")
        else:
            raise Refusal(_("The computer already plays that seat."))
        if seat in (room.present() if in_game else room.hosted.holders):
            self.ask(Question(partial(_, question, name=name), change, lasts=lambda: in_game))
        else:
            change()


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
        if room.claims:  # Asking for a seat must not put off the moment when it is freed.
            asyncio.get_running_loop().call_soon(self._offer_links)
        if not room.started and (gone := tuple(room.away())):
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
            link = self._host.addresses[0].seat_link(self._room.hosted.holders[seat].token)
            message = _("Someone asks for the seat of {name}. If it is them, pass this on: {link}")
            self._say(message.format(name=self._host.names[seat], link=link))
