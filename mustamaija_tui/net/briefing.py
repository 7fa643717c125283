"""Putting together the `Lobby` that each attendee of a room is told."""

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.company import Company
from mustamaija_tui.net.polls import Polls
from mustamaija_tui.net.waits import Waits
from mustamaija_tui.net.wishes import GameWish
from mustamaija_tui.table.lobby import Lobby, Occupant, Presence, Wait
from mustamaija_tui.text.reactions import REACTION_LABELS

_ALWAYS_ALLOWED = ("resign", "again", "step_out", "come_back", "go_home", "stop_waiting")


def lobbies(company: Company, polls: Polls, waits: Waits) -> dict[Attendee, Lobby]:
    """Each attendee's lobby as things stand. This also sets the room's clocks."""
    tables_wait = waits.keep_time()
    seats = tuple(
        Occupant(player.name, player.kind, _presence(company, seat, waits.ready))
        for seat, player in enumerate(company.players)
    )
    allowed = _allowed_requests(company)
    promises = company.promises()
    joining = tuple(each.name for each, promise in promises.items() if promise.gets_seat)
    return {
        attendee: Lobby(
            you=attendee.viewer,
            seats=seats,
            spectators=company.spectators,
            rules=company.hosted.rules,
            target=company.hosted.target,
            allowed=allowed,
            game=company.hosted.games if company.started else 0,
            poll=polls.ballot_for(attendee.token) if _may_vote(attendee) else None,
            wait=_wait_for_votes(polls, attendee) or tables_wait,
            held_up_by=waits.holding_up(attendee.viewer),
            latecomers=joining,
            promise=promises.get(attendee),
            added_seats=company.added_seats,
        )
        for attendee in company.attendees
    }


def _presence(company: Company, seat: int, ready: set[int]) -> Presence:
    holder = company.hosted.holders.get(seat)
    if not holder or holder.dealt_out:
        return "open" if company.players[seat].human else "here"
    if holder.went_home:
        return "left"
    if seat in ready:
        return "ready"
    return "here" if seat in company.present() else "away"


def _may_vote(attendee: Attendee) -> bool:
    return bool(attendee.seats) or attendee.is_host


def _wait_for_votes(polls: Polls, attendee: Attendee) -> Wait | None:
    """The countdown of an undo or a resignation that this person has asked for or agreed to."""
    for poll in polls:
        if isinstance(poll, GameWish) and attendee.token in poll.agreed:
            seconds = polls.seconds_left(poll)
            return Wait("undo" if poll.kind == "undo" else "resign", poll.seat, seconds)
    return None


def _allowed_requests(company: Company) -> tuple[str, ...]:
    aids = []
    if company.hosted.allows_undo:
        aids.append("undo")
    if company.hosted.allows_hints:
        aids.append("hint")
    return (*aids, *_ALWAYS_ALLOWED, *company.possible_resizings(), *REACTION_LABELS)
