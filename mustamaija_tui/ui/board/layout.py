"""Where everything lies on the table. It depends on the room and the seats, never on the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.art import PORTRAIT
from mustamaija_tui.ui.drawing.card_art import MEDIUM, SMALL

_ROUND_TABLE = Size(84, 22)  # The least room in which two players sit at the table's ends.
_WORDS = Size(11, 4)  # What a seat needs for its name, cards, last deed and losses.
_PEEKING_FACE = Size(PORTRAIT.width, PORTRAIT.height - 1)
_PEEKING_SEAT = 16  # The least width for such a face, with one short word beside it.
_SIDE = 13  # The columns that a seat at the table's end takes.
_WIDEST_SEAT = 30
_ROOMY_SEAT = 23  # The columns in which a face and the words beside it are not cramped.
_TAG = 22  # The least width of a seat that is only one line.
_BUBBLE = Size(20, 4)
_LOWEST_END = 11  # Any lower, and the bubble of a seat at the table's end would reach the bout.
_DISCARDS = 12  # The width of their label.
_NARROW_TABLE = 76  # A room that is wider than this has a margin on both sides of the table.
_TALL_TABLE = 16  # The height from which the story has two lines.
_WIDEST_CORNER = 8  # The most columns that a rounded corner takes from the story.

# The least room in which the nearest player has a face, with and without seats at the ends.
_OWN_FACE_HEIGHT_WITH_ENDS = 29
_OWN_FACE_HEIGHT = 22

# The least room inside the rim for piles of medium cards, and for showing the discards.
_MEDIUM_PILES_ABOVE = Size(64, 20)
_MEDIUM_PILES_BESIDE = Size(64, 10)
_WIDTH_FOR_DISCARDS = 50


class SeatArea(NamedTuple):
    """A player's part of the picture. With little room, `words` is one line and has no `face`."""

    words: Region
    face: Region = Region()
    talk: Region = Region()  # Where their remarks appear.

    @property
    def peeks(self) -> bool:
        """Whether the face only peeks over the rim, which then has the player's name on it."""
        return self.face.size == _PEEKING_FACE

    @property
    def region(self) -> Region:
        return self.words.union(self.face) if self.face else self.words


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """The place of everything on and round the table."""

    table: Region  # The felt with its rim.
    seats: dict[int, SeatArea]
    turned: Region  # The card that shows the trump suit. It lies partly under the stock.
    stock: Region
    discards: Region  # Empty on a narrow table. A large bout may cover it.
    bout: Region
    story: Region  # The line or two below the bout.

    def centred(self, width: int) -> int:
        """The left column for something this wide, centred on the table but clear of the piles."""
        wanted = self.table.x + (self.table.width - width) // 2
        return min(max(wanted, self.bout.x + 1), self.bout.right - width)


