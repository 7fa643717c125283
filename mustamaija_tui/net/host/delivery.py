"""Finished games' records, on their way to each player's own History."""

from collections import deque

from mustamaija_tui.net.protocol import Finished
from mustamaija_tui.storage.hosted_tables import HostedTable
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_format import record_to_json


class Delivery:
    """The latest records wait here for players who were away when the game ended."""

    def __init__(self, hosted: HostedTable, most: int) -> None:
        self._hosted = hosted
        self._records: deque[tuple[Finished, set[str]]] = deque(maxlen=most)

    @property
    def game(self) -> int:
        """The number of the game on the table."""
        return self._hosted.games

    def add(self, record: Record) -> None:
        assert record.game.over, "a record shows every card"
        tokens = {holder.token for holder in self._hosted.holders.values()}
        self._records.append((Finished(self.game, record_to_json(record)), tokens))

    def owed(self, token: str, kept: int) -> list[Finished]:
        """A player's games after number `kept`, and the game on the table if it is over."""
        return [
            finished
            for finished, tokens in self._records
            if token in tokens and (finished.game > kept or finished.game == self.game)
        ]
