"""What is written at a player's place: name, cards, last deed, losses, and what they say."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region

from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import SeatState
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.ui.board.layout import SeatArea
from mustamaija_tui.ui.drawing.art import PORTRAIT
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of, wrapped

_MOST_MARKS = 5  # A longer match has its losses as a number.
_ROOM_FOR_LEVEL = 20  # In less, the level shows only until the seat's first move.
_NAMEPLATE = 34  # The width from which a seat's one line is a nameplate on the rim.


class _Part(NamedTuple):
    text: str
    ink: str = ""
    paper: str = ""
    style: str = ""


def draw_seat(
    canvas: Canvas, room: Region, position: Position, seat: int, state: SeatState
) -> None:
    """In four lines, or in one. Whatever has no room on its line is left out."""
    colours, label, away = canvas.colours, position.labels[seat], seat in position.away
    to_move, one_line = state.role in ("leads", "answers"), room.height == 1
    name = f"{label.sign} {fitted_name(label.name, room.width - 2 - 9 * one_line)}"
    title = _Part(name, colours.seats[seat], style="bold reverse" if to_move else "bold")
    maija = _Part(f"{CROWN}Maija" * state.maija, colours.maija_ink, colours.maija, "bold")
    ink = colours.alert if away or state.role in ("skipped", "lost") else colours.accent
    status = _Part(_("away") if away else state.status, ink, style="bold")
    losses = _losses(position, seat)
    if one_line and room.width >= _NAMEPLATE:
        cards = _Part("" if state.place else ngettext("{n} card", "{n} cards", state.cards))
        score = _Part(losses and _("losses {marks}", marks=losses), colours.alert)
        news = [status] if away or not to_move else []
        _draw_nameplate(canvas, room, [title, cards, maija, score, *news])
        return
    count = _Part("" if state.place else str(state.cards), style="bold")
    most_backs = 1 if one_line else room.width - _width([count, maija]) - 1
    backs = _Part("▏" * min(state.cards, most_backs), colours.back_ink, colours.back)
    roomy = room.width >= _ROOM_FOR_LEVEL
    deed = _Part(state.deed or ("" if roomy else label.level), colours.muted)
    lines = [
        [title, _Part(label.level * roomy, colours.muted)],
        [backs, count, maija],
        _doings(status, deed, state, room.width),
        [_Part(losses and f" {losses} ", colours.alert, colours.rim, "bold")],
    ]
    if one_line:
        lines = [[title, backs, count, maija._replace(text=CROWN * state.maija), *lines[2]]]
    for y, line in enumerate(lines, room.y):
        _write_parts(canvas, room.x, y, _fitting(line, room.width))


def draw_remark(canvas: Canvas, place: SeatArea, remark: Remark) -> None:
    """A speech bubble in the speaker's colour, in the room that the plan keeps for it."""
    room, ink = place.talk, canvas.colours.seats[remark.seat]
    lines = wrapped(remark.text, room.width - 2)
    if len(lines) > room.height:  # Only beside a panel is a table so narrow.
        return
    width = max(map(width_of, lines)) + 2
    speaker = place.region.x + PORTRAIT.width // 2
    x = min(max(speaker - 3, room.x), room.right - width)
    for y, line in enumerate(lines, room.bottom - len(lines)):
        padded = f" {line}" + " " * (width - 1 - width_of(line))
        canvas.write(x, y, padded, ink, canvas.colours.panel, "reverse")
    if canvas.colours.pictures and place.face.bottom == room.y:
        canvas.write(place.face.right, room.y - 1, "◣", ink)


def _doings(status: _Part, deed: _Part, state: SeatState, width: int) -> list[_Part]:
    """The last deed gives way to the status, unless it is the reason for it: "took 2, skipped"."""
    both = [deed._replace(text=f"{deed.text},"), status]
    if state.role == "skipped" and _width(both) <= width:
        return both
    return [status if status.text else deed]


def _losses(position: Position, seat: int) -> str:
    """A cross for each loss, and a ring for each that the match still allows."""
    lost, target = position.losses[seat] if position.losses else 0, position.target or 0
    if max(lost, target) > _MOST_MARKS:
        return f"✗ {lost}/{target}" if target else f"✗ {lost}"
    return " ".join("✗" * lost + "○" * (target - lost))


def _draw_nameplate(canvas: Canvas, room: Region, parts: list[_Part]) -> None:
    """In the middle of the near rim."""
    padded = (part._replace(text=f" {part.text} ") for part in parts if part.text)
    shown = _fitting(padded, room.width)
    x = room.x + (room.width - _width(shown)) // 2
    canvas.write(x, room.y, " " * _width(shown), paper=canvas.colours.rim)
    _write_parts(canvas, x, room.y, shown)


def _fitting(parts: Iterable[_Part], width: int) -> list[_Part]:
    shown: list[_Part] = []
    for part in parts:
        if part.text and _width([*shown, part]) <= width:
            shown.append(part)
    return shown


def _width(parts: Iterable[_Part]) -> int:
    return sum(width_of(part.text) + 1 for part in parts if part.text) - 1


def _write_parts(canvas: Canvas, x: int, y: int, parts: Iterable[_Part]) -> None:
    for part in parts:
        x = canvas.write(x, y, *part) + 1
