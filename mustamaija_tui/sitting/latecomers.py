"""What a player is told about the seat that a network table's next deal gives them."""

from functools import partial

from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.updates import Words
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.players import player_names


def promise(client: TableClient) -> str:
    """A sentence that tells a latecomer which seat and score the next deal will give them.

    It is empty for anyone who is not waiting for a seat.
    """
    promised = client.lobby.promise if client.lobby else None
    if not promised:
        return ""
    if not promised.gets_seat:
        return _("You are watching until a seat comes free.")
    if promised.inherits is None:
        return _("You get a seat at the next deal, when everyone starts with no losses.")
    return ngettext(
        "At the next deal you take the seat of {name}, with its {n} loss.",
        "At the next deal you take the seat of {name}, with its {n} losses.",
        client.score.losses[promised.inherits],
        name=player_names(client.players)[promised.inherits],
    )


def news_of_seating(client: TableClient, before: Lobby) -> Words | None:
    """A notice about the seats after a new deal: they were drawn by lot, or the player got one.

    `before` is the lobby at the previous update. The result is None if no game has been dealt since
    then, or if the deal brought neither change.
    """
    lobby = client.lobby
    if not (lobby and client.started):
        return None
    is_another_game = before.game and lobby.game != before.game
    if not is_another_game:
        return None
    score = client.score
    if score.is_evening and not any(score.losses):
        return partial(_, N_("A new evening begins. The places were drawn by lot."))
    if before.you is None and lobby.you is not None:
        return partial(_seat_taken, score.losses[lobby.you])
    return None


def _seat_taken(losses: int) -> str:
    return ngettext(
        "You have a seat, and begin with {n} loss.",
        "You have a seat, and begin with {n} losses.",
        losses,
    )
