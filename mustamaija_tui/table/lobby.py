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
Presence = Literal["open", "here", "ready", "away"]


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

    kind: Literal["move", "undo", "next_game"]
    seat: SeatNumber | None
    seconds: Count


class Lobby(Struct, frozen=True, tag_field="type", tag="lobby"):
    """The seats and the terms of a network table, as one guest sees them."""

    you: SeatNumber | None
    seats: Annotated[tuple[Occupant, ...], Meta(min_length=2, max_length=6)]
    spectators: Count
    rules: Rules
    target: Count | None  # The losses that end the match.
    allowed: tuple[Text, ...]  # The requests that can be made at this table.
    undo_asker: SeatNumber | None = None  # Who wants to undo, if this guest is to vote on it.
    claimed: SeatNumber | None = None  # The seat a newcomer wants, if this guest is to vote on it.
    wait: Wait | None = None

    def __post_init__(self) -> None:
        waited_for = self.wait.seat if self.wait else None
        named = (self.you, self.undo_asker, self.claimed, waited_for)
        if max(seat or 0 for seat in named) >= len(self.seats):
            raise ValueError("no such seat")

    def state_of(self, seat: int) -> str:
        """How a seat stands, in a few words such as "away"."""
        occupant = self.seats[seat]
        if seat == self.you:
            return _("you")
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
        return terms

    def end_of_wait(self) -> str:
        """What the table is waiting for, and what will happen if that does not come."""
        if not (wait := self.wait):
            return ""
        seat = self.seats[wait.seat or 0]
        if wait.kind == "next_game":
            told = _("The next game begins when all are ready, or within {time}.")
        elif wait.kind == "undo":
            told = _("The move stands unless all agree within {time}.")
        elif wait.seat == self.you:
            told = _("The others are waiting. The computer takes over within {time}.")
        elif seat.state == "away":
            told = _("{name} is away. The computer takes over within {time}.")
        else:
            told = _("Waiting for {name}. The computer takes over within {time}.")
        minutes = ceil(wait.seconds / 60)
        time = _("{n} s", n=wait.seconds) if wait.seconds < 60 else _("{n} min", n=minutes)
        return told.format(name=shown_name(seat.name), time=time)

    def news_since(self, before: "Lobby") -> str:
        """Who else has come, gone or got ready. Empty if nobody has."""
        return " ".join(self._news(before))

    def _news(self, before: "Lobby") -> Iterator[str]:
        for seat, (old, new) in enumerate(zip(before.seats, self.seats, strict=True)):
            if seat == self.you:
                continue
            name = shown_name(new.name)
            changed = new.state != old.state
            went_to_the_computer = old.kind == "human" and new.kind != "human"
            if new.state == "away" and went_to_the_computer:
                yield _("{name} is away, and the computer plays in their place.", name=name)
            elif new.state == "away" and changed:
                yield _("{name} is away.", name=name)
            elif new.state == "here" and old.state in ("open", "away") and new.kind == "human":
                yield _("{name} is at the table.", name=name)
            elif new.state == "ready" and changed:
                yield _("{name} is ready for the next game.", name=name)
