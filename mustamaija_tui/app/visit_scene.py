"""All that a guest in a browser is shown, from the door to the table, as one frozen value."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mustamaija_tui.app.recap import Recap
from mustamaija_tui.engine.events import Event
from mustamaija_tui.sitting.scene import Offer, Scene
from mustamaija_tui.sitting.situation import Moment
from mustamaija_tui.table.updates import Words

LogEntry = Event | Words


class Door(NamedTuple):
    """The ways in for someone who is not at the table."""

    ways_in: tuple[Offer, ...]
    by_name: Offer | None = None  # The way to a free seat. It needs a name to be typed.
    why_no_seat: str = ""


class Claim(NamedTuple):
    """The wait of a newcomer who has asked for the seat of someone who is away."""

    words: str
    aside: str  # Who else can agree, besides the host.
    way_back: Offer


class Curtain(NamedTuple):
    """What a shared phone shows instead of any cards, while it goes from hand to hand."""

    words: str
    takers: tuple[Offer, ...]  # One for each person on the phone. It shows their cards.
    calls: bool  # Whether one of the people on the phone is needed now, for a move or a vote.


class VisitLog(NamedTuple):
    """What has happened in this game, oldest first. Moves that were taken back stay in it."""

    edition: int = 0  # While this stays the same, entries are only added at the end.
    entries: tuple[LogEntry, ...] = ()


@dataclass(frozen=True, slots=True)
class VisitScene:
    """One moment of a visit. It has a `door`, a `claim`, a `curtain` or a `scene`.

    A page that is cut off has none of them.
    """

    door: Door | None = None
    claim: Claim | None = None
    curtain: Curtain | None = None
    scene: Scene | None = None  # In the lobby and at the table.

    decision: int = 0  # It changes whenever there is something new to decide.
    name: str = ""  # As the guest last gave it.
    seat_token: str = ""  # It opens the guest's seat on another device, if they have a seat.
    target: int | None = None  # The losses that end the match.

    guidance: str = ""  # The one thing most worth telling now.
    speech: tuple[str, ...] = ()  # What a screen reader has not been told yet.
    moments: tuple[Moment, ...] = ()  # What stood out in the latest move.
    log: VisitLog = field(default_factory=VisitLog)

    by_name: Offer | None = None  # It takes a seat, or changes the guest's name.
    sharing: tuple[Offer, ...] = ()  # Ways to share this phone, or to pass it on.
    way_out: Offer | None = None
    review: Offer | None = None
    recap: Recap | None = None  # The review, once the coach has made it.

    @property
    def own_turn(self) -> bool:
        """Whether the guest, or someone else who shares their phone, has to act now."""
        if self.curtain:
            return self.curtain.calls
        return bool(self.scene and self.scene.draft)

    @property
    def got_maija(self) -> bool:
        """Whether the latest move handed Maija to this guest."""
        if not (self.scene and self.scene.position):
            return False
        you = self.scene.position.you
        return any(moment.kind == "maija" and moment.seat == you for moment in self.moments)
