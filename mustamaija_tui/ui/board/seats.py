"""A player's place at the table: a plate with a portrait, a small plate, or a tag of one line."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.table.situation import SeatState
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.layout import PORTRAIT, TAG
from mustamaija_tui.ui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of
from mustamaija_tui.ui.drawing.colours import Colours
from mustamaija_tui.ui.drawing.portraits import PORTRAIT_WIDTH, draw_portrait


class Seat(NamedTuple):
    """`noticed` marks the one whom the latest moment is about."""

    label: SeatLabel
    state: SeatState
    losses: int
    away: bool
    noticed: bool

    @property
    def to_move(self) -> bool:
        return self.state.role in ("leads", "answers")

    @property
    def status(self) -> str:
        return _("away") if self.away else self.state.status


@lru_cache(32)
def seat_picture(seat: Seat, size: Size, colours: Colours, _language: str) -> Canvas:
    canvas = Canvas(size, colours, colours.panel)
    if size.height == TAG:
        _draw_tag(canvas, seat)
        return canvas
    _draw_frame(canvas, seat)
    inside = size.region.shrink((1, 1, 1, 1))
    if size.height == PORTRAIT and colours.pictures:
        draw_portrait(canvas, 1, 1, seat.label)
        inside = inside.shrink((0, 0, 0, PORTRAIT_WIDTH + 1))
    elif size.width > 17:
        inside = inside.shrink((0, 1, 0, 1))
    level = fitted(seat.label.level, inside.width)
    canvas.write(inside.x, inside.y, level, colours.muted)
    if size.height == PORTRAIT:
        _draw_hand(canvas, Region(inside.x, inside.y + 1, inside.width, 2), seat.state)
    else:
        taken = width_of(level) + bool(level)
        _draw_hand(canvas, Region(inside.x + taken, inside.y, inside.width - taken, 1), seat.state)
    _draw_deed(canvas, inside, seat.state)
    return canvas


def _draw_frame(canvas: Canvas, seat: Seat) -> None:
    colours, (width, height) = canvas.colours, canvas.size
    lines, ink = (DASHED if seat.state.place else ROUND), colours.line
    if seat.to_move:
        lines, ink = HEAVY, colours.accent
    elif seat.noticed:
        lines, ink = DOUBLE, colours.seats[seat.label.seat]
    canvas.box(canvas.size.region, lines, ink)
    name = f" {seat.label.sign} {fitted_name(seat.label.name, width - 6)} "
    canvas.write(1, 0, name, colours.seats[seat.label.seat], style="bold")
    status = fitted(seat.status, width - 4)
    left = width - 3 - width_of(status)
    if status:
        _write_status(canvas, left, height - 1, f" {status} ", seat)
    if seat.losses:
        words = ngettext("{n} loss", "{n} losses", seat.losses)
        told = f" {words} " if width_of(words) + 3 <= left else f"×{seat.losses}"
        canvas.write(1, height - 1, told, colours.alert)


def _write_status(canvas: Canvas, x: int, y: int, text: str, seat: Seat) -> None:
    colours = canvas.colours
    if seat.away or seat.state.role == "skipped":
        canvas.write(x, y, text, colours.alert)
    else:
        canvas.write(x, y, text, colours.accent, style="bold reverse" if seat.to_move else "bold")


def _draw_hand(canvas: Canvas, room: Region, state: SeatState) -> None:
    """Card backs and their number. A tall hand has Maija face up, if all know of her."""
    colours, count = canvas.colours, str(state.cards)
    if state.place:
        return
    canvas.write(room.right - len(count), room.bottom - 1, count, style="bold")
    width = room.width - len(count) - 1
    if room.height == 1:
        backs = "│" * min(state.cards, width)
        canvas.write(room.x + width - len(backs), room.y, backs, colours.back_ink, colours.back)
        return
    backs = state.cards - state.maija
    x = room.x
    if backs > 0:
        edges = min(backs, width - 2 - 3 * state.maija)
        canvas.write(x, room.y, "╭" * edges + "─╮", colours.back_ink, colours.back)
        x = canvas.write(x, room.y + 1, "╰" * edges + "─╯", colours.back_ink, colours.back)
    if state.maija:
        canvas.write(x, room.y, f"╭{CROWN}╮", colours.maija_ink, colours.maija, "bold")
        canvas.write(x, room.y + 1, "╰─╯", colours.maija_ink, colours.maija)


def _draw_deed(canvas: Canvas, room: Region, state: SeatState) -> None:
    colours, y = canvas.colours, room.bottom - 1
    badge = ""
    if state.maija and canvas.height < PORTRAIT:
        wordy = room.width - width_of(state.deed) >= 10
        badge = f" {CROWN} Maija " if wordy else CROWN
    canvas.write(room.x, y, fitted(state.deed, room.width - len(badge)))
    canvas.write(room.right - len(badge), y, badge, colours.maija_ink, colours.maija, "bold")


def _draw_tag(canvas: Canvas, seat: Seat) -> None:
    colours, state = canvas.colours, seat.state
    count = "" if state.place else f" {state.cards}"
    crown = CROWN * state.maija
    losses = f" ×{seat.losses}" if seat.losses else ""
    room = canvas.width - 4 - len(count + crown + losses)
    least = min(width_of(seat.label.name), 6)
    deed, status = state.deed, seat.status
    if least + width_of(f"  {deed} {status}") > room:  # A turn shows in the name's own look.
        deed, status = (deed, "") if seat.to_move and not seat.away else ("", status)
        deed = deed or state.deed * (not status)
    told = fitted(f" {deed}" * bool(deed) + f" {status}" * bool(status), room - least + 1)
    name = fitted_name(seat.label.name, room + 1 - width_of(told))
    style = "bold reverse" if seat.to_move else "bold"
    x = canvas.write(0, 0, f" {seat.label.sign} {name}", colours.seats[seat.label.seat], "", style)
    x = canvas.write(x, 0, count, style="bold")
    x = canvas.write(x, 0, crown, colours.maija_ink, colours.maija, "bold")
    canvas.write(x, 0, losses, colours.alert)
    x = canvas.write(canvas.width - width_of(told) - (width_of(told) < room - least), 0, told)
    if status and told.endswith(status):
        _write_status(canvas, x - width_of(status), 0, status, seat)
