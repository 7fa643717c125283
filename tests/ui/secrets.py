"""Reading the cards off a screen, to find any that should not be there."""

import re

from textual._context import visible_screen_stack
from textual.dom import DOMNode

from mustamaija_tui.engine.notation import parse_card
from tests.pictures import screen_strips
from tests.positions import secret_cards

RANK, SUIT, EDGE = "(?:10|[2-9JQKA])", "[♣♦♥♠]", "[│┃║┆]"


def lines_shown(app):
    visible_screen_stack.set(app._background_screens)  # What a dialog is drawn over.
    return [strip.text for strip in screen_strips(app)]


def cards_shown(lines):
    names = re.findall(f"{SUIT}{RANK}", "\n".join(lines))
    for line, below in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        # A tight fan shows the rank below the suit.
        for corner in re.finditer(f"{EDGE}({SUIT})(?= +{EDGE}|{EDGE})", line):
            if rank := re.match(f"{EDGE}({RANK})(?= |{EDGE})", below[corner.start() :]):
                names.append(corner[1] + rank[1])
    return set(map(parse_card, names))


def table_on_show(app):
    """The `Table` behind the topmost screen that is not a dialog, if there is one.

    It is searched for among the screen's attributes and theirs, whatever they are called.
    """
    holders = [screen for screen in app.screen_stack if not screen.is_modal][-1:]
    for _depth in range(5):
        holders = [
            value
            for holder in holders
            for value in getattr(holder, "__dict__", {}).values()
            if type(value).__module__.startswith("mustamaija_tui")
            and not isinstance(value, DOMNode)
        ]
        if table := next((each for each in holders if type(each).__name__ == "Table"), None):
            return table
    return None


def entitled_seat(record, guests=()):
    """The person to move or, while others move, the last person at this screen who did."""
    players = enumerate(record.players)
    people = [seat for seat, player in players if player.human and player.name not in guests]
    if len(people) == 1:
        return people[0]
    movers = [record.game.state.to_move, *(step.turn.seat for step in record.game.steps[::-1])]
    return next((seat for seat in movers if seat in people), None)


def watch_frames(app, guests=(), applies=lambda record: True):
    """For each frame drawn at a table from now on, "", or the secret cards and its picture."""
    frames = []

    def check():
        table = table_on_show(app)
        record = table and table.record
        if record and not record.game.over and applies(record):
            lines = lines_shown(app)
            leaked = cards_shown(lines) & secret_cards(record.game, entitled_seat(record, guests))
            frames.append("\n".join([str(leaked), *lines]) if leaked else "")

    app.post_display_hook = check
    return frames
