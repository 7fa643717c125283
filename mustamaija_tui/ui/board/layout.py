"""Where everything lies on the table. It depends on the room and the seats, never on the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.art import PORTRAIT
from mustamaija_tui.ui.drawing.card_art import MEDIUM, SMALL

_ROUND_TABLE = Size(84, 22)  # The least room in which two players sit at the table's ends.
_WORDS = Size(11, 4)  # What a seat needs for its name, cards, last deed and losses.
_SIDE, _WIDEST_SEAT, _TAG = 13, 30, 22
_BUBBLE = Size(20, 4)
_LOWEST_END = 11  # Any lower, and the bubble of a seat at the table's end would reach the bout.
_DISCARDS = 12  # The width of their label.


class SeatArea(NamedTuple):
    """A player's part of the picture. With little room, `words` is one line and has no `face`."""

    words: Region
    face: Region = Region()
    talk: Region = Region()

    @property
    def region(self) -> Region:
        return self.words.union(self.face) if self.face else self.words


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """`table` includes the rim. `story` is the line or two below the bout.

    The `turned` card lies partly under the `stock`, and a large bout may take the `discards`' room.
    """

    table: Region
    seats: dict[int, SeatArea]
    turned: Region
    stock: Region
    discards: Region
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
    at_ends = seats > 3 and room.width >= _ROUND_TABLE.width and room.height >= _ROUND_TABLE.height
    margin = _SIDE if at_ends else max(room.width - 76, 0) // 5
    left, right = margin, room.width - margin
    places, top = _far_side(others[1:-1] if at_ends else others, left, right)
    own_face = room.height >= (29 if at_ends else 22)
    table = Region.from_corners(left, top, right, room.height - PORTRAIT.height * own_face)
    if own_face:
        places[nearest] = _beside_face((room.width - PORTRAIT.width) // 2, table.bottom, room.width)
    else:
        places[nearest] = SeatArea(Region(left + 4, table.bottom - 1, table.width - 8, 1))
    if at_ends:
        y = min(table.y + (table.height - PORTRAIT.height - _WORDS.height) // 2, _LOWEST_END)
        places[others[0]] = _at_an_end(1, y, 0)
        places[others[-1]] = _at_an_end(right + 1, y, room.width - _BUBBLE.width)
    told, corner = 1 + (table.height >= 16), min(table.height // 3 + 1, 8)
    middle = table.shrink((2, 3, 1 + told, 3))  # Inside the rim, less the remarks and the story.
    story = Region(left + corner, middle.bottom, table.width - 2 * corner, told)
    return Plan(table, places, *_piles_and_bout(middle, at_ends), story)


def _far_side(seats: Sequence[int], left: int, right: int) -> tuple[dict[int, SeatArea], int]:
    """The players across the table, and the line of the rim that they lean on."""
    width = right - left
    share = width // len(seats)
    if share <= _WORDS.width:
        columns = max(width // _TAG, 1)
        share, rim = width // columns, -(-len(seats) // columns)
        tags = (
            Region(n % columns * share + 1, n // columns, share - 2, 1) for n in range(len(seats))
        )
        return dict(zip(seats, map(SeatArea, tags), strict=True)), rim
    places, talk = {}, Region(left + 4, PORTRAIT.height, width - 8, 1)
    # A face is in the middle of its share, as far as that leaves room for the words beside it.
    inset = min((share - PORTRAIT.width) // 2, max(share - 23, 0))
    for x, seat in zip(range(left + width % share // 2, right, share), seats, strict=False):
        if share >= PORTRAIT.width + _WORDS.width:
            places[seat] = _beside_face(x + inset, 0, share - inset)._replace(talk=talk)
        else:
            places[seat] = SeatArea(Region(x + 2, 0, share - 2, _WORDS.height), talk=talk)
    return places, PORTRAIT.height - 1


def _beside_face(x: int, y: int, width: int) -> SeatArea:
    face = Region(x, y, *PORTRAIT)
    words = Region.from_corners(face.right + 1, y, x + min(width, _WIDEST_SEAT), face.bottom)
    return SeatArea(words, face)


def _at_an_end(x: int, y: int, talk_x: int) -> SeatArea:
    """The words are below the face, and a remark above it, over the table's corner."""
    words = Region(x, y + PORTRAIT.height, _SIDE - 1, _WORDS.height)
    return SeatArea(
        words, Region(x + 1, y, *PORTRAIT), Region(talk_x, y - _BUBBLE.height, *_BUBBLE)
    )


def _piles_and_bout(room: Region, above: bool) -> tuple[Region, Region, Region, Region]:
    """The piles lie `above` the bout, or else on both sides of it. Each has a label below."""
    card = MEDIUM if room.height >= (20 if above else 10) and room.width >= 64 else SMALL
    both = 2 * card.width - 1
    if above:
        spare = (room.width - both - _DISCARDS - 6) // 2
        x, y, end = room.x + spare, room.y, room.right - spare
        bout = room.shrink((card.height + 1, 0, 0, 0))
    else:
        x, y, end = room.x + 1, room.y + (room.height - card.height - 1) // 2, room.right
        bout = room.shrink((0, 0, 0, both + 2))
    discards = Region(end - (_DISCARDS + card.width) // 2 - 1, y, *card)
    stock = Region(x + card.width - 1, y, *card)
    return Region(x, y, *card), stock, discards if room.width >= 50 else Region(), bout
