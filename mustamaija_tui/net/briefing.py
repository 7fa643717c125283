"""Building the `Lobby` for each person at a hosted table: its seats, options, polls and waits."""

from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.company import Company
from mustamaija_tui.net.polls import Polls
from mustamaija_tui.net.waits import Waits
from mustamaija_tui.net.wishes import GameWish
from mustamaija_tui.table.lobby import Lobby, Occupant, Presence, Wait
from mustamaija_tui.text.reactions import REACTION_LABELS

_ALWAYS_ALLOWED = ("resign", "again", "step_out", "come_back", "go_home", "stop_waiting")


def lobbies(company: Company, polls: Polls, waits: Waits) -> dict[Attendee, Lobby]:
    """Build each attendee's lobby as things stand.

    As a side effect, this starts or stops the room's countdowns, whose time the lobbies show.
    """
    shared_wait = waits.keep_time()
    seats = tuple(
        Occupant(player.name, player.kind, _presence(company, seat, waits.ready))
        for seat, player in enumerate(company.players)
    )
    allowed = _allowed_requests(company)
    promises = company.promises()
    joining = tuple(latecomer.name for latecomer, promise in promises.items() if promise.gets_seat)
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
            wait=_wait_for_votes(polls, attendee) or shared_wait,
            held_up_by=waits.holding_up(attendee.viewer),
            latecomers=joining,
            promise=promises.get(attendee),
            added_seats=company.added_seats,
        )
        for attendee in company.attendees
    }


def _presence(company: Company, seat: int, ready: set[int]) -> Presence:
    """The state to show for a seat. `ready` are the seats that have asked for the next game."""
    holder = company.hosted.holders.get(seat)
    if not holder or holder.dealt_out:
        # No person has the seat in this game. Either it waits for a guest, or a computer is here.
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
    """The names of all the requests that players can make at this table, reactions included."""
    aids = []
    if company.hosted.allows_undo:
        aids.append("undo")
    if company.hosted.allows_hints:
        aids.append("hint")
    return (*aids, *_ALWAYS_ALLOWED, *company.possible_resizings(), *REACTION_LABELS)
