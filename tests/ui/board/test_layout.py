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
        parts = [*layout.seats.values(), layout.piles, layout.facing, layout.bout, layout.story]
        assert all(room.region.contains_region(part) for part in parts), room
        assert not any(one.overlaps(other) for one, other in combinations(parts, 2)), room
        assert layout.bout.height >= 7, room
        assert layout.bout.width >= 41, room


@pytest.mark.parametrize("room", [Size(80, 13), Size(88, 26), Size(124, 32)])
@pytest.mark.parametrize("seats", range(3, 7))
def test_play_goes_clockwise_from_the_nearest_seat(room, seats):
    places = plan(room, seats, 2).seats
    centres = [places[(2 + step) % seats].center for step in range(1, seats)]
    angles = [atan2(room.width / 2 - x, y - room.height / 2) % tau for x, y in centres]
    assert angles == sorted(angles)
    assert places[2].bottom == room.height
