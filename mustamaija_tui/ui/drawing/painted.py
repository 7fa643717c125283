"""The base of every widget that draws cell by cell."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from textual import events
from textual.color import TRANSPARENT
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mustamaija_tui.engine.cards import Card
from mustamaija_tui.ui.drawing.canvas import Canvas, Meaning
from mustamaija_tui.ui.drawing.colours import Colours, colours_named


class Painted(Widget):
    """A widget that paints itself whole on a canvas. Only the changed lines go to the terminal.

    It has no border, padding or tint, so its lines skip Textual's styling pass, which would
    double the time from a key to the repaint.
    """

    PAPER: ClassVar[Literal["felt", "panel", "room"]] = "felt"  # The colour of the background.

    @dataclass
    class CardClicked(Message):
        card: Card
        button: int

    pointed: Meaning | None = None  # What the mouse is on.
    _pressed: Meaning | None = None  # What the mouse was on when its button last went down.
    _canvas: Canvas | None = None
    _line_filters: tuple[LineFilter, ...] = ()
    _strips: list[Strip]  # The canvas's lines, filtered and ready to show.

    def paint(self, canvas: Canvas) -> None:
        """Draw the whole widget on a blank canvas."""
        raise NotImplementedError

    @property
    def colours(self) -> Colours:
        """The theme's colours. Pictures are off if a line filter (NO_COLOR or ASCII) is on."""
        return colours_named(self.app.theme, pictures=not self._line_filters)

    @property
    def canvas(self) -> Canvas:
        """The present picture. It is painted anew if the size, theme or filters have changed."""
        filters = self._filters_needed()
        if filters != self._line_filters:
            self._line_filters = filters
            self._canvas = None
        canvas = self._canvas
        if not canvas or canvas.size != self.outer_size or canvas.colours is not self.colours:
            canvas = self._paint_new_canvas()
            self._canvas = canvas
            self._strips = [self._filtered_strip(canvas, y) for y in range(canvas.height)]
        return canvas

    def repaint(self) -> None:
        """Paint now, and refresh the lines that changed.

        Call this, or `invalidate`, after any change to what `paint` draws.
        """
        old = self._canvas
        if old is None or old.size != self.outer_size or not self.region:
            # There is no picture to compare with, or the widget is not on the screen.
            self.invalidate()
            return
        canvas = self._paint_new_canvas()
        self._canvas = canvas
        changed = canvas.lines_unlike(old)
        for y in changed:
            self._strips[y] = self._filtered_strip(canvas, y)
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def invalidate(self) -> None:
        """Throw the picture away, so that the whole widget is painted once at the next frame."""
        # A widget with no canvas is hidden, or is about to be painted anyway. Refreshing a hidden
        # widget would make Textual lay the whole screen out again at the next key.
        if self._canvas:
            self._canvas = None
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self.canvas  # This also brings the strips up to date.
        strips = self._strips[crop.y : crop.bottom]
        if crop.width == canvas.width:
            return strips
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]

    def meaning_at(self, screen_offset: Offset) -> Meaning | None:
        """What a click at this point of the screen would stand for, if anything."""
        offset = screen_offset - self.region.offset
        for region, meaning in reversed(self.canvas.spots):
            if region.contains_point(offset):
                return meaning
        return None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._set_pointed(self.meaning_at(event.screen_offset))

    def on_leave(self) -> None:
        self._set_pointed(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.meaning_at(event.screen_offset)

    async def on_click(self, event: events.Click) -> None:
        """Act on a click, if the button went down and came up on the same thing."""
        meaning = self.meaning_at(event.screen_offset)
        if meaning and meaning == self._pressed and self.screen.is_active:
            if isinstance(meaning, Card):
                self.post_message(self.CardClicked(meaning, event.button))
            else:
                await self.run_action(meaning)

    def _set_pointed(self, meaning: Meaning | None) -> None:
        if meaning != self.pointed:
            self.pointed = meaning
            self.repaint()

    def _filters_needed(self) -> tuple[LineFilter, ...]:
        """The app's line filters that this widget must apply itself, such as NO_COLOR or ASCII.

        The filter that turns ANSI colours into true colours is left out.
        """
        filters = self.app.get_line_filters()
        return tuple(each for each in filters if not isinstance(each, ANSIToTruecolor))

    def _paint_new_canvas(self) -> Canvas:
        colours = self.colours
        canvas = Canvas(self.outer_size, colours, getattr(colours, self.PAPER))
        self.paint(canvas)
        return canvas

    def _filtered_strip(self, canvas: Canvas, y: int) -> Strip:
        strip = canvas.strip(y)
        for line_filter in self._line_filters:
            strip = strip.apply_filter(line_filter, TRANSPARENT)
        return strip
