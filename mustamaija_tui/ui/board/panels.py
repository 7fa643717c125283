"""What stands beside the table: the log, the card memory and a coach's words."""

from collections.abc import Iterator
from functools import lru_cache

from textual.geometry import Region, Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import RANK_SIGNS, SUITS, Card, Cards, Suit
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.cards import SUIT_SIGNS, card_list
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import PLAIN, SMALL, draw_fan, fan
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_INDENT = "  "
_KNOWN_TOP = 7


class Log(Painted):
    """The game in words: as much of its end as fits. With `height: auto` that is all of it."""

    PAPER = "panel"

    def __init__(self, position: Position | None = None, titled: bool = True) -> None:
        super().__init__()
        self.position, self._titled = position, titled

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._titled + sum(1 for _line in self._lines_backwards(width))

    def paint(self, canvas: Canvas) -> None:
        room = canvas.height - self._titled
        lines = list(zip(range(room), self._lines_backwards(canvas.width), strict=False))
        if self._titled:
            canvas.write(1, 0, _("Log"), canvas.colours.accent, style="bold")
            canvas.spot(canvas.size.region, "screen.log")
        ink = canvas.colours.text
        for back, line in lines:
            canvas.prose(1, self._titled + len(lines) - 1 - back, line, ink)
            if not line:  # The lines above this gap are of earlier bouts.
                ink = canvas.colours.muted

    def _lines_backwards(self, width: int) -> Iterator[str]:
        if not (position := self.position):
            return
        names = tuple(position.narrator.names)
        for event in reversed(position.log):
            yield from reversed(_told(event, names, position.you, width, current_language()))


@lru_cache(128)
def _told(
    event: ev.Event, names: tuple[str, ...], you: int | None, width: int, _language: str
) -> list[str]:
    """A draw of unseen cards is left out, since everyone knows that hands are filled."""
    if isinstance(event, ev.Drew) and not event.cards and not event.turned:
        return []
    lines = [""] if isinstance(event, ev.Challenged | ev.Passed) else []
    for sentence in Narrator(names, you).tell(event):
        first, *rest = wrapped(sentence, width - 2 - len(_INDENT))
        lines += [first, *(_INDENT + line for line in rest)]
    return lines


class Memory(Painted):
    """What a player who forgot nothing would know. `key` opens all of it, if room is short."""

    PAPER = "panel"

    key = ""

    def __init__(self, position: Position | None = None) -> None:
        super().__init__()
        self.position = position

    @property
    def cut_short(self) -> bool:
        width, height = self.size
        return self.display and _KNOWN_TOP + len(self._known(width)) > height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return _KNOWN_TOP + len(self._known(width))

    def paint(self, canvas: Canvas) -> None:
        if not self.position:
            return
        view, colours = self.position.view, canvas.colours
        canvas.write(1, 0, _("Discarded"), colours.accent, style="bold")
        for y, suit in enumerate(SUITS, 1):
            x = canvas.write(1, y, SUIT_SIGNS[suit], colours.of_suit(suit), colours.face) + 1
            for rank, sign in RANK_SIGNS.items():
                gone = Card.of(rank, suit) in view.discarded
                text = sign if gone else "·".rjust(len(sign))
                x = canvas.write(x, y, text, "" if gone else colours.line) + 1
        canvas.write(1, _KNOWN_TOP - 1, _("Known to hold"), colours.accent, style="bold")
        lines, room = self._known(canvas.width), canvas.height - _KNOWN_TOP
        if len(lines) > room:
            lines[room - 1 :] = [_("{key} shows the rest.", key=self.key)]
        for y, line in enumerate(lines, _KNOWN_TOP):
            canvas.prose(1, y, line)

    def _known(self, width: int) -> list[str]:
        if not self.position:
            return []
        view, labels = self.position.view, self.position.labels
        known = [
            f"{labels[seat].signed}: {card_list(cards)}"
            for seat, cards in enumerate(view.known)
            if cards and seat != view.seat
        ]
        return [line for text in known or [_("Nothing yet.")] for line in wrapped(text, width - 2)]


class CoachPanel(Painted):
    """Painted, so that the cards in a sentence look as they do everywhere else on the table.

    The cards that are `face_up` lie under the words, if there is room for them.
    """

    PAPER = "panel"

    face_up: Cards = ()
    trump: Suit | None = None
    _words = ("", "", "")
    _warns = False

    def show(self, title: str, text: str = "", remark: str = "", warns: bool = True) -> None:
        self._words, self._warns = (title, text, remark), warns
        self.repaint()
        if self.styles.height and self.styles.height.is_auto:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width, airy=False))

    def paint(self, canvas: Canvas) -> None:
        colours = canvas.colours
        remark = colours.alert if self._warns else colours.accent
        looks = (colours.accent, "bold"), ("", ""), (remark, "bold")
        lines = self._lines(canvas.width, airy=True)
        if len(lines) + SMALL.height * bool(self.face_up) > canvas.height:
            lines = self._lines(canvas.width, airy=False)
        margin = _margin(canvas.width)
        for y, (part, line) in enumerate(lines):
            canvas.prose(margin, y, line, *looks[part])
        room = canvas.size.region.shrink((len(lines), margin, 0, margin))
        if spread := fan(len(self.face_up), room.size):
            marks = dict.fromkeys(self.face_up, PLAIN)
            draw_fan(canvas, Region(*room.offset, *spread[0]), spread[1], marks, self.trump)

    def _lines(self, width: int, airy: bool) -> list[tuple[int, str]]:
        return [
            (part, line)
            for part, words in enumerate(self._words)
            if words
            for line in [""] * airy + wrapped(words, width - 2 * _margin(width))
        ]


def _margin(width: int) -> int:
    return 2 if width > 40 else 1
