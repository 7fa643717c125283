"""House rules and their presets."""

from dataclasses import dataclass
from typing import Literal

SEAT_COUNTS = range(2, 7)


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the traditional game."""

    hand_size: int = 5
    passing: bool = False
    draw_turned: bool = True
    lead_limit: Literal["none", "defender_hand"] = "none"
    trump_shown: Literal["deal", "first_lead"] = "deal"


OPTIONS: dict[str, tuple[int | bool | str, ...]] = {
    "hand_size": (5, 6),
    "passing": (True, False),
    "draw_turned": (True, False),
    "lead_limit": ("none", "defender_hand"),
    "trump_shown": ("deal", "first_lead"),
}

PRESETS = {"duel": Rules(passing=True, draw_turned=False), "traditional": Rules()}


def default_rules(seats: int) -> Rules:
    return PRESETS["duel" if seats == 2 else "traditional"]


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)
