"""The game in words, bout by bout."""

from collections.abc import Iterator
from functools import lru_cache

from textual.geometry import Size

from mustamaija_tui.engine import events as ev
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_INDENT = "  "


class Log(Painted):
    """Shows as much of the end as it has room for. With `height: auto` that is all of it."""

    PAPER = "panel"

    def __init__(self, snapshot: Snapshot | None = None, titled: bool = True) -> None:
        super().__init__()
        self.snapshot, self._titled = snapshot, titled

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
        if not (snapshot := self.snapshot):
            return
        names = tuple(snapshot.narrator.names)
        for event in reversed(snapshot.log):
            yield from reversed(_told(event, names, snapshot.you, width, current_language()))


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
