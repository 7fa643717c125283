"""What every front end says of a network table."""

from collections.abc import Iterator, Sequence

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.protocol import SeatReport, Seats
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.network import farewell, lost_connection
from mustamaija_tui.text.players import shown_name


def seat_state(guest: RemoteClient, seat: int) -> str:
    told = guest.lobby.seats[seat]
    if seat == guest.viewer:
        return _("you")
    if told.state == "away":
        return _("away") if told.kind == "human" else _("away; the computer plays")
    if told.state == "open":
        return _("waiting for a guest…")
    return _("at the table") if told.kind == "human" else _("computer")


def table_terms(lobby: Seats) -> list[str]:
    """What the host has decided, besides the house rules."""
    terms = [
        _("Undo is allowed.") if lobby.undo else _("No undo."),
        _("Hints are allowed.") if lobby.hints else _("No hints."),
    ]
    if target := lobby.target:
        terms.append(
            ngettext("The match ends at {n} loss.", "The match ends at {n} losses.", target)
        )
    if lobby.spectators:
        terms.append(ngettext("{n} spectator.", "{n} spectators.", lobby.spectators))
    return terms


def connection_guidance(guest: RemoteClient) -> str:
    """What the game is waiting for, when that is the network or somebody on it."""
    seats, mover = guest.lobby.seats, guest.view.to_move
    if guest.benched:
        return farewell("seat_given")
    if guest.viewer in guest.away:
        return lost_connection(guest.long_lost)
    if guest.viewer is not None and seats[guest.viewer].state == "ready":
        return _("The next game begins when the others are ready.")
    if mover in guest.away and seats[mover].kind == "human":
        return _("{name} is away.", name=guest.names[mover])
    if mover in guest.away:
        return _("The computer plays for {name}.", name=guest.names[mover])
    return ""


def seat_news(
    before: Sequence[SeatReport], after: Sequence[SeatReport], but: int | None = None
) -> Iterator[str]:
    """`but` is the listener's own seat."""
    for seat, (old, new) in enumerate(zip(before, after, strict=True)):
        if seat == but:
            continue
        name = shown_name(new.name)
        if new.state == "away" and old.kind == "human" != new.kind:
            yield _("{name} is away, and the computer plays in their place.", name=name)
        elif new.state == "away" != old.state:
            yield _("{name} is away.", name=name)
        elif new.state == "here" and old.state in ("open", "away") and new.kind == "human":
            yield _("{name} is at the table.", name=name)
        elif new.state == "ready" != old.state:
            yield _("{name} is ready for the next game.", name=name)


def undo_asked(guest: RemoteClient) -> str:
    """For the player who asked. Alone with computers, nobody has to agree."""
    return _("Asking the others…") if sum(player.human for player in guest.players) > 1 else ""


def closing_question() -> str:
    return _("Close the table for everyone? You can reopen it from the menu.")


def undo_question(name: str) -> str:
    return _("{name} wants to take back their last move. Agree?", name=name)


def claim_question(name: str) -> str:
    return _("Someone on another device asks for the seat of {name}. Is it them?", name=name)
