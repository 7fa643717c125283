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
    """Paints itself whole on a canvas; only the lines that changed go to the terminal.

    It has no border, padding or tint, so its lines skip Textual's styling pass, which would
    double the time from a key to the repaint.
    """

    PAPER: ClassVar[Literal["felt", "panel", "room"]] = "felt"

    @dataclass
    class CardClicked(Message):
        card: Card
        button: int

    pointed: Meaning | None = None
    _pressed: Meaning | None = None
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

    def meaning_at(self, screen_offset: Offset) -> Meaning | None:
        offset, spots = screen_offset - self.region.offset, reversed(self.canvas.spots)
        return next((meaning for region, meaning in spots if region.contains_point(offset)), None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(self.meaning_at(event.screen_offset))

    def on_leave(self) -> None:
        self._point(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.meaning_at(event.screen_offset)

    async def on_click(self, event: events.Click) -> None:
        meaning = self.meaning_at(event.screen_offset)
        if meaning and meaning == self._pressed and self.screen.is_active:
            if isinstance(meaning, Card):
                self.post_message(self.CardClicked(meaning, event.button))
            else:
                await self.run_action(meaning)

    def _point(self, meaning: Meaning | None) -> None:
        if meaning != self.pointed:
            self.pointed = meaning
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
