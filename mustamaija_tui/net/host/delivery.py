"""Finished games' records, on their way to each player's own History."""

from collections import deque
from dataclasses import replace

from mustamaija_tui.net.protocol import Finished, SeatReport
from mustamaija_tui.storage.hosted_tables import HostedTable
from mustamaija_tui.storage.record import Player, Record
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
        seats = [SeatReport.of(player, "here") for player in record.players]
        told = replace(record, players=tuple(Player(seat.name, seat.kind) for seat in seats))
        levels = tuple(seat.level for seat in seats)
        finished = Finished(self.game, record_to_json(told), levels if any(levels) else ())
        self._records.append((finished, tokens))

    def redirect(self, old_token: str, new_token: str) -> None:
        for _finished, tokens in self._records:
            if old_token in tokens:
                tokens.add(new_token)

    def owed(self, token: str, kept: int) -> list[Finished]:
        """A player's games after number `kept`, and the game on the table if it is over."""
        return [
            finished
            for finished, tokens in self._records
            if token in tokens and (finished.game > kept or finished.game == self.game)
        ]
