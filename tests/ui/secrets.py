"""Reading the cards off a screen, to find any that should not be there."""

import re

from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.screens.table import TableScreen
from tests.pictures import screen_strips
from tests.positions import secret_cards

RANK, SUIT, EDGE = "(?:10|[2-9JQKA])", "[♣♦♥♠]", "[│┃║┆]"


def cards_shown(lines):
    names = re.findall(f"{SUIT}{RANK}", "\n".join(lines))
    for line, below in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        # A tight fan shows the rank below the suit.
        for corner in re.finditer(f"{EDGE}({SUIT})(?= +{EDGE}|{EDGE})", line):
            if rank := re.match(f"{EDGE}({RANK})(?= |{EDGE})", below[corner.start() :]):
                names.append(corner[1] + rank[1])
    return set(map(parse_card, names))


def entitled_seat(record):
    """The person to move or, while computers move, the last person who did."""
    people = [seat for seat, player in enumerate(record.players) if player.human]
    if len(people) == 1:
        return people[0]
    movers = [record.game.state.to_move, *(step.turn.seat for step in record.game.steps[::-1])]
    return next((seat for seat in movers if seat in people), None)


def watch_frames(app):
    """For each frame drawn at a table from now on, "", or the secret cards and its picture."""
    frames = []

    def check():
        table = next((s for s in app.screen_stack[::-1] if not isinstance(s, Dialog)), None)
        if type(table) is TableScreen and not table.client._table.game.over:
            record = table.client._table.record
            lines = [strip.text for strip in screen_strips(app)]
            leaked = cards_shown(lines) & secret_cards(record.game, entitled_seat(record))
            frames.append("\n".join([str(leaked), *lines]) if leaked else "")

    app.post_display_hook = check
    return frames
