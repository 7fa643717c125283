"""Where everything lies on the table. It depends on the room and the seats, never on the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.card_art import LARGE, MEDIUM, SMALL

TAG, PLATE, WIDE_PLATE, UPRIGHT = 1, 4, 6, 8  # The heights that a seat comes in.
PEEK = 2  # The lines of a beaten card that stay in sight.

_ROUND_TABLE = Size(80, 22)
_UPRIGHT = Size(17, UPRIGHT)
_NARROWEST_PLATE, _NARROWEST_TAG, _OWN_TAG = 14, 20, 32
_WIDEST_BOUT = 66  # Thirteen cards, side by side.


@dataclass(frozen=True, slots=True)
class Plan:
    """`facing` is the line above the bout and `story` the one below. `table` may be cut off."""

    table: Region
    seats: dict[int, Region]
    piles: Region
    facing: Region
    bout: Region
    story: Region

    def centred(self, width: int) -> int:
        """Where something this wide begins: in the middle of the table, if the piles allow."""
        wanted = self.table.x + (self.table.width - width) // 2
        return min(max(wanted, self.bout.x + 1), self.bout.right - width)


@lru_cache(8)
def plan(room: Size, seats: int, nearest: int) -> Plan:
    """Play goes clockwise: from the bottom to the left, along the top and down the right."""
    others = [(nearest + step) % seats for step in range(1, seats)]
    if room.width >= _ROUND_TABLE.width and room.height >= _ROUND_TABLE.height:
        return _round_table(room, nearest, others)
    return _table_edge(room, nearest, others)


def _round_table(room: Size, nearest: int, others: Sequence[int]) -> Plan:
    width, height = room
    at_sides = len(others) > 2
    across = others[1:-1] if at_sides else others
    plate = Size(min(28, (width - 6) // len(across)), PLATE if height < 30 else WIDE_PLATE)
    spare = height - plate.height - (22 if at_sides else 16)
    own_size = Size(plate.width, WIDE_PLATE if spare >= 8 else PLATE)
    own_size = own_size if spare >= PLATE else Size(_OWN_TAG + 4, TAG)
    own = Region((width - own_size.width) // 2, height - own_size.height, *own_size)
    gap = min((width - 4 - plate.width * len(across)) // len(across), plate.width // 3)
    seats = {nearest: own, **_in_a_row(across, plate, width, gap)}
    side = plate if width - 2 * plate.width >= _WIDEST_BOUT else _UPRIGHT
    margin = max(1, width // 16 - 4)
    top, bottom = plate.height // 2 - 1, height - own.height // 2
    table = Region.from_corners(margin, top, width - margin, bottom)
    story = Region(margin + 8, own.y - 2 + (spare < 2), table.width - 16, 1)
    if not at_sides:
        inner = Region.from_corners(margin + 4, plate.height, width - margin - 4, story.y)
        piles, middle = inner.split_vertical(17)
        return Plan(table, seats, piles, *_under_a_line(middle), story)
    side_y = table.y + (table.height - side.height) // 2
    seats[others[0]] = Region(0, side_y, *side)
    seats[others[-1]] = Region(width - side.width, side_y, *side)
    inner = Region.from_corners(side.width + 1, plate.height, width - side.width - 1, story.y)
    card = MEDIUM if inner.height > MEDIUM.height + LARGE.height + PEEK + 3 else SMALL
    piles, middle = inner.split_horizontal(max(card.height + 1, inner.height // 3))
    return Plan(table, seats, piles, *_under_a_line(middle), story)


def _table_edge(room: Size, nearest: int, others: Sequence[int]) -> Plan:
    """Too little room to go round: the others sit in a row across the table."""
    width, height = room
    if (share := width // len(others)) >= _NARROWEST_PLATE and height >= 13:
        plate = Size(min(share, 32), WIDE_PLATE if height >= 19 and share >= 24 else PLATE)
        seats = _in_a_row(others, plate, width, min(share - plate.width, 4))
    else:
        columns = min(max(width // _NARROWEST_TAG, 1), len(others))
        seats = {
            seat: Region(n % columns * (width // columns), n // columns, width // columns - 1, TAG)
            for n, seat in enumerate(others)
        }
    top = max(region.bottom for region in seats.values())
    table = Region.from_corners(-width, max(top // 2 - 1, 0), 2 * width, height)
    if height - top > 10:
        seats[nearest] = Region((width - _OWN_TAG - 6) // 2, height - 1, _OWN_TAG + 4, TAG)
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
    """Split the room into one line and the bout below it, sized for the largest cards that fit."""
    bouts = (card.height + PEEK + 2 for card in (LARGE, MEDIUM, SMALL))
    spare = room.height - next((each for each in bouts if each <= room.height), room.height)
    return room.shrink(((spare + 1) // 2, 0, spare // 2, 0)).split_horizontal(1)
