"""The host's own place at a table that is hosted here."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Self

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.net.address import who_can_reach
from mustamaija_tui.net.server import Server
from mustamaija_tui.sitting.command import Command
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.questions import Question
from mustamaija_tui.sitting.scene import Hosting, Invitation, Leaving, Scene
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.table.updates import Changed
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _, current_language

# Each time the host chooses a seat in the lobby, it changes: a guest, each level, a guest again.
_NEXT_KIND = dict(pairwise(("human", *LEVELS, "human")))


async def open_table(server: Server, settings: Settings, watch: bool = False) -> Sitting:
    """Open the server's port, and sit down at its table. Raises `Refusal`."""
    return Sitting(await HostPlace.open(server, settings, watch))


class HostPlace(Place):
    """The host sits at the table like anyone else, and also has the say over its seats."""

    def __init__(self, server: Server, settings: Settings, watch: bool) -> None:
        self.server = server
        self.room = server.room
        self.addresses = deque(server.addresses)  # One for each network.
        # A sentence on who can reach the table, cached by language because it is slow to make.
        self._reach: dict[str, str] = {}
        token = server.hosted.own_token
        watches = watch or not self.room.holds_seat(token)
        self.room.players_vouch = True  # This counts only while the host does not play.
        super().__init__(self.room.admit(token, watch=watches), settings)
        self.client.hosts = True

    @classmethod
    async def open(cls, server: Server, settings: Settings, watch: bool = False) -> Self:
        await server.open()
        return cls(server, settings, watch)

    async def keep_going(self) -> None:
        try:
            await self.room.run(self.pause)
        finally:
            self.stop_listening()
            await self.server.close()

    @property
    def record_in_history(self) -> Record | None:
        """The game that has just ended. The host keeps it even when only watching."""
        return self.room.table.record.without_stand_ins() if self.over else None

    def choose_commands(self, usual: Mapping[str, Command]) -> dict[str, Command]:
        return {**usual, **_HOSTS_COMMANDS}

    def adjust(self, scene: Scene) -> Scene:
        """Add the invitations, and a warning before quitting during a game or with guests here."""
        has_guests = bool(self.room.seated().keys() - {self.you})
        leaving = Leaving()  # No warning.
        if scene.leaving.mid_game or has_guests:
            question = _("Close the table for everyone? You can reopen it from the menu.")
            leaving = Leaving(mid_game=True, question=question)
        hosting = Hosting(tuple(self._invitations()), self._who_can_reach())
        return replace(scene, leaving=leaving, hosting=hosting)

    def _invitations(self) -> Iterator[Invitation]:
        for address in self.addresses:
            yield Invitation(str(address), link=address.link if self.room.hosted.web else "")

    def _who_can_reach(self) -> str:
        language = current_language()
        if language not in self._reach:
            self._reach[language] = who_can_reach(self.server.bound)
        return self._reach[language]


def _why_not_start(host: HostPlace) -> str:
    if host.room.full:
        return ""
    return _("A seat is still open: wait for a guest, or give it to the computer.")


def _change_seat(host: HostPlace, wish: tuple[int, str]) -> None:
    """In the lobby, empty a seat for a guest or a level. In a game, let the computer play it."""
    seat, kind = wish
    room = host.room
    in_game = room.started
    if seat == host.you:
        raise Refusal(_("That is your own seat."))
    if not in_game:
        change = partial(room.offer_seat, seat, kind)
        occupied = seat in room.hosted.holders
        question = N_("Send {name} away?")
    elif host.client.players[seat].human:
        change = partial(room.hand_over, seat)
        occupied = seat in room.present()
        question = N_("{name} is at the table. Let the computer play for them?")
    else:
        raise Refusal(_("The computer already plays that seat."))
    if occupied:
        words = partial(_, question, name=host.labels[seat].name)
        # During a game the question survives moves. In the lobby the first deal cancels it.
        host.ask(Question(words, agreed=change, stays_open=lambda: in_game))
    else:
        change()


def _turn_seat(host: HostPlace, seat: int) -> None:
    """Change a seat to what comes next: a guest's is emptied, and an empty one gets a level."""
    hosted = host.room.hosted
    if seat >= len(hosted.players):
        return
    kind = "human"
    if seat not in hosted.holders:
        kind = _NEXT_KIND.get(hosted.players[seat].kind, "human")
    _change_seat(host, (seat, kind))


def _show_next_address(host: HostPlace) -> None:
    host.addresses.rotate(-1)
    host.tell(Changed())


_HOSTS_COMMANDS = {
    "start": Command(N_("Start"), lambda host: host.room.start(), hindrance=_why_not_start),
    "change_seat": Command("", _change_seat),
    "turn_seat": Command("", _turn_seat),
    "next_address": Command(
        N_("Another address"), _show_next_address, belongs=lambda host: len(host.addresses) > 1
    ),
}
