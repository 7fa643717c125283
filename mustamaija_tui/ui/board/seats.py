"""A player's place at the table: a plate, with a portrait if there is room, or a one-line tag."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.table.situation import SeatState
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.board.layout import PLATE, TAG, UPRIGHT, WIDE_PLATE
from mustamaija_tui.ui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of
from mustamaija_tui.ui.drawing.colours import Colours
from mustamaija_tui.ui.drawing.portraits import PORTRAIT, draw_portrait

_NARROWEST_FRAME = 16
_ROOM_FOR_BACKS = 19  # In a narrower plate, one back stands for them all.
_WIDE_TAG = 28
_BACK = "╱╱"


class Plate(NamedTuple):
    """What a seat's plate tells. It is `noticed` if the latest notable moment is about it."""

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


def draw_seat(canvas: Canvas, place: Region, seat: Plate, language: str) -> None:
    """The portrait is above the plate, beside it or in it, as the place's shape allows."""
    frame, face, colours = place, None, canvas.colours
    if place.height == UPRIGHT:
        frame = place.shrink((UPRIGHT - PLATE, 0, 0, 0))
        face = place.x + (place.width - PORTRAIT.width) // 2, place.y
    elif place.height == WIDE_PLATE:
        face = place.x + 2, place.y + 1
    elif place.height == PLATE and place.width > PORTRAIT.width + _NARROWEST_FRAME:
        canvas.stamp(*place.offset, Canvas(place.size, colours, colours.panel))
        frame = place.shrink((0, 0, 0, (PORTRAIT.width + 1) * colours.pictures))
        face = place.x + 1, place.y
    canvas.stamp(*frame.offset, _plate(seat, frame.size, colours, language))
    if face and colours.pictures:
        paper = colours.felt if place.height == UPRIGHT else colours.panel
        draw_portrait(canvas, *face, seat.label, paper)


@lru_cache(32)
def _plate(seat: Plate, size: Size, colours: Colours, _language: str) -> Canvas:
    canvas = Canvas(size, colours, colours.panel)
    if size.height == TAG:
        _draw_tag(canvas, seat)
        return canvas
    _draw_frame(canvas, seat)
    margin = 1 + (size.width > _NARROWEST_FRAME + 1)
    inside = size.region.shrink((1, margin, 1, margin))
    if size.height == WIDE_PLATE and colours.pictures:
        inside = inside.shrink((0, 0, 0, PORTRAIT.width + 1))
    level = fitted(seat.label.level, inside.width)
    canvas.write(inside.x, inside.y, level, colours.muted)
    if size.height == WIDE_PLATE:
        _draw_fan(canvas, inside.shrink((1, 0, 1, 0)), seat.state)
    else:
        _draw_backs(canvas, inside, width_of(level) + bool(level), seat.state)
    _draw_deed(canvas, inside, seat.state)
    return canvas


def _draw_frame(canvas: Canvas, seat: Plate) -> None:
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


def _write_status(canvas: Canvas, x: int, y: int, text: str, seat: Plate) -> None:
    colours = canvas.colours
    if seat.away or seat.state.role == "skipped":
        canvas.write(x, y, text, colours.alert)
    else:
        canvas.write(x, y, text, colours.accent, style="bold reverse" if seat.to_move else "bold")


def _draw_backs(canvas: Canvas, inside: Region, taken: int, state: SeatState) -> None:
    if not state.place:
        colours, count = canvas.colours, f" {state.cards}"
        backs = "│" * state.cards if inside.width >= _ROOM_FOR_BACKS else _BACK
        backs = backs[: max(inside.width - taken - len(count), 0)]
        x = inside.right - len(backs + count)
        x = canvas.write(x, inside.y, backs, colours.back_ink, colours.back)
        canvas.write(x, inside.y, count, style="bold")


def _draw_fan(canvas: Canvas, room: Region, state: SeatState) -> None:
    """Maija is face up, if everyone knows that she is there."""
    if state.place:
        return
    colours, count, x = canvas.colours, f" {state.cards}", room.x
    if backs := max(state.cards - state.maija, 0):
        edges = min(backs, room.width - len(count) - 2 - 3 * state.maija)
        canvas.write(x, room.y, "╭" * edges + "─╮", colours.back_ink, colours.back)
        x = canvas.write(x, room.y + 1, "╰" * edges + "─╯", colours.back_ink, colours.back)
    if state.maija:
        canvas.write(x, room.y, f"╭{CROWN}╮", colours.maija_ink, colours.maija, "bold")
        x = canvas.write(x, room.y + 1, "╰─╯", colours.maija_ink, colours.maija)
    canvas.write(x, room.y + 1, count, style="bold")


def _draw_deed(canvas: Canvas, room: Region, state: SeatState) -> None:
    colours, y, free = canvas.colours, room.bottom - 1, room.width - width_of(state.deed)
    badges = (f" {CROWN} Maija ", f"{CROWN}Maija", f" {CROWN} ")
    badge = next((each for each in badges if len(each) < free), CROWN) if state.maija else ""
    canvas.write(room.x, y, fitted(state.deed, room.width - len(badge)))
    canvas.write(room.right - len(badge), y, badge, colours.maija_ink, colours.maija, "bold")


def _draw_tag(canvas: Canvas, seat: Plate) -> None:
    """The name is in reverse on the seat's turn. If room is short, the last deed is left out."""
    colours, state = canvas.colours, seat.state
    count = "" if state.place else f" {state.cards}"
    crown, losses = CROWN * state.maija, f" ×{seat.losses}" * bool(seat.losses)
    back = _BACK if count and canvas.width > _WIDE_TAG else ""
    count += " " * bool(count and crown)
    room = canvas.width - 4 - len(back + count + crown + losses)
    status = "" if seat.to_move and not seat.away else seat.status
    for_words = room - min(width_of(seat.label.name), 4)
    words = [word for word in (state.deed, status) if word]
    if width_of(" ".join(words)) >= for_words:
        words = [fitted(words[-1], for_words - 1)] if words else []
    told = "".join(f" {word}" for word in words)
    name = f" {seat.label.sign} {fitted_name(seat.label.name, room - width_of(told))} "
    style = "bold reverse" if seat.to_move else "bold"
    x = canvas.write(0, 0, name, colours.seats[seat.label.seat], style=style)
    x = canvas.write(x, 0, back, colours.back_ink, colours.back)
    x = canvas.write(x, 0, count, style="bold")
    x = canvas.write(x, 0, crown, colours.maija_ink, colours.maija, "bold")
    x = canvas.write(x, 0, losses, colours.alert)
    end = canvas.write(max(canvas.width - width_of(told) - 1, x), 0, told)
    if status:
        _write_status(canvas, end - width_of(words[-1]), 0, words[-1], seat)
