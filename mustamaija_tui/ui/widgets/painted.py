"""The base of every widget that draws cell by cell."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.color import TRANSPARENT
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from mustamaija_tui.ui.canvas import Canvas, Spot

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.scene import Scene


class Restyled(Widget):
    """A widget whose text or colours follow the settings."""

    @cached_property
    def scene(self) -> "Scene":
        return cast("Scene", self.screen)

    def restyle(self) -> None:
        self.refresh(layout=True)


class Painted(Restyled):
    """Paints itself whole on a canvas; only the lines that changed go to the terminal.

    It has no border, padding or tint, so its lines skip Textual's styling pass, which would
    double the time from a key to the repaint.
    """

    ON_PANEL: ClassVar[bool] = False

    pointed: Spot | None = None
    _pressed: Spot | None = None
    _canvas: Canvas | None = None
    _strips: list[Strip]

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def canvas(self) -> Canvas:
        size = self.outer_size
        if self._canvas is None or self._canvas.size != size:
            self._canvas = self._painted(size)
            self._strips = [self._strip(self._canvas, y) for y in range(size.height)]
        return self._canvas

    def repaint(self) -> None:
        """Call this after any change to what `paint` draws."""
        old = self._canvas
        if old is None:  # Not drawn yet, or about to be drawn whole.
            return
        if old.size != self.outer_size or not self.display:
            self.restyle()
            return
        self._canvas = canvas = self._painted(old.size)
        if changed := canvas.lines_unlike(old):
            for y in changed:
                self._strips[y] = self._strip(canvas, y)
            self.refresh(Region(0, changed[0], canvas.width, changed[-1] - changed[0] + 1))

    def restyle(self) -> None:
        self._canvas = None
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        width, strips = self.canvas.width, self._strips[crop.y : crop.bottom]
        if crop.width == width:
            return strips
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]

    def spot_at(self, screen_offset: Offset) -> Spot | None:
        return self.canvas.spot_at(screen_offset - self.region.offset)

    def points_at(self, action: str) -> bool:
        return self.pointed is not None and self.pointed.action == action

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(self.spot_at(event.screen_offset))

    def on_leave(self) -> None:
        self._point(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.spot_at(event.screen_offset)

    async def on_click(self, event: events.Click) -> None:
        spot, pressed = self.spot_at(event.screen_offset), self._pressed
        if spot and pressed and spot.action == pressed.action and self.screen.is_active:
            await self.clicked(spot, event)

    async def clicked(self, spot: Spot, event: events.Click) -> None:
        await self.app.run_action(spot.action, self.screen)

    def _point(self, spot: Spot | None) -> None:
        if spot != self.pointed:
            self.pointed = spot
            self.repaint()

    def _painted(self, size: Size) -> Canvas:
        colours = self.scene.mustamaija.colours
        canvas = Canvas(size, colours, colours.panel if self.ON_PANEL else colours.felt)
        self.paint(canvas)
        return canvas

    def _strip(self, canvas: Canvas, y: int) -> Strip:
        strip = canvas.strip(y)
        for line_filter in self.scene.mustamaija.canvas_filters:
            strip = strip.apply_filter(line_filter, TRANSPARENT)
        return strip