@lru_cache(8)
def plan(room: Size, seats: int, nearest: int) -> Plan:
    """Lay out a table for this many seats, with the `nearest` one at the bottom.

    Play goes clockwise: from the bottom to the left, along the top and down the right.
    """
    others = [(nearest + step) % seats for step in range(1, seats)]
    has_end_seats = seats > 3 and _holds(room, _ROUND_TABLE)
    margin = _SIDE if has_end_seats else max(room.width - _NARROW_TABLE, 0) // 5
    left = margin
    right = room.width - margin
    across = others[1:-1] if has_end_seats else others
    places, top = _far_side(across, left, right)

    has_own_face = room.height >= (
        _OWN_FACE_HEIGHT_WITH_ENDS if has_end_seats else _OWN_FACE_HEIGHT
    )
    bottom = room.height - PORTRAIT.height if has_own_face else room.height
    table = Region.from_corners(left, top, right, bottom)
    if has_own_face:
        places[nearest] = _beside_face((room.width - PORTRAIT.width) // 2, bottom, room.width)
    else:
        places[nearest] = SeatArea(Region(left + 4, bottom - 1, table.width - 8, 1))
    if has_end_seats:
        seat_height = PORTRAIT.height + _WORDS.height
        y = min(table.y + (table.height - seat_height) // 2, _LOWEST_END)
        places[others[0]] = _at_an_end(1, y, talk_x=0)
        places[others[-1]] = _at_an_end(right + 1, y, talk_x=room.width - _BUBBLE.width)

    story_lines = 2 if table.height >= _TALL_TABLE else 1
    middle = table.shrink((2, 3, 1 + story_lines, 3))  # Less the rim, the remarks and the story.
    corner = min(table.height // 3 + 1, _WIDEST_CORNER)
    story = Region(left + corner, middle.bottom, table.width - 2 * corner, story_lines)
    turned, stock, discards, bout = _piles_and_bout(middle, above=has_end_seats)
    return Plan(table, places, turned, stock, discards, bout, story)


def _holds(room: Size, needed: Size) -> bool:
    """Whether something of the `needed` size fits in the room."""
    return room.width >= needed.width and room.height >= needed.height


def _far_side(seats: Sequence[int], left: int, right: int) -> tuple[dict[int, SeatArea], int]:
    """The places of the players across the table, and the line on which the table begins."""
    width = right - left
    share = width // len(seats)
    if share <= _WORDS.width:
        return _tags(seats, width)
    talk = Region(left + 4, PORTRAIT.height, width - 8, 1)
    # Each seat gets an equal share of the width. Its face is centred in that share, or moved
    # left if the words beside it need the room.
    inset = min((share - PORTRAIT.width) // 2, max(share - _ROOMY_SEAT, 0))
    first_x = left + (width % share) // 2
    places = {}
    for index, seat in enumerate(seats):
        x = first_x + index * share
        if share >= PORTRAIT.width + _WORDS.width:
            places[seat] = _beside_face(x + inset, 0, share - inset)._replace(talk=talk)
        else:
            # The words get the whole place, since they need it wherever there are no pictures.
            words = Region(x + 2, 0, share - 2, _WORDS.height)
            face = Region(x, 0, *_PEEKING_FACE) if share >= _PEEKING_SEAT else Region()
            places[seat] = SeatArea(words, face, talk)
    return places, PORTRAIT.height - 1


def _tags(seats: Sequence[int], width: int) -> tuple[dict[int, SeatArea], int]:
    """One-line places for the seats of a very narrow table, and how many rows they fill."""
    columns = max(width // _TAG, 1)
    share = width // columns
    places = {}
    for index, seat in enumerate(seats):
        row, column = divmod(index, columns)
        places[seat] = SeatArea(Region(column * share + 1, row, share - 2, 1))
    return places, ceil(len(seats) / columns)


def _beside_face(x: int, y: int, width: int) -> SeatArea:
    """A place with the words to the right of the face."""
    face = Region(x, y, *PORTRAIT)
    words = Region.from_corners(face.right + 1, y, x + min(width, _WIDEST_SEAT), face.bottom)
    return SeatArea(words, face)


def _at_an_end(x: int, y: int, talk_x: int) -> SeatArea:
    """A place at the table's left or right end: a face, words below it and remarks above it."""
    return SeatArea(
        words=Region(x, y + PORTRAIT.height, _SIDE - 1, _WORDS.height),
        face=Region(x + 1, y, *PORTRAIT),
        talk=Region(talk_x, y - _BUBBLE.height, *_BUBBLE),
    )


def _piles_and_bout(room: Region, above: bool) -> tuple[Region, Region, Region, Region]:
    """The places of the turned card, the stock, the discards and the bout.

    The piles lie `above` the bout, or else on both sides of it. Each has a label below it.
    """
    for_medium_cards = _MEDIUM_PILES_ABOVE if above else _MEDIUM_PILES_BESIDE
    card = MEDIUM if _holds(room.size, for_medium_cards) else SMALL
    labelled_height = card.height + 1
    turned_and_stock = 2 * card.width - 1  # They overlap by a column.
    if above:
        spare = (room.width - turned_and_stock - _DISCARDS - 6) // 2
        left = room.x + spare
        right = room.right - spare
        y = room.y
        bout = room.shrink((labelled_height, 0, 0, 0))
    else:
        left = room.x + 1
        right = room.right
        y = room.y + (room.height - labelled_height) // 2
        bout = room.shrink((0, 0, 0, turned_and_stock + 2))
    turned = Region(left, y, *card)
    stock = Region(turned.right - 1, y, *card)
    discards = Region()
    if room.width >= _WIDTH_FOR_DISCARDS:
        discards = Region(right - (_DISCARDS + card.width) // 2 - 1, y, *card)
    return turned, stock, discards, bout
