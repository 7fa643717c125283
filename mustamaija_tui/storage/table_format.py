"""House rules and seats, as records and settings both store them."""

from collections.abc import Iterable
from typing import Any

from mustamaija_tui.engine.rules import OPTIONS, PRESETS, Rules
from mustamaija_tui.storage.fields import LONGEST_TEXT, Field
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.players import KIND_NAMES


def players_to_json(players: Iterable[Player]) -> list[dict[str, str]]:
    return [{"name": player.name[:LONGEST_TEXT], "kind": player.kind} for player in players]


def read_rules(field: Field) -> Rules:
    if not isinstance(field.value, dict):
        return PRESETS[field.choice(tuple(PRESETS))]
    options = field.fields(OPTIONS, only=True)
    chosen: dict[str, Any] = {
        name: option.choice(OPTIONS[name]) for name, option in options.items() if option.given
    }
    return Rules(**chosen)


def read_players(field: Field) -> tuple[Player, ...]:
    return tuple(map(_player, field.items()))


def read_target(field: Field) -> int | None:
    return field.whole(1, 10**6) if field.given else None


def _player(field: Field) -> Player:
    name, kind = field.fields(("name", "kind")).values()
    if isinstance(kind.value, str) and kind.text().lower().startswith("exec:"):
        kind = Field("exec")  # A file never gets to name a program.
    return Player(
        name.text() if name.given else "",
        kind.choice(tuple(KIND_NAMES)) if kind.given else "human",
    )
