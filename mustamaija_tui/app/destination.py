"""Where a choice leads. Models choose a destination, and each front end's `go_to` follows it."""

from typing import Literal

from mustamaija_tui.storage.games import Seating

Route = Literal[
    "two_people",
    "tour",
    "custom_table",
    "tutorial",
    "lessons",
    "puzzles",
    "rules",
    "host",
    "join",
    "history",
    "statistics",
    "settings",
    "people",
]

GameToPlay = Seating  # Front ends pass it on without looking inside.
Destination = Route | GameToPlay | None  # A place to open, a game to sit down at, or nowhere.
