"""Where everything lies on the table. It depends on the room and the seats, never on the cards.

"Room" is the space available, in terminal cells. The "rim" is the table's edge, the "bout" is the
cards being played in its middle, and the "story" is the text below them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size, Spacing

from mustamaija_tui.ui.drawing.art import PORTRAIT
from mustamaija_tui.ui.drawing.card_art import MEDIUM, SMALL

_ROUND_TABLE = Size(84, 22)  # The least room in which two players sit at the table's ends.
_WORDS = Size(11, 4)  # What a seat needs for its name, cards, last deed and losses.
_PEEKING_FACE = Size(PORTRAIT.width, PORTRAIT.height - 1)
_PEEKING_SEAT = 16  # The least width for such a face, with one short word beside it.
_END_SEAT_WIDTH = 13  # The columns that a seat at the table's end takes.
_WIDEST_SEAT = 30
_ROOMY_SEAT = 23  # The columns in which a face and the words beside it are not cramped.
_ONE_LINE_SEAT = 22  # The least width of a seat that is only one line.
_BUBBLE = Size(20, 4)
_LOWEST_END_SEAT = 11  # Any lower, and the seat's speech bubble would reach the bout.
_DISCARDS_LABEL = 12  # The width of the label below the discard pile.
_NARROW_TABLE = 76  # A room that is wider than this has a margin on both sides of the table.
_TALL_TABLE = 16  # The height from which the story has two lines.
_CORNER_MARGIN = 4  # The columns that a line at the rim leaves free for each rounded corner.
_PILE_GAP = 6  # The columns between the stock and the discards' label, if both are above the bout.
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
        """Whether only the top of the face shows, above the table's rim, to save room."""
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
    # With enough players and room, the first and last of the others sit at the table's left and
    # right ends. Everyone else sits across the table, along its top.
    others = [(nearest + step) % seats for step in range(1, seats)]
    has_end_seats = seats > 3 and _has_room_for(room, _ROUND_TABLE)
    spare_width = max(room.width - _NARROW_TABLE, 0)
    margin = _END_SEAT_WIDTH if has_end_seats else spare_width // 5
    left = margin
    right = room.width - margin
    across = others[1:-1] if has_end_seats else others
    places, top = _far_side(across, left, right)

    # The nearest player gets a face below the table if there is room, or else a line on its rim.
    height_for_own_face = _OWN_FACE_HEIGHT_WITH_ENDS if has_end_seats else _OWN_FACE_HEIGHT
    has_own_face = room.height >= height_for_own_face
    bottom = room.height - PORTRAIT.height if has_own_face else room.height
    table = Region.from_corners(left, top, right, bottom)
    if has_own_face:
        places[nearest] = _beside_face((room.width - PORTRAIT.width) // 2, bottom, room.width)
    else:
        places[nearest] = SeatArea(_between_corners(left, right, y=bottom - 1))

    if has_end_seats:
        seat_height = PORTRAIT.height + _WORDS.height
        y = min(table.y + (table.height - seat_height) // 2, _LOWEST_END_SEAT)
        places[others[0]] = _at_an_end(x=1, y=y, talk_x=0)
        places[others[-1]] = _at_an_end(x=right + 1, y=y, talk_x=room.width - _BUBBLE.width)

    middle, story = _middle_and_story(table)
    turned, stock, discards, bout = _piles_and_bout(middle, above=has_end_seats)
    return Plan(table, places, turned, stock, discards, bout, story)


def _between_corners(left: int, right: int, y: int) -> Region:
    """One line across a table that spans `left` to `right`, clear of its rounded corners."""
    return Region(left + _CORNER_MARGIN, y, right - left - 2 * _CORNER_MARGIN, 1)


def _middle_and_story(table: Region) -> tuple[Region, Region]:
    """Divide the table's top into the middle, for the cards, and the story's lines below that."""
    story_lines = 2 if table.height >= _TALL_TABLE else 1
    # The rim is left out on every side, and so are a line for remarks and the story's lines.
    middle = table.shrink(Spacing(top=2, right=3, bottom=1 + story_lines, left=3))
    corner_width = min(table.height // 3 + 1, _WIDEST_CORNER)
    story_width = table.width - 2 * corner_width
    story = Region(table.x + corner_width, middle.bottom, story_width, story_lines)
    return middle, story


def _has_room_for(room: Size, needed: Size) -> bool:
    """Whether something of the `needed` size fits in the room."""
    return room.width >= needed.width and room.height >= needed.height


def _far_side(seats: Sequence[int], left: int, right: int) -> tuple[dict[int, SeatArea], int]:
    """Place the seats that are across the table, between the columns `left` and `right`.

    Returns each seat's area, and the screen line on which the table's top edge is.
    """
    width = right - left
    share = width // len(seats)
    if share <= _WORDS.width:  # The table is so narrow that each seat gets only one line.
        return _one_line_seats(seats, width)
    talk = _between_corners(left, right, y=PORTRAIT.height)  # All their remarks share this line.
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
            # A whole face does not fit beside the words, so at most a smaller one is shown. The
            # words overlap it, because in a theme without pictures they use the whole place.
            words = Region(x + 2, 0, share - 2, _WORDS.height)
            face = Region(x, 0, *_PEEKING_FACE) if share >= _PEEKING_SEAT else Region()
            places[seat] = SeatArea(words, face, talk)
    table_top = PORTRAIT.height - 1  # The rim runs behind the faces' last line.
    return places, table_top


def _one_line_seats(seats: Sequence[int], width: int) -> tuple[dict[int, SeatArea], int]:
    """Arrange seats as a grid of one-line areas. Returns the areas, and the number of rows."""
    columns = max(width // _ONE_LINE_SEAT, 1)
    share = width // columns
    places = {}
    for index, seat in enumerate(seats):
        row, column = divmod(index, columns)
        places[seat] = SeatArea(Region(column * share + 1, row, share - 2, 1))
    return places, ceil(len(seats) / columns)


def _beside_face(x: int, y: int, width: int) -> SeatArea:
    """A seat with its face at x, y, and its words to the right, in `width` columns in all."""
    face = Region(x, y, *PORTRAIT)
    words = Region.from_corners(face.right + 1, y, x + min(width, _WIDEST_SEAT), face.bottom)
    return SeatArea(words, face)


def _at_an_end(x: int, y: int, talk_x: int) -> SeatArea:
    """A place at the table's left or right end: a face, words below it and remarks above it."""
    return SeatArea(
        words=Region(x, y + PORTRAIT.height, _END_SEAT_WIDTH - 1, _WORDS.height),
        face=Region(x + 1, y, *PORTRAIT),
        talk=Region(talk_x, y - _BUBBLE.height, *_BUBBLE),
    )


def _piles_and_bout(room: Region, above: bool) -> tuple[Region, Region, Region, Region]:
    """The places of the turned card, the stock, the discards and the bout.

    The piles lie `above` the bout, or else on both sides of it. Each has a label below it.
    """
    for_medium_cards = _MEDIUM_PILES_ABOVE if above else _MEDIUM_PILES_BESIDE
    card_size = MEDIUM if _has_room_for(room.size, for_medium_cards) else SMALL
    labelled_height = card_size.height + 1
    two_piles_width = 2 * card_size.width - 1  # The stock overlaps the turned card by a column.
    if above:
        margin = (room.width - two_piles_width - _DISCARDS_LABEL - _PILE_GAP) // 2
        left = room.x + margin
        right = room.right - margin
        y = room.y
        bout = room.shrink(Spacing(top=labelled_height))
    else:
        left = room.x + 1
        right = room.right
        y = room.y + (room.height - labelled_height) // 2
        bout = room.shrink(Spacing(left=two_piles_width + 2))
    turned = Region(left, y, *card_size)
    stock = Region(turned.right - 1, y, *card_size)
    discards = Region()
    if room.width >= _WIDTH_FOR_DISCARDS:
        # The pile is centred over its label, which is wider and ends near the column `right`.
        discards_x = right - (_DISCARDS_LABEL + card_size.width) // 2 - 1
        discards = Region(discards_x, y, *card_size)
    return turned, stock, discards, bout
