"""The game in words: the last bout, and the log."""

import re

from mustamaija_tui.engine import events as ev
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.canvas import Canvas, width_of
from mustamaija_tui.ui.widgets.follower import Follower


def wrapped(text: str, width: int) -> list[str]:
    """Break between words, but never inside a pair such as `♣4 ← ♣9`."""
    lines: list[str] = []
    for word in re.split("(?<!←) (?!←)", text):
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class LastBout(Follower):
    """The latest answer, and a pass after it, until the next answer replaces them."""

    _told: ev.Events = ()

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Dealt():
                self._told = ()
            case ev.Answered():
                self._told = (event,)
            case ev.Passed():
                self._told = (*(e for e in self._told if isinstance(e, ev.Answered)), event)

    def paint(self, canvas: Canvas) -> None:
        narrator = self.board.narrator
        text = " ".join(line for event in self._told for line in narrator.tell(event))
        lines = wrapped(text, canvas.width - 2)
        if len(lines) > canvas.height:  # A long name and thirteen pairs.
            lines = wrapped(text.replace(" ← ", "←"), canvas.width)
        for y, line in enumerate(lines[: canvas.height]):
            canvas.centre(y, line, canvas.colours.muted)


class Log(Follower):
    ON_PANEL = True

    def __init__(self) -> None:
        super().__init__()
        self._events: list[ev.Event] = []

    def follow(self, event: ev.Event) -> None:
        if isinstance(event, ev.Dealt):
            self._events.clear()
        self._events.append(event)

    def paint(self, canvas: Canvas) -> None:
        canvas.write(1, 0, _("Log"), canvas.colours.accent, style="bold")
        narrator, room = self.board.narrator, canvas.height - 1
        lines: list[tuple[str, str]] = []
        ink = canvas.colours.text
        for event in reversed(self._events):
            told = (
                line for text in narrator.tell(event) for line in wrapped(text, canvas.width - 2)
            )
            lines[:0] = [(line, ink) for line in told]
            if isinstance(event, ev.Challenged | ev.Passed):
                lines.insert(0, ("", ink))
                ink = canvas.colours.muted
            if len(lines) >= room:
                break
        for y, (line, ink) in enumerate(lines[-room:], 1):
            canvas.prose(1, y, line, ink)
