from itertools import combinations
from math import atan2, tau

import pytest
from textual.geometry import Size

from mustamaija_tui.ui.board.layout import plan

ROOMS = [Size(width, height) for width in range(80, 220, 7) for height in range(13, 60)]


@pytest.mark.parametrize("seats", range(2, 7))
def test_nothing_overlaps_or_leaves_the_room_and_real_cards_fit(seats):
    for room in ROOMS:
        layout = plan(room, seats, 0)
        piles = layout.turned.union(layout.stock).grow((0, 0, 1, 0))
        parts = [*(seat.region for seat in layout.seats.values()), piles, layout.bout, layout.story]
        assert not any(one.overlaps(other) for one, other in combinations(parts, 2)), room
        for talk in filter(None, (seat.talk for seat in layout.seats.values())):
            assert not any(map(talk.overlaps, [*parts, layout.discards])), room
            assert room.region.contains_region(talk), room
        assert all(room.region.contains_region(part) for part in parts), room
        assert layout.bout.height >= 6, room
        assert layout.bout.width >= 50, room


@pytest.mark.parametrize("room", [Size(80, 13), Size(88, 26), Size(124, 32)])
@pytest.mark.parametrize("seats", range(3, 7))
def test_play_goes_clockwise_from_the_nearest_seat(room, seats):
    places = {seat: place.region for seat, place in plan(room, seats, 2).seats.items()}
    centres = [places[(2 + step) % seats].center for step in range(1, seats)]
    angles = [atan2(room.width / 2 - x, y - room.height / 2) % tau for x, y in centres]
    assert angles == sorted(angles)
    assert places[2].bottom == room.height
