"""Who is at a network table and on what terms, and how that is put into words."""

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
    name: Text  # That of the seat's holder.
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
    held_up_by: tuple[SeatNumber, ...] = ()  # Those whom this guest may play on without.
    latecomers: Annotated[tuple[Text, ...], Meta(max_length=6)] = ()  # They wait for a deal.
    promise: Promise | None = None  # Only a latecomer has one.
    added_seats: Annotated[int, Meta(ge=-4, le=4)] = 0  # For the next game. Negative for fewer.

    def __post_init__(self) -> None:
        named = [self.you, *self.held_up_by]
        named += [each.seat for each in (self.poll, self.wait) if each]
        if self.promise:
            named.append(self.promise.inherits)
        if any(seat is not None and seat >= len(self.seats) for seat in named):
            raise ValueError("no such seat")

    def state_of(self, seat: int) -> str:
        """How a seat stands, in a few words such as "away"."""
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
        """What the host has decided, besides the house rules."""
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
        return [*terms, *map(_joining, self.latecomers)]

    def next_deal(self) -> str:
        """Who joins at the next deal, and how many seats it has if that changes. May be empty."""
        sentences = [_joining(name) for name in self.latecomers]
        if self.added_seats:
            sentences.append(self._seats_to_come())
        return " ".join(sentences)

    def _seats_to_come(self) -> str:
        return _("The next game has {n} seats.", n=len(self.seats) + self.added_seats)

    def end_of_wait(self) -> str:
        """What the table is waiting for, and what will happen if that does not come."""
        if not (wait := self.wait):
            return ""
        seat = self.seats[wait.seat or 0]
        if wait.kind == "next_game":
            told = _("The next game begins when all are ready, or within {time}.")
        elif wait.kind == "undo":
            told = _("The move stands unless all agree within {time}.")
        elif wait.kind == "resign":
            told = _("The game goes on unless all agree within {time}.")
        elif wait.seat == self.you:
            told = _("The others are waiting. The computer takes over within {time}.")
        elif seat.state == "away":
            told = _("{name} is away. The computer takes over within {time}.")
        else:
            told = _("Waiting for {name}. The computer takes over within {time}.")
        return told.format(name=shown_name(seat.name), time=duration(wait.seconds))

    def news_since(self, before: "Lobby") -> str:
        """Who else has come, gone or got ready. Empty if nobody has."""
        if before.game in (0, self.game) and len(before.seats) == len(self.seats):
            return " ".join([*self._news_of_seats(before), *self._news_of_next_game(before)])
        # At a deal people may change places, so the seats cannot be compared one by one.
        seated = [each.name for seat, each in enumerate(self.seats) if seat != self.you]
        arrived = [name for name in before.latecomers if name in seated]
        return " ".join(_("{name} is at the table.", name=shown_name(name)) for name in arrived)

    def _news_of_seats(self, before: "Lobby") -> Iterator[str]:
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
        for name in self.latecomers:
            if name not in before.latecomers:
                yield _joining(name)
        if self.added_seats != before.added_seats:
            yield self._seats_to_come()


def duration(seconds: int) -> str:
    """A time in few words: seconds, or from one minute on whole minutes."""
    if seconds < 60:
        return _("{n} s", n=seconds)
    return _("{n} min", n=ceil(seconds / 60))


def _joining(name: str) -> str:
    return _("{name} joins at the next deal.", name=shown_name(name or KIND_NAMES["human"]))
