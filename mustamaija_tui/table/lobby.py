"""Who is at a network table and on what terms, and how that is put into words.

The `Lobby` is sent to guests during games too, whenever it changes. A latecomer is someone who
arrived after the deal and waits for a seat in the next game.
"""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import KIND_NAMES, shown_name

# A lobby comes from another machine too, so its values have limits.
Count = Annotated[int, Meta(ge=0, le=10**9)]
SeatNumber = Annotated[int, Meta(ge=0, le=5)]
Text = Annotated[str, Meta(max_length=200)]
Presence = Literal["open", "here", "ready", "away", "left"]
# A "claim" asks for a seat on a new device, and a "share" asks for it on another player's phone.
PollKind = Literal["undo", "resign", "claim", "share"]


class Occupant(Struct, frozen=True):
    """Who has a seat. If they are away and the `kind` is a level, the computer plays for them."""

    name: Text
    kind: Text
    state: Presence

    def __post_init__(self) -> None:
        if self.kind not in KIND_NAMES:
            raise ValueError("no such kind of player")


class Wait(Struct, frozen=True):
    """What the table is counting down to. `seat` is the one to move, or the one who asks."""

    kind: Literal["move", "undo", "resign", "next_game"]
    seat: SeatNumber | None
    seconds: Count


class Ballot(Struct, frozen=True):
    """A poll that waits for one guest's vote."""

    number: Count  # A vote names this, so that a late one cannot answer another poll.
    kind: PollKind
    seat: SeatNumber  # The seat that asks, or the seat that is asked for.
    name: Text  # The name of the person who holds that seat.
    seconds: Count  # The most time that is left.


class Promise(Struct, frozen=True):
    """What a latecomer will get at the next deal, as things stand."""

    gets_seat: bool
    inherits: SeatNumber | None = None  # The seat whose score they take on. None for a new score.


