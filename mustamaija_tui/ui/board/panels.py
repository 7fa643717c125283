"""What stands beside the table: the log, the card memory and a coach's words."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal

from textual.geometry import Region, Size, Spacing

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import RANK_SIGNS, SUITS, Card, Cards, Suit
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import PLAIN, SMALL, draw_fan, fan
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_INDENT = "  "
_KNOWN_TOP = 7  # The line of the card memory on which the known cards begin.
_WIDEST_WITH_THIN_MARGINS = 40

_Role = Literal["title", "text", "remark"]  # Of a line in the coach's panel.


class Log(Painted):
    """The game's events in words. If they do not all fit, the latest ones are shown."""

    PAPER = "panel"

    def __init__(self, position: Position | None = None, titled: bool = True) -> None:
        super().__init__()
        self.position = position
        self._title_height = 1 if titled else 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._title_height + len(list(self._lines_backwards(width)))

    def paint(self, canvas: Canvas) -> None:
        """Write the lines from the bottom up. The latest bout is bright, and the rest dim."""
        if self._title_height:
            canvas.write(1, 0, _("Log"), canvas.colours.accent, style="bold")
            canvas.spot(canvas.size.region, "screen.log")
        room = max(canvas.height - self._title_height, 0)
        newest_first = list(islice(self._lines_backwards(canvas.width), room))
        y = self._title_height + len(newest_first)
        ink = canvas.colours.text
        for line in newest_first:
            y -= 1
            canvas.prose(1, y, line, ink)
            if not line:  # The lines above this gap are of earlier bouts.
                ink = canvas.colours.muted

    def _lines_backwards(self, width: int) -> Iterator[str]:
        """The log's lines from the last to the first, put into words only as they are needed."""
        position = self.position
        if not position:
            return
        names = tuple(position.signed_narrator.names)
        for event in reversed(position.log):
            yield from reversed(_event_lines(event, names, position.you, width, current_language()))


@lru_cache(128)
def _event_lines(
    event: ev.Event, names: tuple[str, ...], you: int | None, width: int, _language: str
) -> list[str]:
    """The log's lines for one event. `_language` is only part of the cache's key.

    An ordinary draw of face-down cards gets no line, because it happens after every move.
    """
    if isinstance(event, ev.Drew) and not event.cards and not event.turned:
        return []
    lines = []
    if isinstance(event, ev.Challenged | ev.Passed):
        lines.append("")  # A gap comes before each bout.
    for sentence in Narrator(names, you).tell(event):
        first, *continuation = wrapped(sentence, width - 2 - len(_INDENT))
        lines.append(first)
        lines += [_INDENT + line for line in continuation]
    return lines


class Memory(Painted):
    """The card memory panel: the discarded cards, and those that others are known to hold."""

    PAPER = "panel"

    key = ""  # The key that opens the full card memory. It is mentioned if the panel is too low.

    def __init__(self, position: Position | None = None) -> None:
        super().__init__()
        self.position = position

    @property
    def cut_short(self) -> bool:
        """Whether the panel is on show but has no room for all the known cards."""
        width, height = self.size
        return self.display and _KNOWN_TOP + len(self._known_card_lines(width)) > height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return _KNOWN_TOP + len(self._known_card_lines(width))

    def paint(self, canvas: Canvas) -> None:
        if not self.position:
            return
        self._paint_discarded(canvas, self.position.view)
        self._paint_known(canvas)

    def _paint_discarded(self, canvas: Canvas, view: View) -> None:
        """Draw a line for each suit, with the ranks that are gone and a dot for each other one."""
        colours = canvas.colours
        canvas.write(1, 0, _("Discarded"), colours.accent, style="bold")
        for y, suit in enumerate(SUITS, 1):
            x = canvas.write(1, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face)
            for rank, sign in RANK_SIGNS.items():
                if Card.of(rank, suit) in view.discarded:
                    x = canvas.write(x + 1, y, sign)
                else:
                    x = canvas.write(x + 1, y, "·".rjust(len(sign)), colours.line)

    def _paint_known(self, canvas: Canvas) -> None:
        """List the cards that others are known to hold. If they do not fit, say how to see all."""
        canvas.write(1, _KNOWN_TOP - 1, _("Known to hold"), canvas.colours.accent, style="bold")
        lines = self._known_card_lines(canvas.width)
        room = canvas.height - _KNOWN_TOP
        if len(lines) > room:
            # The hint replaces the last line that fits, and all the lines after it.
            lines[room - 1 :] = [_("{key} shows the rest.", key=self.key)]
        for y, line in enumerate(lines, _KNOWN_TOP):
            canvas.prose(1, y, line)

    def _known_card_lines(self, width: int) -> list[str]:
        """The lines that list the cards which the other players are known to hold."""
        if not self.position:
            return []
        view = self.position.view
        labels = self.position.labels
        known = [
            f"{labels[seat].signed}: {card_list(cards)}"
            for seat, cards in enumerate(view.known)
            if cards and seat != view.seat
        ]
        if not known:
            known = [_("Nothing yet.")]
        return [line for text in known for line in wrapped(text, width - 2)]


class CoachPanel(Painted):
    """A coach's words: a title, a text and a remark.

    It is painted, so that the cards in a sentence look as they do everywhere else on the table.
    """

    PAPER = "panel"

    face_up: Cards = ()  # Cards that lie under the words, if there is room for them.
    trump: Suit | None = None
    _paragraphs: tuple[tuple[_Role, str], ...] = ()
    _warns = False

    def show(self, title: str, text: str = "", remark: str = "", warns: bool = True) -> None:
        """Show these words. A remark that `warns` is in the colour of an alert."""
        self._paragraphs = (("title", title), ("text", text), ("remark", remark))
        self._warns = warns
        self.repaint()
        if self.styles.height and self.styles.height.is_auto:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width, spaced=False))

    def paint(self, canvas: Canvas) -> None:
        lines = self._lines(canvas.width, spaced=True)
        cards_height = SMALL.height if self.face_up else 0
        if len(lines) + cards_height > canvas.height:  # There is no room for the blank lines.
            lines = self._lines(canvas.width, spaced=False)
        margin = _margin(canvas.width)
        for y, (role, line) in enumerate(lines):
            if role == "text":
                canvas.prose(margin, y, line)
            elif role == "remark" and self._warns:
                canvas.prose(margin, y, line, canvas.colours.alert, "bold")
            else:
                canvas.prose(margin, y, line, canvas.colours.accent, "bold")
        below_words = canvas.size.region.shrink(Spacing(top=len(lines), right=margin, left=margin))
        self._paint_cards(canvas, below_words)

    def _paint_cards(self, canvas: Canvas, room: Region) -> None:
        """Draw the `face_up` cards in a row, if they fit the room."""
        if fitting := fan(len(self.face_up), room.size):
            size, step = fitting
            marks = dict.fromkeys(self.face_up, PLAIN)
            draw_fan(canvas, Region(*room.offset, *size), step, marks, self.trump)

    def _lines(self, width: int, spaced: bool) -> list[tuple[_Role, str]]:
        """The wrapped lines with their roles. `spaced` puts a blank line before each paragraph."""
        room = width - 2 * _margin(width)
        lines: list[tuple[_Role, str]] = []
        for role, words in self._paragraphs:
            if not words:
                continue
            if spaced:
                lines.append((role, ""))
            lines += [(role, line) for line in wrapped(words, room)]
        return lines


def _margin(width: int) -> int:
    return 2 if width > _WIDEST_WITH_THIN_MARGINS else 1
