"""Sitting down at a game on this machine."""

from collections.abc import Sequence

from mustamaija_tui.app.tour import note_result, stop_of
from mustamaija_tui.app.tour_place import TourPlace
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Saver, Table


def sit_down(
    record: Record,
    autosave: Autosave | None = None,
    copies: Sequence[Saver] = (),
    seed: int | None = None,
) -> Sitting:
    """Start playing the recorded game on this computer.

    The game is saved in the History by `autosave`, and also by each of the `copies`. The `seed`
    decides the computer players' random choices.
    """
    record = roster().as_called_today(record)
    savers = [autosave or Autosave(), *copies]
    table = Table(record, savers, seed=seed, before_saving=note_result)
    client = LocalClient(table)
    stop = stop_of(record)
    return Sitting(TourPlace(client, stop) if stop else Place(client))
