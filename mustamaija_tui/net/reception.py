"""The host's side of guests in browsers: who they are, how they can join, and what is kept.

The "door" is the page on which a guest gives a name and joins. A secret token identifies each
guest, and opens their seat. A borrower is a player who uses another guest's phone.
"""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct, field

from mustamaija_tui.app.recap import Recap, recap_of
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.app.visit_scene import Door
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.net.attendee import FinishedGame, Guard
from mustamaija_tui.net.protocol import Token
from mustamaija_tui.net.room import Room
from mustamaija_tui.net.server import Server
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import Draft
from mustamaija_tui.sitting.scene import Offer
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.tickets import new_token
from mustamaija_tui.table.lobby import Text
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.threads import off_thread

MOST_BORROWERS = 5  # With the phone's owner, they fill a table.


class Identity(Struct):
    """Who a guest is, as their browser remembers it."""

    token: Token = field(default_factory=new_token)
    name: Text = ""
    watch: bool = False  # They are a spectator.
    waits: bool = False  # They are a latecomer, who has been promised a seat at the next deal.


class Owner(Identity):
    """The guest whose browser it is, and the other players who have shared it."""

    borrowers: Annotated[list[Identity], Meta(max_length=MOST_BORROWERS)] = []


class SeatReview:
    """The coach's review of one seat's finished game. It is made only when it is asked for."""

    def __init__(self, record: Record, seat: int) -> None:
        self.record = record
        self._story = Story(Review(record, [seat], ORDINARY))
        self._is_ready = False
        self._tasks: list[asyncio.Task[None]] = []
        self._recaps: dict[str, Recap] = {}  # By language.

    def begin(self, guard: Guard) -> list[asyncio.Task[None]]:
        """Start making the review in the background, unless it has been started already.

        Returns the tasks, so that the caller can redraw: `recap` has more to show after each one.
        The `guard` catches their errors.
        """
        if not self._tasks:
            judging = asyncio.create_task(self._judge(guard))
            self._tasks = [judging, asyncio.create_task(self._add_habits(judging, guard))]
        return self._tasks

    def recap(self) -> Recap | None:
        """The review in the current language, or None until the moves have been judged."""
        if not self._is_ready:
            return None
        language = current_language()
        if language not in self._recaps:
            self._recaps[language] = recap_of(self._story)
        return self._recaps[language]

    async def _judge(self, guard: Guard) -> None:
        """Judge the moves and find examples for the key ones. After this, `recap` has a result."""
        with guard():
            await off_thread(self._story.find_points)
            await off_thread(self._story.illustrate)
            self._is_ready = True

    async def _add_habits(self, judging: asyncio.Task[None], guard: Guard) -> None:
        """Look for the player's habits in their recent games, once `judging` has finished.

        This comes last because it may take some seconds.
        """
        await judging
        with guard():
            await off_thread(self._story.review.find_habits)
            self._recaps.clear()  # The cached recaps lack the habits.


@dataclass
class KeptForSeat:
    """What the host keeps for a guest across page reloads: a half-built move, and a review."""

    draft: Draft | None = None
    review: SeatReview | None = None  # The one that was last asked for.


class Reception:
    """What all the browsers at one table share: its room, and what is kept for each guest."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.kept_for_seat: defaultdict[str, KeptForSeat] = defaultdict(KeptForSeat)  # By token.

    @property
    def room(self) -> Room:
        return self._server.room

    def has_seat(self, guest: Identity) -> bool:
        return self.room.holds_seat(guest.token)

    def follow_seat_link(self, owner: Owner, token: str) -> None:
        """Give a browser the seat whose `token` was in the link that it opened.

        If the browser's owner has another seat already, the link's player is added as a borrower.
        A token that opens no seat is ignored.
        """
        seat = self.room.seat_of(token)
        is_borrower_already = any(borrower.token == token for borrower in owner.borrowers)
        if seat is None or is_borrower_already:
            return
        name = self.room.hosted.holders[seat].name
        if self.has_seat(owner) and owner.token != token:
            borrowers = [*owner.borrowers, Identity(token, name)]
            owner.borrowers = borrowers[-MOST_BORROWERS:]  # With too many, the oldest is dropped.
        else:
            owner.token = token
            owner.name = name
            owner.watch = False

    def door_for(self, guest: Identity) -> Door:
        """The choices for a guest who has not joined yet.

        They may return to their own seat, take a free one, claim an absent player's, or watch.
        """
        room = self.room
        watch = Offer(Action("watch"), _("Just watch"))
        if room.seat_of(guest.token) is not None:
            back = Offer(Action("sit", guest.name), _("Back to the table"), main=True)
            return Door((back, watch))
        free_seat = self.seat_offer()
        # Sitting down under an absent player's name claims that player's seat.
        claims = [
            Offer(Action("sit", name), _("I am {name}", name=shown_name(name)), main=not free_seat)
            for name in room.claimable().values()
        ]
        if free_seat:
            return Door((*claims, watch), by_name=free_seat)
        if claims:
            why = _("Every seat is taken. If one of these is yours, the host can give it back.")
        else:
            why = _("Every seat is taken. Between evenings the players can add one.")
        return Door((*claims, watch), why_no_seat=why)

    def seat_offer(self) -> Offer | None:
        """The button for taking a free seat, now or at the next deal. None if no seat is free."""
        if not self.room.has_vacancy:
            return None
        label = _("Join at the next deal") if self.room.started else _("Take a seat")
        return Offer(Action("sit"), label, main=True)

    def last_game_of(self, guest: Identity) -> FinishedGame | None:
        """The table's latest finished game, or None if this guest did not play in it.

        Only a game's players may review it, because the review shows every card.
        """
        finished = self.room.finished
        return finished[-1] if finished and guest.token in finished[-1].seats else None

    def review_for(self, guest: Identity) -> SeatReview | None:
        """The guest's review of the latest finished game, or None if they did not play in it.

        The review is made on the first request, and kept until they ask about a later game.
        """
        game = self.last_game_of(guest)
        if not game:
            return None
        kept = self.kept_for_seat[guest.token]
        if not kept.review or kept.review.record is not game.record:
            kept.review = SeatReview(game.record, game.seats[guest.token])
        return kept.review
