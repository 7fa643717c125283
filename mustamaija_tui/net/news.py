"""Comings and goings at a table, in words."""

from collections.abc import Iterator, Sequence

from mustamaija_tui.net.protocol import SeatReport
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name


def seat_news(
    before: Sequence[SeatReport], after: Sequence[SeatReport], but: int | None = None
) -> Iterator[str]:
    """`but` is the listener's own seat."""
    for seat, (old, new) in enumerate(zip(before, after, strict=True)):
        if seat == but:
            continue
        name = shown_name(new.name)
        if new.state == "away" and old.kind == "human" != new.kind:
            yield _("{name} is away, and the computer plays in their place.", name=name)
        elif new.state == "away" != old.state:
            yield _("{name} is away.", name=name)
        elif new.state == "here" and old.state in ("open", "away") and new.kind == "human":
            yield _("{name} is at the table.", name=name)
        elif new.state == "ready" != old.state:
            yield _("{name} is ready for the next game.", name=name)
