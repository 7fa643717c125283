"""Reading the cards off a screen, to find any that should not be there."""

import re

from textual._context import visible_screen_stack

from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.table.client import DirectClient
from mustamaija_tui.ui.screens.table import TableScreen
from tests.pictures import screen_strips
from tests.positions import secret_cards
from tests.sitting.behind import client_of, table_of

RANK, SUIT, EDGE = "(?:10|[2-9JQKA])", "[♣♦♥♠]", "[│┃║┆]"


def lines_shown(app):
    visible_screen_stack.set(app._background_screens)  # What a dialog is drawn over.
    return [strip.text for strip in screen_strips(app)]


def cards_shown(lines):
    names = re.findall(f"{SUIT}{RANK}", "\n".join(lines))
    for line, below in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        # A tight fan shows the rank below the suit.
        for corner in re.finditer(f"[╭┏╔]({SUIT})(?!{RANK})", line):
            if rank := re.match(f"{EDGE}({RANK})(?= |{EDGE})", below[corner.start() :]):
                names.append(corner[1] + rank[1])
    return set(map(parse_card, names))


def table_on_show(app):
    """The `Table` of the game on the screen, or under its dialogs, if this process has it.

    An exercise is not a game: its coach may show or name any card. A guest has no `Table`, and is
    never sent the hidden cards in the first place.
    """
    page = _page_on_show(app)
    if isinstance(page, TableScreen) and isinstance(client_of(page.sitting), DirectClient):
        return table_of(page.sitting)
    return None


def entitled_seat(client, record):
    """A host's own seat. Elsewhere, the person to move, or else the last person who did."""
    if isinstance(client, Attendee):
        return client.room.seat_of(client.room.hosted.own_token)
    people = [seat for seat, player in enumerate(record.players) if player.human]
    if len(people) == 1:
        return people[0]
    movers = [record.game.state.to_move, *(step.turn.seat for step in record.game.steps[::-1])]
    return next((seat for seat in movers if seat in people), None)


def watch_frames(app):
    """For each frame drawn at a table from now on, "", or the secret cards and its picture."""
    frames = []

    def check():
        if (table := table_on_show(app)) and not table.game.over:
            lines = lines_shown(app)
            seat = entitled_seat(client_of(_page_on_show(app).sitting), table.record)
            leaked = cards_shown(lines) & _unknowable(table.game, seat)
            frames.append("\n".join([str(leaked), *lines]) if leaked else "")

    app.post_display_hook = check
    return frames


def _unknowable(game, seat):
    """When all the unseen cards are in one hand, anyone can count them, and the coach does."""
    others = [hand for other, hand in enumerate(game.state.hands) if hand and other != seat]
    return secret_cards(game, seat) if game.state.stock or len(others) > 1 else set()


def _page_on_show(app):
    return next((screen for screen in app.screen_stack[::-1] if not screen.is_modal), None)
