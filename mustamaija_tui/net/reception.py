"""Where guests in browsers arrive: whose seat is theirs, and what waits for them at the host."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass

from msgspec import Struct, field

from mustamaija_tui.app.recap import Recap, recap_of
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.visit_scene import Door
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.net.protocol import Token
from mustamaija_tui.net.room import Guard, Room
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


class Identity(Struct):
    """Who a guest is, as their browser remembers it."""

    token: Token = field(default_factory=new_token)
    name: Text = ""
    watch: bool = False
    borrowed: bool = False  # The browser is another person's, and keeps their identity apart.


class SeatReview:
    """The coach's review of one seat's finished game. It is made only when it is asked for."""

    def __init__(self, record: Record, seat: int) -> None:
        self.record = record
        self._seat = seat
        self._review = Review(record, [seat], ORDINARY)
        self._judging: asyncio.Task[None] | None = None
        self._recaps: dict[str, Recap] = {}  # By language.

    def begin(self, guard: Guard) -> asyncio.Task[None]:
        """Start judging on a thread, unless that has been done. The table goes on meanwhile."""
        if not self._judging:
            self._judging = asyncio.create_task(self._judge(guard))
        return self._judging

    def recap(self) -> Recap | None:
        """What the coach found, or None until every move has been judged."""
        if not self._review.analysis.is_done(self._seat):
            return None
        language = current_language()
        if language not in self._recaps:
            self._recaps[language] = recap_of(self._review)
        return self._recaps[language]

    async def _judge(self, guard: Guard) -> None:
        with guard():
            await off_thread(lambda: list(self._review.analysis.judge_all([self._seat])))


@dataclass
class Belongings:
    """What a seat's page finds waiting at the host after a reload."""

    draft: Draft | None = None
    review: SeatReview | None = None


class Reception:
    """What all the visits to one table share."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.belongings: defaultdict[int, Belongings] = defaultdict(Belongings)  # By seat.

    @property
    def room(self) -> Room:
        return self._server.room

    def has_seat(self, guest: Identity) -> bool:
        return self.room.seat_of(guest.token) is not None

    def follow_seat_link(self, guest: Identity, token: str) -> None:
        """Give the guest the identity of the seat that the token opens, if it opens one."""
        seat = self.room.seat_of(token)
        if seat is None:
            return
        if self.room.seat_of(guest.token) not in (None, seat):
            guest.borrowed = True  # This browser has a seat of its own, and must not forget it.
        guest.token = token
        guest.name = self.room.hosted.holders[seat].name
        guest.watch = False

    def door_for(self, guest: Identity) -> Door:
        watch = Offer(Action("watch"), _("Just watch"))
        if self.has_seat(guest):
            back = Offer(Action("sit", guest.name), _("Back to the table"), main=True)
            return Door((back, watch))
        if not self.room.full:
            return Door((watch,), by_name=Offer(Action("sit"), _("Take a seat"), main=True))
        claims = [
            Offer(Action("sit", name), _("I am {name}", name=shown_name(name)), main=True)
            for name in self.room.away().values()
        ]
        if claims:
            why = _("Every seat is taken. If one of these is yours, the host can give it back.")
        else:
            why = _("Every seat is taken.")
        return Door((*claims, watch), why_no_seat=why)

    def review_for(self, guest: Identity, seat: int | None) -> SeatReview | None:
        """The latest finished game's review. It shows every card, so only its players get one."""
        if seat is None or not self.room.finished:
            return None
        game = self.room.finished[-1]
        if guest.token not in game.tokens:
            return None
        belongings = self.belongings[seat]
        if not belongings.review or belongings.review.record is not game.record:
            belongings.review = SeatReview(game.record, seat)
        return belongings.review
