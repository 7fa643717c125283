"""The base of every widget that draws cell by cell."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from mustamaija_tui.ui.canvas import Canvas, Spot

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.scene import Scene


class Restyled(Widget):
    """A widget whose text or colours follow the settings."""

    @property
    def scene(self) -> "Scene":
        return cast("Scene", self.screen)

    def restyle(self) -> None:
        self.refresh(layout=True)


class Painted(Restyled):
    """Paints itself whole on a canvas; only the cells that changed go to the terminal."""

    ON_PANEL: ClassVar[bool] = False

    pointed: Spot | None = None
    _pressed: Spot | None = None
    _canvas: Canvas | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self._painted()
        return self._canvas

    def repaint(self) -> None:
        """Call this after any change to what `paint` draws."""
        old, self._canvas = self._canvas, None
        if old is None or (old.width, old.height) != self.size:
            self.refresh()
        elif changes := self.canvas.changes_from(old):
            self.refresh(*changes)

    def restyle(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y)

    def spot_at(self, screen_offset: Offset) -> Spot | None:
        return self.canvas.spot_at(screen_offset - self.content_region.offset)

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

    def _painted(self) -> Canvas:
        app = self.scene.mustamaija
        paper = app.colours.panel if self.ON_PANEL else app.colours.felt
        canvas = Canvas(self.size, app.colours, paper, app.settings.deck == "four_colour")
        self.paint(canvas)
        return canvas
