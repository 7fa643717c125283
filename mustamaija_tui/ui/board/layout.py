"""Where everything lies on the table. It depends on the room and the seats, never on the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.card_art import LARGE, MEDIUM, SMALL

TAG, PLATE, PORTRAIT = 1, 4, 6  # The heights that a seat comes in.
PEEK = 2  # The lines of a beaten card that stay in sight.

_ROUND_TABLE = Size(80, 22)
_NARROWEST_PLATE, _NARROWEST_TAG, _OWN_TAG = 14, 20, 28
_WIDEST_BOUT = 66  # Thirteen cards, side by side.


@dataclass(frozen=True, slots=True)
class Plan:
    """`table` may reach past the edges. `facing` and `story` are the lines round the bout."""

    table: Region
    seats: dict[int, Region]
    piles: Region
    facing: Region
    bout: Region
    story: Region


@lru_cache(8)
def plan(room: Size, seats: int, nearest: int) -> Plan:
    """Play goes clockwise: from the bottom to the left, along the top and down the right."""
    others = [(nearest + step) % seats for step in range(1, seats)]
    if room.width >= _ROUND_TABLE.width and room.height >= _ROUND_TABLE.height:
        return _round_table(room, nearest, others)
    return _table_edge(room, nearest, others)


def _round_table(room: Size, nearest: int, others: Sequence[int]) -> Plan:
    width, height = room
    plate = Size(28 if width >= 110 else 24, PORTRAIT)
    at_sides = len(others) > 2
    spare = height - (30 if at_sides else 24)
    own_height = PORTRAIT if spare >= 4 else PLATE if spare >= 0 else TAG
    own_width = plate.width if own_height > TAG else _OWN_TAG + 6
    own = Region((width - own_width) // 2, height - own_height, own_width, own_height)
    across = others[1:-1] if at_sides else others
    gap = min((width - 4 - plate.width * len(across)) // len(across), plate.width // 3)
    seats = {nearest: own, **_in_a_row(across, plate, width, gap)}
    margin = plate.width // 4 if at_sides else max(1, width // 16 - 4)
    table = Region.from_corners(margin, 2, width - margin, height - own_height // 2)
    inner = Region.from_corners(margin + 4, PORTRAIT, width - margin - 4, own.y - 1)
    story = Region(inner.x + 4, inner.bottom - (own_height == TAG), inner.width - 8, 1)
    inner = Region.from_corners(inner.x, inner.y, inner.right, story.y)
    if not at_sides:
        piles, middle = inner.split_vertical(18)
        middle = middle.shrink((0, piles.width if middle.width > 70 else 0, 0, 0))
        return Plan(table, seats, piles, *_under_a_line(middle), story)
    side_y = PORTRAIT  # Above the bout, unless it has room enough between them.
    if width - 2 * plate.width >= _WIDEST_BOUT:
        side_y = table.y + (table.height - PORTRAIT) // 2
        inner = Region(plate.width + 1, inner.y, width - 2 * plate.width - 2, inner.height)
    seats[others[0]] = Region(0, side_y, *plate)
    seats[others[-1]] = Region(width - plate.width, side_y, *plate)
    card = MEDIUM if inner.height > MEDIUM.height + LARGE.height + PEEK + 1 else SMALL
    piles, middle = inner.split_horizontal(max(card.height + 1, inner.height // 3))
    return Plan(table, seats, piles, *_under_a_line(middle), story)


def _table_edge(room: Size, nearest: int, others: Sequence[int]) -> Plan:
    """Too little room to go round: the others sit in a row across the table."""
    width, height = room
    if (share := width // len(others)) >= _NARROWEST_PLATE and height >= 13:
        plate = Size(min(share, 30), PORTRAIT if height >= 17 and share >= 24 else PLATE)
        seats = _in_a_row(others, plate, width, min(share - plate.width, 4))
    else:
        columns = min(max(width // _NARROWEST_TAG, 1), len(others))
        seats = {
            seat: Region(n % columns * (width // columns), n // columns, width // columns - 1, TAG)
            for n, seat in enumerate(others)
        }
    top = max(region.bottom for region in seats.values())
    table = Region.from_corners(-2 * width, top // 2 - 1, 3 * width, 2 * height)
    if height - top > 10:
        seats[nearest] = Region((width - _OWN_TAG - 6) // 2, height - 1, _OWN_TAG + 6, TAG)
        story = Region(1, height - 2, width - 2, 1)
    else:
        seats[nearest] = Region(0, height - 1, _OWN_TAG, TAG)
        story = Region(_OWN_TAG + 1, height - 1, width - _OWN_TAG - 1, 1)
    inner = Region.from_corners(1, top, width, story.y)
    piles, middle = inner.split_vertical(17 if inner.height >= 10 and width >= 80 else 13)
    return Plan(table, seats, piles, *_under_a_line(middle), story)


def _in_a_row(seats: Sequence[int], plate: Size, width: int, gap: int) -> dict[int, Region]:
    step = plate.width + gap
    left = (width - step * len(seats) + gap) // 2
    return {seat: Region(left + n * step, 0, *plate) for n, seat in enumerate(seats)}


def _under_a_line(room: Region) -> tuple[Region, Region]:
    """A line, and the bout close below it."""
    spare = max(room.height - LARGE.height - PEEK - 2, 0)
    return room.shrink(((spare + 1) // 2, 0, spare // 2, 0)).split_horizontal(1)
