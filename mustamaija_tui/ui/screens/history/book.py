"""The guest book, lying open: the standings on the left page, and the entries on the right.

An evening is a match among three or more players. Its loser is drawn wearing Maija's veil, so a
person's "veils" are the evenings that they have lost.
"""

import re
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from mustamaija_tui.app.guest_book import NO_EVENINGS, BookEntry, GuestBook
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.ui.drawing.art import draw_veiled
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.widgets.controls import LazyRow, PointingList, Prose

_ENTRY_HEIGHT = 6
_USUAL_SEATS = 4
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_VEILED_FACE = Size(10, 5)
_LOSS = "✗"
_ROOM_BETWEEN_FACES = 2
_FEWEST_HANDOVER_LINES = 3  # A blank line, the heading and one handover.
_VEILS_WIDTH = 5  # The columns at the right edge of the table that hold the number of veils.


class OpenBook(Horizontal):
    """Both pages. The cursor starts on the entry with the index `cursor`."""

    def __init__(self, book: GuestBook, cursor: int) -> None:
        super().__init__()
        self._book = book
        self._cursor = cursor

    def compose(self) -> ComposeResult:
        if not self._book.entries:
            yield Prose(_(NO_EVENINGS), "empty")
            return
        with Vertical(id="standings") as left_page:
            left_page.border_title = _("Standings")
            yield StandingsPage(self._book)
        rows = (
            LazyRow(partial(_entry_text, entry), _entry_height(entry))
            for entry in self._book.entries
        )
        right_page = PointingList(*rows, id="entries")
        right_page.border_title = _("Evenings")
        right_page.highlighted = self._cursor
        yield right_page


class StandingsPage(Painted):
    """The book's left page.

    It shows the faces of those who have lost the most evenings, a table of everyone's evenings and
    losses, and who hands Maija to whom.
    """

    PAPER = "panel"

    def __init__(self, book: GuestBook) -> None:
        super().__init__()
        self._book = book

    def paint(self, canvas: Canvas) -> None:
        y = 0
        if self._book.most_veiled and canvas.colours.pictures:
            y = self._draw_most_veiled(canvas)
        y = self._draw_table(canvas, y)
        self._draw_handovers(canvas, y + 1)

    def _draw_most_veiled(self, canvas: Canvas) -> int:
        """Draw the faces of those who have lost most often, as many as fit side by side.

        Returns the next free line.
        """
        width = _VEILED_FACE.width + _ROOM_BETWEEN_FACES
        shown = self._book.most_veiled[: canvas.width // width]
        margin = (canvas.width - width * len(shown) + _ROOM_BETWEEN_FACES) // 2
        for index, standing in enumerate(shown):
            x = margin + width * index
            face = f"person-{standing.person.portrait or 0}"
            draw_veiled(canvas, x, 0, face, canvas.colours.seats[index])
        canvas.centre(_VEILED_FACE.height, _("Musta Maija most often"), canvas.colours.accent)
        return _VEILED_FACE.height + 2

    def _draw_table(self, canvas: Canvas, top: int) -> int:
        """Draw each person's evenings played and lost, for as many people as fit.

        Returns the next free line.
        """
        colours = canvas.colours
        evenings_end = canvas.width - _VEILS_WIDTH
        _write_up_to(canvas, evenings_end, top, _("Evenings"), colours.muted)
        _write_up_to(canvas, canvas.width, top, _LOSS, colours.muted)
        everyone = self._book.standings
        room = canvas.height - top - 1 - _FEWEST_HANDOVER_LINES
        # If not everyone fits, the last line is kept for telling how many are left out.
        shown = everyone if len(everyone) <= room else everyone[: room - 1]
        for y, standing in enumerate(shown, top + 1):
            ink = colours.accent if standing in self._book.most_veiled else colours.text
            name = fitted_name(shown_name(standing.person.name), evenings_end - _VEILS_WIDTH)
            canvas.write(0, y, name, ink, style="bold")
            _write_up_to(canvas, evenings_end, y, str(standing.evenings), ink)
            _write_up_to(canvas, canvas.width, y, str(standing.veils), ink)
        below = top + 1 + len(shown)
        if left_out := len(everyone) - len(shown):
            canvas.write(0, below, _("{n} more in the tabs", n=left_out), colours.muted)
            return below + 1
        return below

    def _draw_handovers(self, canvas: Canvas, top: int) -> None:
        """From the line `top` down, list who has handed Maija to whom, and how many times."""
        handovers = self._book.handovers
        if not handovers:
            return
        canvas.write(0, top, _("Who hands Maija to whom"), canvas.colours.muted)
        for y, (giver, taker, times) in enumerate(handovers, top + 1):
            count = f"{times}×"
            room = canvas.width - len(count) - 1
            giver_room = room // 2 - 1
            pair = f"{fitted_name(giver, giver_room)} → {taker}"
            canvas.write(0, y, fitted(pair, room))
            _write_up_to(canvas, canvas.width, y, count, canvas.colours.text)


def _write_up_to(canvas: Canvas, end: int, y: int, text: str, ink: str) -> None:
    """Write the text so that it ends just before the column `end`."""
    canvas.write(end - width_of(text), y, text, ink)


def _entry_height(entry: BookEntry) -> int:
    """How many lines an entry gets. A table with many players needs one more for their names."""
    last_game = entry.evening.latest
    may_have_many_names = len(last_game.seats) > _USUAL_SEATS or last_game.hosted
    return _ENTRY_HEIGHT + 1 if may_have_many_names else _ENTRY_HEIGHT


def _wrapped_score(score: str, width: int) -> list[str]:
    """The score in lines, which never break between a name and its number of losses."""
    # This matches the space before a number that is followed by a comma or a full stop.
    joined = re.sub(r" (?=\d+[,.])", _NO_BREAK_SPACE, score)
    return [line.replace(_NO_BREAK_SPACE, " ") for line in wrapped(joined, width)]


def _entry_text(entry: BookEntry, width: int) -> Content:
    """An entry's lines: a ruled heading with the day and place, and then how the evening went."""
    heading = fitted(f"{entry.day_and_place} ", width)
    rule = "─" * (width - width_of(heading))
    body = [(f"{_LOSS} {entry.verdict}", "bold $accent")]
    body += [(line, "not bold $foreground") for line in _wrapped_score(entry.score, width)]
    body += [(line, "not bold italic $muted") for line in wrapped(entry.moment, width)]
    blank_lines = _entry_height(entry) - 1 - len(body)
    body += [("", "")] * blank_lines
    # The body's lines have a background of their own, so the cursor lights only the ruled line.
    lines = [Content.styled(heading, "bold") + rule]
    for text, style in body:
        whole_line = Content(text).truncate(width, ellipsis=True, pad=True)
        lines.append(whole_line.stylize(f"not underline {style} on $panel"))
    return Content("\n").join(lines)
