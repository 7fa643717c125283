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

from mustamaija_tui.ui.drawing.canvas import Canvas, Spot
from mustamaija_tui.ui.drawing.colours import Colours, colours_named


class Painted(Widget):
    """Paints itself whole on a canvas; only the lines that changed go to the terminal.

    It has no border, padding or tint, so its lines skip Textual's styling pass, which would
    double the time from a key to the repaint.
    """

    PAPER: ClassVar[Literal["felt", "panel", "room"]] = "felt"

    @dataclass
    class Clicked(Message):
        spot: Spot
        button: int

    pointed: Spot | None = None
    _pressed: Spot | None = None
    _canvas: Canvas | None = None
    _line_filters: tuple[LineFilter, ...] = ()
    _strips: list[Strip]

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def colours(self) -> Colours:
        """Portraits and the rim are left out under NO_COLOR or ASCII, which would ruin them."""
        return colours_named(self.app.theme, pictures=not self._line_filters)

    @property
    def canvas(self) -> Canvas:
        filters = self.app.get_line_filters()
        filters = tuple(each for each in filters if not isinstance(each, ANSIToTruecolor))
        if filters != self._line_filters:
            self._line_filters, self._canvas = filters, None
        canvas = self._canvas
        if not canvas or canvas.size != self.outer_size or canvas.colours is not self.colours:
            canvas = self._canvas = self._painted()
            self._strips = [self._strip(canvas, y) for y in range(canvas.height)]
        return canvas

    def repaint(self) -> None:
        """Call this, or `invalidate`, after any change to what `paint` draws."""
        old = self._canvas
        if old is None or old.size != self.outer_size or not self.region:
            self.invalidate()
            return
        canvas = self._canvas = self._painted()
        if changed := canvas.lines_unlike(old):
            for y in changed:
                self._strips[y] = self._strip(canvas, y)
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def invalidate(self) -> None:
        """Paint all of it for the next frame, however many changes come before that."""
        # With no canvas it is due already, or hidden. Refreshing a hidden widget would make
        # Textual lay the whole screen out again at the next key.
        if self._canvas:
            self._canvas = None
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        width, strips = self.canvas.width, self._strips[crop.y : crop.bottom]
        if crop.width == width:
            return strips
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]

    def spot_at(self, screen_offset: Offset) -> Spot | None:
        return self.canvas.spot_at(screen_offset - self.region.offset)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(self.spot_at(event.screen_offset))

    def on_leave(self) -> None:
        self._point(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.spot_at(event.screen_offset)

    def on_click(self, event: events.Click) -> None:
        spot, pressed = self.spot_at(event.screen_offset), self._pressed
        if spot and pressed and (spot.action, spot.card) == (pressed.action, pressed.card):
            self.post_message(self.Clicked(spot, event.button))

    def _point(self, spot: Spot | None) -> None:
        if spot != self.pointed:
            self.pointed = spot
            self.repaint()

    def _painted(self) -> Canvas:
        colours = self.colours
        canvas = Canvas(self.outer_size, colours, getattr(colours, self.PAPER))
        self.paint(canvas)
        return canvas

    def _strip(self, canvas: Canvas, y: int) -> Strip:
        strip = canvas.strip(y)
        for line_filter in self._line_filters:
            strip = strip.apply_filter(line_filter, TRANSPARENT)
        return strip
