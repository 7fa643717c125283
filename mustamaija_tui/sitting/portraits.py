"""The portraits that people have chosen, put on the labels of their seats."""

from collections.abc import Sequence
from dataclasses import replace

from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import PORTRAITS, SeatLabel, seat_labels


def labels_with_portraits(players: Sequence[Player]) -> list[SeatLabel]:
    """The seats' labels, with a portrait for each person.

    Someone who has not chosen a portrait gets the one with their seat's number or, if that is
    taken, the first free one.
    """
    people = roster()
    seated = enumerate(people.identified(players))
    portraits = {seat: people.of(player).portrait for seat, player in seated if player.human}
    for seat, portrait in portraits.items():
        if portrait is None:
            candidates = (seat, *range(len(PORTRAITS)))
            portraits[seat] = next(each for each in candidates if each not in portraits.values())
    return [replace(label, portrait=portraits.get(label.seat)) for label in seat_labels(players)]
