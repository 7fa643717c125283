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
    """The host's place at the table: like any player's, with added commands to manage the seats."""

    def __init__(self, server: Server, settings: Settings, watch: bool) -> None:
        self.server = server
        self.room = server.room
        self.addresses = deque(server.addresses)  # One for each of this machine's networks.
        # A sentence on who can reach the table, cached by language because it is slow to make.
        self._reach: dict[str, str] = {}
        token = server.hosted.own_token
        watches = watch or not self.room.holds_seat(token)
        # While the host is not playing, the players may approve someone's claim to a seat.
        self.room.players_vouch = True
        super().__init__(self.room.admit(token, watch=watches), settings)
        self.client.hosts = True

    @classmethod
    async def open(cls, server: Server, settings: Settings, watch: bool = False) -> Self:
        await server.open()
        return cls(server, settings, watch)

    async def keep_going(self) -> None:
        """Run the room until it stops or this task is cancelled. Then close the server."""
        try:
            await self.room.run(self.pause)
        finally:
            self.stop_listening()
            await self.server.close()

    @property
    def record_in_history(self) -> Record | None:
        """The record of the game if it is over, and otherwise None.

        A hosted game goes into the host's History even if the host only watched.
        """
        return self.room.table.record.without_stand_ins() if self.over else None

    def choose_commands(self, usual: Mapping[str, Command]) -> dict[str, Command]:
        return {**usual, **_HOSTS_COMMANDS}

    def adjust(self, scene: Scene) -> Scene:
        """Add the host's parts to the scene: the invitations, and the question asked on quitting.

        The question is asked only during a game, or while a guest has a seat.
        """
        has_guests = bool(self.room.seated().keys() - {self.you})
        leaving = Leaving()  # No warning.
        if scene.leaving.mid_game or has_guests:
            question = _("Close the table for everyone? You can reopen it from the menu.")
            leaving = Leaving(mid_game=True, question=question)
        hosting = Hosting(tuple(self._invitations()), self._who_can_reach())
        return replace(scene, leaving=leaving, hosting=hosting)

    def _invitations(self) -> Iterator[Invitation]:
        """An invitation for each address. It has a browser link only if browsers are allowed."""
        for address in self.addresses:
            yield Invitation(str(address), link=address.link if self.room.hosted.web else "")

    def _who_can_reach(self) -> str:
        language = current_language()
        if language not in self._reach:
            self._reach[language] = who_can_reach(self.server.bound)
        return self._reach[language]


def _why_not_start(host: HostPlace) -> str:
    """The reason why the game cannot start yet. Empty if it can."""
    if host.room.full:
        return ""
    return _("A seat is still open: wait for a guest, or give it to the computer.")


def _change_seat(host: HostPlace, seat_and_kind: tuple[int, str]) -> None:
    """Change who plays a seat. If that would displace someone, ask the host to confirm first.

    In the lobby the seat is emptied and given the new kind: "human" or a computer level. During a
    game the kind is ignored, and the computer takes over for the seat's holder.
    """
    seat, kind = seat_and_kind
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
    """Step a seat through its choices: open to a guest, each computer level, and open again.

    A seat that a guest has taken is first emptied, and stays open to another guest.
    """
    hosted = host.room.hosted
    if seat >= len(hosted.players):
        return
    next_kind = _NEXT_KIND.get(hosted.players[seat].kind, "human")
    is_taken = seat in hosted.holders
    _change_seat(host, (seat, "human" if is_taken else next_kind))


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
