"""Where guests in browsers arrive: whose seat is theirs, and what waits for them at the host."""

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
    watch: bool = False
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
        """Start the work on a thread, unless that has been done. The table goes on meanwhile.

        The recap has more to show after each of the tasks.
        """
        if not self._tasks:
            judging = asyncio.create_task(self._judge(guard))
            self._tasks = [judging, asyncio.create_task(self._add_habits(judging, guard))]
        return self._tasks

    def recap(self) -> Recap | None:
        """What the coach found, or None while it is still at work."""
        if not self._is_ready:
            return None
        language = current_language()
        if language not in self._recaps:
            self._recaps[language] = recap_of(self._story)
        return self._recaps[language]

    async def _judge(self, guard: Guard) -> None:
        with guard():
            await off_thread(self._story.find_points)
            await off_thread(self._story.illustrate)
            self._is_ready = True

    async def _add_habits(self, judging: asyncio.Task[None], guard: Guard) -> None:
        """Find the habits after the story, since they may take some seconds."""
        await judging
        with guard():
            await off_thread(self._story.review.find_habits)
            self._recaps.clear()


@dataclass
class Belongings:
    """What a seat's page finds waiting at the host after a reload."""

    draft: Draft | None = None
    review: SeatReview | None = None  # The one that was last asked for.


class Reception:
    """What all the visits to one table share."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.belongings: defaultdict[str, Belongings] = defaultdict(Belongings)  # By token.

    @property
    def room(self) -> Room:
        return self._server.room

    def has_seat(self, guest: Identity) -> bool:
        return self.room.holds_seat(guest.token)

    def follow_seat_link(self, owner: Owner, token: str) -> None:
        """Give the browser the seat that the token opens, if it opens one.

        If the browser has a seat already, the link's seat is added as a borrower's.
        """
        seat = self.room.seat_of(token)
        if seat is None or token in (each.token for each in owner.borrowers):
            return
        name = self.room.hosted.holders[seat].name
        if self.has_seat(owner) and owner.token != token:
            owner.borrowers = [*owner.borrowers, Identity(token, name)][-MOST_BORROWERS:]
        else:
            owner.token = token
            owner.name = name
            owner.watch = False

    def door_for(self, guest: Identity) -> Door:
        room = self.room
        watch = Offer(Action("watch"), _("Just watch"))
        if room.seat_of(guest.token) is not None:
            back = Offer(Action("sit", guest.name), _("Back to the table"), main=True)
            return Door((back, watch))
        by_name = self.seat_offer()
        claims = [
            Offer(Action("sit", name), _("I am {name}", name=shown_name(name)), main=not by_name)
            for name in room.claimable().values()
        ]
        if by_name:
            return Door((*claims, watch), by_name)
        if claims:
            why = _("Every seat is taken. If one of these is yours, the host can give it back.")
        else:
            why = _("Every seat is taken. Between evenings the players can add one.")
        return Door((*claims, watch), why_no_seat=why)

    def seat_offer(self) -> Offer | None:
        """The way to a seat for someone who has none, if there is a seat to have."""
        if not self.room.has_vacancy:
            return None
        label = _("Join at the next deal") if self.room.started else _("Take a seat")
        return Offer(Action("sit"), label, main=True)

    def last_game_of(self, guest: Identity) -> FinishedGame | None:
        """The latest finished game, if the guest played it. Its review shows every card."""
        finished = self.room.finished
        return finished[-1] if finished and guest.token in finished[-1].seats else None

    def review_for(self, guest: Identity) -> SeatReview | None:
        """Make ready the review of the guest's latest game. It stays until they ask for another."""
        game = self.last_game_of(guest)
        if not game:
            return None
        belongings = self.belongings[guest.token]
        if not belongings.review or belongings.review.record is not game.record:
            belongings.review = SeatReview(game.record, game.seats[guest.token])
        return belongings.review
