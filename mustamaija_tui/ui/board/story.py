"""The line or two below the bout, which tell what has just happened."""

from textual.geometry import Region, Spacing

from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import Moment, bout_text, facing_text, last_bout
from mustamaija_tui.text.cards import card_sign
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import width_of


def write_story(canvas: Canvas, room: Region, position: Position, moments: list[Moment]) -> None:
    """Write what has just happened: a notable moment, the last bout, and who leads to whom.

    The longest wording that fits is used. In a review, a caption for the coach's move or for the
    open pile is written instead.
    """
    if position.better is not None:
        advice = _("Better: pass") if position.better == Lead() else _("The better move")
        canvas.centre(room.y, advice, canvas.colours.accent, "bold", room)
        return
    if position.open_pile:
        canvas.centre(room.y, _("The pile, top card first"), within=room)
        return
    narrator = position.signed_narrator
    who_leads = facing_text(position.view, narrator)
    if room.height > 1:
        # Who leads to whom gets the lower line to itself, and is left out of the upper one.
        canvas.centre(room.y + 1, who_leads, within=room)
        who_leads = ""
        # The upper line is further from the table's rounded corners, so it can be wider.
        room = room.grow(Spacing(left=3, right=3))
    wordings = _wordings(position.view, narrator, who_leads)
    if moments and _write_with_ribbon(canvas, room, position, moments[0], wordings):
        return
    for text in wordings:
        spare = room.width - width_of(text)
        if spare >= 0:
            canvas.prose(room.x + spare // 2, room.y, text)
            return


def _wordings(view: View, narrator: Narrator, who_leads: str) -> list[str]:
    """Alternative texts about the last bout, from the longest to the shortest.

    `who_leads` is a sentence about who leads to whom. The longer texts end with it.
    """
    bout = last_bout(view)
    cards_named = bout_text(bout, narrator, card_sign) if bout else ""
    cards_counted = bout_text(bout, narrator, None) if bout else ""
    # Until the next challenge the bout's cards are still on the table, so a count is enough.
    brief = cards_named if view.table else cards_counted
    return [
        f"{cards_named} {who_leads}".strip(),
        f"{brief} {who_leads}".strip(),
        cards_named,
        cards_counted,
    ]


def _write_with_ribbon(
    canvas: Canvas, room: Region, position: Position, moment: Moment, wordings: list[str]
) -> bool:
    """Write a notable moment on a coloured ribbon, followed by the first wording that fits.

    If no wording fits beside the ribbon, nothing is written and False is returned.
    """
    colours = canvas.colours
    if moment.kind == "maija":
        sign = CROWN
        inks = (colours.maija, colours.maija_ink)
    else:
        sign = "✦"
        inks = (colours.accent, colours.panel)
    # The ribbon has its own colours, so the names on it go without their seats' signs.
    unsigned_narrator = Narrator([label.name for label in position.labels], position.you)
    ribbon = f" {sign} {moment.text(unsigned_narrator)} "
    for text in wordings:
        gap = 1 if text else 0
        spare = room.width - width_of(ribbon + text) - gap
        if spare >= 0:
            x = canvas.write(room.x + spare // 2, room.y, ribbon, *inks, "bold reverse")
            canvas.prose(x + gap, room.y, text)
            return True
    return False
