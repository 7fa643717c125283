"""All that a front end shows of a sitting, as one frozen value. Its texts are ready to show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import Draft
from mustamaija_tui.sitting.ending import Ending
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.lobby import Presence
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SeatLabel


class Offer(NamedTuple):
    """A command as it stands now. If it cannot be done, `hindrance` says why."""

    action: Action
    label: str
    hindrance: str = ""
    main: bool = False  # It is the natural next step, and its button is lit.
    # These two are copied from the `Command`, where they are explained.
    commits: bool = False
    outlasts_moves: bool = False

    @property
    def name(self) -> str:
        return self.action.command

    @property
    def ready(self) -> bool:
        """Whether the command can be done now."""
        return not self.hindrance


class Buttons(NamedTuple):
    """The offers that are worth a button now, the most wanted first in each group."""

    moves: tuple[Offer, ...] = ()  # They make a move, answer a question or go on.
    aids: tuple[Offer, ...] = ()  # Such as a hint and undo.
    courtesies: tuple[Offer, ...] = ()  # Between people, for a front end with room to spare.


class Advice(NamedTuple):
    """The coach's hint, or verdict on the picked cards."""

    sentences: tuple[str, ...]
    moves: tuple[tuple[str, str], ...] = ()  # For the screen: how good each is, and the move.
    chosen: int = 0  # Which of the moves is in the draft.

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


class OpenQuestion(NamedTuple):
    """A question that waits for "yes" or "no". An `unbidden` one comes from another machine."""

    text: str
    number: int  # The same for as long as this question stays open.
    unbidden: bool


class Coaching(NamedTuple):
    """The task of a lesson or a puzzle, and a remark on how it is going."""

    title: str
    task: str
    remark: str = ""
    warns: bool = True  # A remark that the player asked for is no warning.
    face_up: Cards = ()  # The next player's cards, where the task is to use them.
    teaches_moving: bool = False  # The player may never have made a move before.


class RatingLine(NamedTuple):
    """How a game moved one person's rating."""

    seat: int
    change: str
    suggestion: str  # Another level to try. Empty while theirs suits them.


class Result(NamedTuple):
    """How the game ended, and what can be played next."""

    ending: Ending
    record: Record | None  # It shows every card, so a spectator has none.
    ways_on: tuple[Offer, ...]  # The first is the usual one.
    seating: tuple[Offer, ...] = ()  # At a network table: changes to who sits at the next deal.
    shared_line: str = ""  # The deal of the day's result, to pass on.
    ratings: tuple[RatingLine, ...] = ()
    progress: str = ""  # How far the look for the ratings has come.
    farewell: str = ""
    standings: tuple[str, ...] = ()  # Lines on what a finished evening changed in the guest book.


class SeatedGuest(NamedTuple):
    """One seat of a network table, which may still be open."""

    label: SeatLabel
    presence: Presence
    state: str  # The presence in words.


class Gathering(NamedTuple):
    """Who is at a network table, and on what terms."""

    seats: tuple[SeatedGuest, ...]
    you: int | None
    rules: Rules
    terms: tuple[str, ...]
    joining: str = ""  # Who joins at the next deal, and how many seats it has if that changes.


class Invitation(NamedTuple):
    """How guests get to a table that is hosted here, at one of its addresses."""

    address: str
    link: str  # For a browser, if the table is open to browsers.


class Hosting(NamedTuple):
    """What only the host is shown."""

    invitations: tuple[Invitation, ...]  # One for each network. A screen shows the first.
    reach: str  # Who can get to the table.

    def lines(self) -> Iterator[str]:
        """The invitations and who can reach the table, as lines of plain text."""
        for invitation in self.invitations:
            yield _("To join: mustamaija join {address}", address=invitation.address)
            if invitation.link:
                yield _("In a browser: {link}", link=invitation.link)
        yield self.reach


class Leaving(NamedTuple):
    """What it would mean to leave the table now."""

    mid_game: bool = False  # Quitting should ask first.
    question: str = ""  # To ask before going elsewhere, if that leaves other people waiting.
    goes_on: bool = False  # The game or its match can be continued.
    in_history: bool = False
    copies: tuple[Path, ...] = ()  # Files outside the History that hold the game as it stands.


@dataclass(frozen=True, slots=True)
class Scene:
    """One moment at a table, through one person's eyes."""

    heading: str
    position: Position | None  # A network table has none until its host starts a game.
    draft: Draft | None  # The move being built, on the player's own turn.

    introduction: tuple[str, ...]  # What kind of table this is, for a listener who sits down.
    goal: str  # What an evening is played for, during its first game.
    prompt: str  # Whose turn it is, and for what.
    status: str  # What the player is waiting for, unless that is only their turn.
    wait: str  # What a network table is counting down to.
    promise: str  # What a latecomer will get at the next deal.
    guidance: str  # What to do with the draft.
    out_of_turn: str  # Why there is no draft.
    advice: Advice | None
    question: OpenQuestion | None
    # The table's poll, where it is shown beside the move being built instead of as the `question`.
    poll: OpenQuestion | None

    offers: Mapping[str, Offer]  # Every command that this game has, by name.
    extras: tuple[Offer, ...]  # The offers to list beside a game in play, such as Hint and Undo.
    buttons: Buttons
    way_on: Offer | None  # What moves things on while there is no move to build.
    decision: int  # It grows whenever there is something new to decide.

    automatic: bool  # The move is forced, or is on its way to the host.
    offline: bool  # The connection to the host is lost, and is being restored.
    stopped: Notice | None  # Why the game cannot go on.
    leaving: Leaving

    result: Result | None = None
    gathering: Gathering | None = None
    hosting: Hosting | None = None
    coaching: Coaching | None = None
    stop: str = ""  # The id of the tour's stop where the game is played, if it is played at one.

    def allows(self, command: str) -> bool:
        """Whether the command can be done now."""
        return command in self.offers and self.offers[command].ready
