"""The lines round the bout: who leads to whom, and what has just happened."""

from textual.geometry import Region

from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.table.situation import (
    Moment,
    bout_text,
    facing,
    last_bout,
)
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.board.layout import Plan
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of

_ROOMY = 40


def write_facing(canvas: Canvas, layout: Plan, snapshot: Snapshot) -> None:
    colours, view, room = canvas.colours, snapshot.view, layout.facing.width
    parts: list[tuple[str, str]] = []
    if snapshot.better is not None:
        advice = _("Better: pass") if snapshot.better == Lead() else _("The better move")
        parts = [(advice, colours.accent)]
    elif snapshot.open_pile and not view.table:
        parts = [(_("The pile, top card first"), colours.text)]
    elif seats := facing(view):
        start = _("Next:") + " " if view.phase == "lead" else ""
        arrow = " ──▸ " if room >= _ROOMY else " ▸ "
        both = room - width_of(start + arrow) - 4
        shorter = min(width_of(_name(snapshot, seat)) for seat in seats)
        each = max(both // 2, both - shorter)
        leader, defender = (
            (_short_name(snapshot, seat, each), colours.seats[seat]) for seat in seats
        )
        parts = [(start, colours.muted), leader, (arrow, colours.accent), defender]
    x = layout.centred(sum(width_of(text) for text, _ink in parts))
    for text, ink in parts:
        x = canvas.write(x, layout.facing.y, text, ink, style="bold")


def _name(snapshot: Snapshot, seat: int) -> str:
    return _("You") if seat == snapshot.you else snapshot.labels[seat].name


def _short_name(snapshot: Snapshot, seat: int, width: int) -> str:
    return f"{snapshot.labels[seat].sign} {fitted_name(_name(snapshot, seat), width)}"


def write_last_bout(canvas: Canvas, line: Region, snapshot: Snapshot) -> None:
    """As fully as there is room for."""
    if bout := last_bout(snapshot.view):
        named, counted = (bout_text(bout, snapshot.narrator, card) for card in (card_sign, None))
        earlier = _("Before that: {bout}", bout=named) if snapshot.view.table else named
        fitting = (text for text in (earlier, named, counted) if width_of(text) <= line.width)
        canvas.centre(line.y, next(fitting, ""), canvas.colours.muted, within=line)


def write_moments(canvas: Canvas, line: Region, shown: list[Moment], snapshot: Snapshot) -> None:
    colours = canvas.colours
    narrator = Narrator([label.name for label in snapshot.labels], snapshot.you)
    text = " ".join(moment.text(narrator) for moment in shown)
    if width_of(text) + 6 > line.width:
        text = shown[0].text(narrator)
    maija = any(moment.kind == "maija" for moment in shown)
    sign = CROWN if maija else "✦"
    ribbon = f" {sign} {text} {sign} "
    ribbon = ribbon if width_of(ribbon) <= line.width else text
    if width_of(ribbon) > line.width:  # The seats and the pile show the same.
        return
    x = line.x + (line.width - width_of(ribbon)) // 2
    if maija:
        canvas.write(x, line.y, ribbon, colours.maija_ink, colours.maija, "bold")
    else:
        canvas.write(x, line.y, ribbon, colours.accent, colours.panel, "bold reverse")
