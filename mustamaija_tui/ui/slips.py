"""Dropping accidental repeats of a key or a click, which are called echoes here.

A terminal reports a held key as more presses, so a hold and a double tap look alike: a run of the
same press. A "position" is whatever the player has to decide on, such as a screen or a turn. If the
position changes during a run, the rest of the run was not meant for the new position, and is
dropped.
"""

from dataclasses import dataclass

from textual import events
from textual.message import Message

FIRST_ECHO = 0.8  # Seconds: longer than a slow double tap, or a keyboard's delay before repeating.
NEXT_ECHO = 0.35  # Seconds: each echo keeps its run going for this long.
WOBBLE = 2  # Cells that the mouse may move within a double click.

Press = events.Key | events.MouseDown


@dataclass(slots=True)
class _Run:
    """A press and its repeats."""

    first: Press
    position: int  # The number of the position that was on show at the first press.
    ends: float  # The time from which the same press is a new one.

    def takes_in(self, press: Press) -> bool:
        """Whether the press repeats the first one, soon enough to belong to this run."""
        if press.time >= self.ends:
            return False
        if isinstance(press, events.Key):
            return isinstance(self.first, events.Key) and press.key == self.first.key
        return (
            isinstance(self.first, events.MouseDown)
            and press.screen_offset.get_distance_to(self.first.screen_offset) <= WOBBLE
        )


class SlipGuard:
    """Watches the presses and the positions, and tells which presses are echoes."""

    def __init__(self) -> None:
        # Keys and clicks have separate runs, because a click on the footer also sends a key.
        self._runs: dict[type[Press], _Run] = {}
        self._position = 0
        self._shown_at = 0.0
        self.pressed_at = 0.0  # The time of the latest press that was not an echo.

    def new_position(self) -> None:
        """Record that the player has something new to decide, such as a new screen or turn."""
        self._position += 1
        self._shown_at = Message().time  # The time now, by the clock that Textual gives presses.

    @property
    def seen(self) -> bool:
        """Whether the latest press came after the current position was shown."""
        return self.pressed_at >= self._shown_at

    def is_echo(self, press: Press) -> bool:
        """Record a press, and return whether it is an echo that should be dropped.

        An echo repeats an earlier press, and the position has changed since that earlier press.
        """
        run = self._runs.get(type(press))
        if run and run.takes_in(press) and run.position != self._position:
            run.ends = max(run.ends, press.time + NEXT_ECHO)
            return True
        if isinstance(press, events.MouseDown):
            self._runs.clear()  # A deliberate click also ends the run of keys.
        self._runs[type(press)] = _Run(press, self._position, press.time + FIRST_ECHO)
        self.pressed_at = press.time
        return False
