"""One admitted guest, as the host sees them."""

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net.events import events_to_json
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.delivery import Delivery
from mustamaija_tui.net.protocol import Declined, Hello, Play, Played, Story
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Moved, Reset, Update
from mustamaija_tui.text.errors import Refusal


class GuestSession:
    """Cards reach the guest only through a `LocalClient`, which shows one seat what it may see."""

    def __init__(self, connection: Connection, delivery: Delivery, hello: Hello) -> None:
        self.connection = connection
        self.hello = hello
        self.seat: int | None = None
        self._delivery = delivery
        self._client: LocalClient | None = None
        self._timeline = 0

    def sit(self, table: Table) -> None:
        self._table = table
        self._client = LocalClient(table, [] if self.seat is None else [self.seat])
        self._client.listener = self._forward
        self._forward(Reset())

    def stand(self) -> None:
        if self._client:
            self._client.leave()
            self._client = None

    def play(self, request: Play) -> None:
        """Raises `Declined`."""
        assert self._client
        next_move = len(self._table.game.steps) + 1
        if (request.timeline, request.number) != (self._timeline, next_move):
            raise Declined("stale")
        try:
            self._client.send(parse_move(request.move))
        except BadNotation as error:
            raise Declined("bad_notation") from error
        except IllegalMove as error:
            to_move = self._table.game.state.to_move
            code = error.code if to_move in (self.seat, None) else "out_of_turn"
            raise Declined(code, error.cards) from error
        except Refusal as error:
            raise Declined("too_long") from error

    def send_records(self, kept: int) -> None:
        if self.seat is not None:
            for finished in self._delivery.owed(self.hello.token, kept):
                self.connection.post(finished)

    def _forward(self, update: Update) -> None:
        client = self._client
        if client and isinstance(update, Moved):
            number = len(self._table.game.steps)
            self.connection.post(Played(number, events_to_json(update.events)))
            self.send_records(kept=self._delivery.game)
        elif client and isinstance(update, Reset):
            # Undo and a new game reuse move numbers; the timeline tells the two uses apart.
            self._timeline += 1
            match = self._table.record.match
            losses = match.losses if match else (0,) * len(client.players)
            events = events_to_json(client.events)
            self.connection.post(Story(self._delivery.game, self._timeline, losses, events))
