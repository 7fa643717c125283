"""What the table screen says of the match and of whose turn it is."""

from collections.abc import Sequence

from mustamaija_tui.engine.view import View
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.text.language import _
from mustamaija_tui.text.rules import rules_name
from mustamaija_tui.ui.canvas import fitted_name

_NAME_BESIDE_BUTTONS = 12


def table_heading(client: TableClient, view: View) -> str:
    score = client.score
    told = [_("Match to {n}", n=score.target)] if score.target else []
    if any(score.losses) and view.seat is not None:
        told.append(_("Your losses: {n}", n=score.losses[view.seat]))
    return ". ".join(told) or (_("Deal of the day") if client.day else rules_name(view.rules))


def turn_prompt(client: TableClient, view: View, names: Sequence[str]) -> str:
    seat, leading = view.to_move, view.phase == "lead"
    if seat is None:
        return _("Game over")
    if seat == view.seat and len(client.seats) == 1:
        return _("Your lead") if leading else _("Your answer")
    name = fitted_name(names[seat], _NAME_BESIDE_BUTTONS) if seat == view.seat else names[seat]
    return (_("{name} to lead") if leading else _("{name} to answer")).format(name=name)