class Lobby(Struct, frozen=True, tag_field="type", tag="lobby"):
    """The seats and the terms of a network table, as one guest sees them."""

    you: SeatNumber | None
    seats: Annotated[tuple[Occupant, ...], Meta(min_length=2, max_length=6)]
    spectators: Count
    rules: Rules
    target: Count | None  # The losses that end the match.
    allowed: tuple[Text, ...]  # The requests that can be made at this table.
    game: Count = 0  # The number of the game that these seats play. It is 0 before the deal.
    poll: Ballot | None = None
    wait: Wait | None = None
    # The seats that keep the table waiting, and that this guest may choose to stop waiting for.
    held_up_by: tuple[SeatNumber, ...] = ()
    latecomers: Annotated[tuple[Text, ...], Meta(max_length=6)] = ()  # They wait for a deal.
    promise: Promise | None = None  # Only a latecomer has one.
    added_seats: Annotated[int, Meta(ge=-4, le=4)] = 0  # For the next game. Negative for fewer.

    def __post_init__(self) -> None:
        """Reject a lobby that mentions a seat that the table does not have."""
        mentioned = [self.you, *self.held_up_by]
        if self.poll:
            mentioned.append(self.poll.seat)
        if self.wait:
            mentioned.append(self.wait.seat)
        if self.promise:
            mentioned.append(self.promise.inherits)
        if any(seat is not None and seat >= len(self.seats) for seat in mentioned):
            raise ValueError("no such seat")

    def state_of(self, seat: int) -> str:
        """The status to show beside a seat, such as "away" or "at the table"."""
        occupant = self.seats[seat]
        if seat == self.you:
            return _("you")
        if occupant.state == "left":
            return _("gone home")
        if occupant.state == "away":
            return _("away") if occupant.kind == "human" else _("away; the computer plays")
        if occupant.state == "open":
            return _("waiting for a guest…")
        return _("at the table") if occupant.kind == "human" else _("computer")

    def terms(self) -> list[str]:
        """Sentences on the table's options, its spectators and its latecomers.

        The house rules are not among them.
        """
        terms = [
            _("Undo is allowed.") if "undo" in self.allowed else _("No undo."),
            _("Hints are allowed.") if "hint" in self.allowed else _("No hints."),
        ]
        if target := self.target:
            terms.append(
                ngettext("The match ends at {n} loss.", "The match ends at {n} losses.", target)
            )
        if self.spectators:
            terms.append(ngettext("{n} spectator.", "{n} spectators.", self.spectators))
        return [*terms, *map(_joins_next_deal, self.latecomers)]

    def next_deal(self) -> str:
        """Who joins at the next deal, and how many seats it has if that changes. May be empty."""
        sentences = [_joins_next_deal(name) for name in self.latecomers]
        if self.added_seats:
            sentences.append(self._seats_to_come())
        return " ".join(sentences)

    def _seats_to_come(self) -> str:
        return _("The next game has {n} seats.", n=len(self.seats) + self.added_seats)

    def end_of_wait(self) -> str:
        """A message on what the table is waiting for, and what happens when the time runs out.

        Empty if no countdown is running.
        """
        if not (wait := self.wait):
            return ""
        # The wait for the next game has no seat. Any seat will do then, as its message has no name.
        awaited = self.seats[wait.seat or 0]
        if wait.kind == "next_game":
            message = _("The next game begins when all are ready, or within {time}.")
        elif wait.kind == "undo":
            message = _("The move stands unless all agree within {time}.")
        elif wait.kind == "resign":
            message = _("The game goes on unless all agree within {time}.")
        elif wait.seat == self.you:
            message = _("The others are waiting. The computer takes over within {time}.")
        elif awaited.state == "away":
            message = _("{name} is away. The computer takes over within {time}.")
        else:
            message = _("Waiting for {name}. The computer takes over within {time}.")
        return message.format(name=shown_name(awaited.name), time=duration(wait.seconds))

    def news_since(self, before: "Lobby") -> str:
        """Sentences on who else has come, gone or got ready since the lobby `before`, if anyone."""
        # People may change places at any deal but the first. Before the first, `game` is 0.
        dealt_again = before.game not in (0, self.game)
        if not dealt_again and len(before.seats) == len(self.seats):
            return " ".join([*self._news_of_seats(before), *self._news_of_next_game(before)])
        # The seats cannot be compared one by one, so only newly seated latecomers are announced.
        seated = [occupant.name for seat, occupant in enumerate(self.seats) if seat != self.you]
        arrived = [name for name in before.latecomers if name in seated]
        return " ".join(_("{name} is at the table.", name=shown_name(name)) for name in arrived)

    def _news_of_seats(self, before: "Lobby") -> Iterator[str]:
        """A sentence for each other player who has come, gone or got ready since `before`."""
        for seat, (old, new) in enumerate(zip(before.seats, self.seats, strict=True)):
            if seat == self.you:
                continue
            name = shown_name(new.name)
            changed = new.state != old.state
            went_to_the_computer = old.kind == "human" and new.kind != "human"
            was_missing = old.state in ("open", "away", "left") or old.kind != "human"
            if new.state == "left" and changed:
                yield _("{name} has gone home.", name=name)
            elif new.state == "away" and went_to_the_computer:
                yield _("{name} is away, and the computer plays in their place.", name=name)
            elif new.state == "away" and changed:
                yield _("{name} is away.", name=name)
            elif new.state == "here" and new.kind == "human" and was_missing:
                yield _("{name} is at the table.", name=name)
            elif new.state == "ready" and changed:
                yield _("{name} is ready for the next game.", name=name)

    def _news_of_next_game(self, before: "Lobby") -> Iterator[str]:
        """Sentences on new latecomers, and on a change in the next game's number of seats."""
        for name in self.latecomers:
            if name not in before.latecomers:
                yield _joins_next_deal(name)
        if self.added_seats != before.added_seats:
            yield self._seats_to_come()


def duration(seconds: int) -> str:
    """A short text for a duration: seconds if under a minute, and otherwise minutes, rounded up."""
    if seconds < 60:
        return _("{n} s", n=seconds)
    return _("{n} min", n=ceil(seconds / 60))


def _joins_next_deal(name: str) -> str:
    """The sentence that announces a latecomer. One with no name is called "Player"."""
    return _("{name} joins at the next deal.", name=shown_name(name or KIND_NAMES["human"]))
