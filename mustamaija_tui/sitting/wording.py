"""What a scene says about where the player is, whose turn it is and what is waited for."""

from mustamaija_tui.sitting.latecomers import promise
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.record import Match
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.lobby import duration
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.narration import match_name
from mustamaija_tui.text.players import introductions
from mustamaija_tui.text.rules import rules_name


def heading(client: TableClient, venue: str = "") -> str:
    """The title that says what kind of game this is. `venue` names the tour's stop, if any."""
    if not client.started:
        return _("Lobby")
    score = client.score
    if client.daily:
        return _("Deal of the day")
    if not score.target:
        return _("Rated game") if client.rated else rules_name(client.view.rules)
    if venue or score.is_evening:
        finished = sum(score.losses)
        number = finished if client.view.phase == "over" else finished + 1
        title = _("{place} · game {n}", place=venue or _("Evening"), n=number)
    else:
        title = match_name(score.target)
    # A narrow title bar cuts off the end, so being rated comes first.
    return f"{_('Rated')} · {title}" if client.rated else title


def introduction(client: TableClient, title: str, *story: str) -> tuple[str, ...]:
    """The sentences that plain mode prints when the player sits down.

    The `story` is always included. An evening or a rated game has the `title` before it, and an
    evening also introduces the players.
    """
    if client.score.is_evening:
        return (f"{title}.", *story, *introductions(client.players))
    return (f"{title}.", *story) if client.rated else story


def goal(score: Match) -> str:
    """What an evening is played for. Empty after its first game."""
    if not score.is_evening or score.games:
        return ""
    return ngettext(
        "Lose {n} game, and you are the evening's Musta Maija.",
        "Lose {n} games, and you are the evening's Musta Maija.",
        score.target or 0,
    )


def prompt(place: Place, position: Position) -> str:
    """Whose turn it is, and for what."""
    seat = position.view.to_move
    leading = position.view.phase == "lead"
    if place.client.stopped:
        return _("The game has stopped")
    if seat is None:
        return _("Game over")
    if seat == place.you and not place.benched:
        return _("Your lead") if leading else _("Your answer")
    message = _("{name} to lead") if leading else _("{name} to answer")
    return message.format(name=position.names[seat])


def status(place: Place, position: Position | None) -> str:
    """What the player is waiting for. Of several things, the most pressing is told."""
    client = place.client
    if client.stopped:
        return client.stopped.words()
    if client.connection_trouble:
        return client.connection_trouble()
    if not position:
        waiting = _("Waiting for the game to start.")
        return waiting if client.seats else f"{_('You are watching.')} {waiting}"
    if client.sending:
        return _("Your move is on its way to the host.")
    if place.forced:
        return _("You have no choice, so this is played for you.")
    if place.counsel.thinking:
        return _("Thinking…")
    if place.benched:
        return _("The computer is playing for you. You can take your seat back.")
    if place.draft:  # The guidance says what to do, and how much time is left for it.
        return ""
    if promised := promise(client):
        return f"{promised} {wait(client)}".strip()
    return wait(client) or _state_of_the_game(place, position)


def wait(client: TableClient) -> str:
    """A sentence on what a network table is counting down to. Empty if there is no countdown."""
    return client.lobby.end_of_wait() if client.lobby else ""


def time_left(client: TableClient) -> str:
    """A few words on how long the player has for their move. Empty if no clock is shown."""
    waiting = client.lobby.wait if client.lobby else None
    if not (waiting and waiting.kind == "move"):
        return ""
    return _("{time} left.", time=duration(waiting.seconds))


def _state_of_the_game(place: Place, position: Position) -> str:
    """The status if nothing more pressing applies: who lost, who is away, or why you watch."""
    view = position.view
    if view.loser is not None:
        return place.ending.of_the_game.verdict
    if view.to_move in position.away:
        mover = position.labels[view.to_move]
        if not mover.human:
            return _("The computer plays for {name}.", name=mover.name)
        return _("{name} is away.", name=mover.name)
    if view.seat in view.out:
        return _("You are out, and safe.")
    return _("You are watching.") if position.spectator else ""
