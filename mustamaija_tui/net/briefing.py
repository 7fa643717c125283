"""Putting together the `Lobby` that each attendee of a room is told."""

from typing import TYPE_CHECKING

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.wishes import GameWish
from mustamaija_tui.table.lobby import Lobby, Occupant, Presence, Wait
from mustamaija_tui.text.reactions import REACTION_LABELS

if TYPE_CHECKING:
    from mustamaija_tui.net.room import Room

_ALWAYS_ALLOWED = ("resign", "again", "step_out", "come_back", "go_home", "play_on")


def lobbies(room: "Room") -> dict[Attendee, Lobby]:
    """Each attendee's lobby as things stand. This also sets the room's clocks."""
    tables_wait = room.waits.keep_time()
    seats = tuple(
        Occupant(player.name, player.kind, _presence(room, seat))
        for seat, player in enumerate(room.players)
    )
    allowed = _allowed_requests(room)
    promises = room.promises()
    joining = tuple(each.name for each, promise in promises.items() if promise.gets_seat)
    return {
        attendee: Lobby(
            you=attendee.viewer,
            seats=seats,
            spectators=room.spectators,
            rules=room.hosted.rules,
            target=room.hosted.target,
            allowed=allowed,
            game=room.hosted.games if room.started else 0,
            poll=room.polls.ballot_for(attendee.token) if _may_vote(attendee) else None,
            wait=_wait_for_votes(room, attendee) or tables_wait,
            held_up_by=room.waits.holding_up(attendee.viewer),
            latecomers=joining,
            promise=promises.get(attendee),
            added_seats=room.added_seats,
        )
        for attendee in room.attendees
    }


def _presence(room: "Room", seat: int) -> Presence:
    holder = room.hosted.holders.get(seat)
    if not holder or holder.dealt_out:
        return "open" if room.players[seat].human else "here"
    if holder.went_home:
        return "left"
    if seat in room.waits.ready:
        return "ready"
    return "here" if seat in room.present() else "away"


def _may_vote(attendee: Attendee) -> bool:
    return bool(attendee.seats) or attendee.is_host


def _wait_for_votes(room: "Room", attendee: Attendee) -> Wait | None:
    """The countdown of an undo or a resignation that this person has asked for or agreed to."""
    for poll in room.polls:
        if isinstance(poll, GameWish) and attendee.token in poll.agreed:
            seconds = room.polls.seconds_left(poll)
            return Wait("undo" if poll.kind == "undo" else "resign", poll.seat, seconds)
    return None


def _allowed_requests(room: "Room") -> tuple[str, ...]:
    aids = []
    if room.hosted.allows_undo:
        aids.append("undo")
    if room.hosted.allows_hints:
        aids.append("hint")
    return (*aids, *_ALWAYS_ALLOWED, *room.possible_resizings(), *REACTION_LABELS)
