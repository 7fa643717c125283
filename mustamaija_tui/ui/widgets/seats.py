"""The other players, in the order of play, with how many cards each holds."""

from textual.geometry import Offset, Region

from mustamaija_tui.engine import events as ev
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.ui.canvas import HEAVY, ROUND, Canvas, fitted, fitted_name, width_of
from mustamaija_tui.ui.card_art import CROWN, draw_back
from mustamaija_tui.ui.widgets.follower import Follower

_WIDEST = 32


class Seats(Follower):
    def __init__(self) -> None:
        super().__init__()
        self._sizes: list[int] = []
        self._out: list[int] = []
        self._turn: ev.TurnBegan | None = None

    def point(self, seat: int) -> Offset:
        x, y = self._boxes().get(seat, self.outer_size.region).center
        return self.region.offset + Offset(int(x), int(y))

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Dealt():
                self._sizes, self._out = list(event.hand_sizes), []
            case ev.Challenged():
                self._sizes[event.seat] -= len(event.cards)
            case ev.Answered():
                self._sizes[event.seat] += len(event.taken) - len(event.pairs)
            case ev.Drew():
                self._sizes[event.seat] += event.total
            case ev.WentOut():
                self._out.append(event.seat)
            case ev.TurnBegan():
                self._turn = event
            case ev.Ended():
                self._turn = None

    def paint(self, canvas: Canvas) -> None:
        colours, names = canvas.colours, self.board.names
        for seat, box in self._boxes().items():
            moving = self._turn is not None and self._turn.seat == seat
            canvas.box(box, HEAVY if moving else ROUND, colours.accent if moving else colours.line)
            name = f" {fitted_name(names[seat], box.width - 4)} "
            canvas.write(box.x + 1, box.y, name, colours.accent if moving else "", style="bold")
            self._paint_losses(canvas, box, seat)
            if state := self._state(seat):
                state = f" {fitted(state, box.width - 4)} "
                ink = colours.alert if seat in self.board.away else colours.accent
                canvas.write(box.right - 1 - width_of(state), box.bottom - 1, state, ink)
            self._paint_cards(canvas, box.shrink((1, 2, 1, 2)), seat)

    def _state(self, seat: int) -> str:
        if seat in self.board.away:
            return _("away")
        if self._turn and self._turn.seat == seat:
            return _("leads") if self._turn.phase == "lead" else _("answers")
        return ""

    def _paint_losses(self, canvas: Canvas, box: Region, seat: int) -> None:
        if count := self.board.losses(seat):
            words = ngettext("{n} loss", "{n} losses", count)
            told = f" {CROWN} {words} " if box.width >= 26 else f"{CROWN}{count}"
            canvas.write(box.x + 1, box.bottom - 1, told, canvas.colours.muted)

    def _paint_cards(self, canvas: Canvas, room: Region, seat: int) -> None:
        count, y = self._sizes[seat], room.y + room.height // 2
        if seat in self._out:
            place = _("out (#{place})", place=self._out.index(seat) + 1)
            canvas.write(room.x, y, fitted(place, room.width), canvas.colours.muted)
            return
        words = ngettext("{n} card", "{n} cards", count) if room.width >= 20 else str(count)
        canvas.write(room.right - len(words), y, words, style="bold")
        width = room.width - len(words) - 1
        if room.height < 3:
            colours = canvas.colours
            canvas.write(room.x, y, "│" * min(count, width), colours.back_ink, colours.back)
            return
        step = 2 if 2 * count + 2 <= width else 1
        for x in range(0, min(count * step, width - 3), step):
            draw_back(canvas, Region(room.x + x, room.y, 4, 3))

    def _boxes(self) -> dict[int, Region]:
        viewer, count = self.board.viewer, len(self._sizes)
        seats = range(count) if viewer is None else [(viewer + n) % count for n in range(1, count)]
        width = min(self.outer_size.width // max(len(seats), 1), _WIDEST)
        left = (self.outer_size.width - width * len(seats)) // 2
        height = self.outer_size.height
        return {seat: Region(left + n * width, 0, width, height) for n, seat in enumerate(seats)}
