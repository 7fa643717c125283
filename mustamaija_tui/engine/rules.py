"""House rules and their presets."""

from dataclasses import asdict, dataclass
from typing import Literal

SEAT_COUNTS = range(2, 7)

OptionValue = int | bool | str | None

OPTIONS: dict[str, tuple[OptionValue, ...]] = {
    "hand_size": (5, 6),
    "passing": (True, False),
    "draw_turned": (True, False),
    "lead_limit": ("none", "defender_hand"),
    "most_led": (None, 5),
    "trump_shown": ("deal", "first_lead"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules of a game. The defaults are the traditional game.

    A value that is not in `OPTIONS` raises `ValueError`.
    """

    hand_size: int = 5
    passing: bool = False
    draw_turned: bool = True
    lead_limit: Literal["none", "defender_hand"] = "none"
    trump_shown: Literal["deal", "first_lead"] = "deal"
    most_led: int | None = None

    def __post_init__(self) -> None:
        for option, allowed in OPTIONS.items():
            value = getattr(self, option)
            # A float such as 5.0 equals 5, so it needs a check of its own.
            if value not in allowed or isinstance(value, float):
                raise ValueError(f"{option} must be one of {allowed}, not {value!r}")


PRESETS = {"duel": Rules(passing=True, draw_turned=False), "traditional": Rules()}


def default_rules(seats: int) -> Rules:
    return PRESETS["duel" if seats == 2 else "traditional"]


def preset_name(rules: Rules) -> str | None:
    """The name of the preset that has exactly these rules, or None."""
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def written_options(rules: Rules) -> dict[str, OptionValue]:
    """The rules as a dict, for saved files and outside bots. Options that are None are left out."""
    return {option: value for option, value in asdict(rules).items() if value is not None}
