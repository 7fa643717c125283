"""What each place of the tour looks like, as scenery.toml describes it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, slots=True, eq=False)
class Scenery:
    """The table and the props of one place. scenery.toml explains the fields."""

    felt: Mapping[str, str]
    felt_256: Mapping[str, str]
    light: Mapping[str, str]
    corners: int
    edge: str
    ground: str
    near_left: str
    near_right: str
    far_left: str
    far_right: str
    planks: int = 0


@cache
def sceneries() -> Mapping[str, Scenery]:
    """The scenery of each place, by the id of its stop."""
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {place: Scenery(**fields) for place, fields in tomllib.loads(text).items()}
