"""What a form is made of. The full screen and plain mode draw any `Form`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import level_about


@dataclass(frozen=True, slots=True)
class Line:
    """One field of a form. Its value is one of the `choices`, one of the `numbers`, or free text.

    A line with neither takes free text. If it has both, the full screen offers the `choices`, and
    plain mode asks for one of the `numbers`.
    """

    id: str
    label: str
    value: Any
    choices: Mapping[Any, str] = field(default_factory=dict)  # Each value with its name.
    numbers: range | None = None
    blank: str = ""  # What to show when the value is empty, such as "random".
    remarks: Mapping[Any, str] = field(default_factory=dict)  # More about some of the choices.
    place: Literal["", "apart", "indented", "beside"] = ""  # How the full screen lays it out.
    offered: bool = True  # Whether the line is shown. The full screen keeps room for a hidden one.

    @property
    def text(self) -> str:
        """The value as the text of an input field. It is empty for None."""
        return "" if self.value is None else str(self.value)


class Form(Protocol):
    """Lines to show, and a way to change the value of each."""

    def lines(self) -> Iterator[Line]: ...

    def change(self, id: str, value: Any) -> None: ...


def translated(names: Mapping[Any, str]) -> dict[Any, str]:
    """The same values, with each one's name translated into the player's language."""
    return {value: _(name) for value, name in names.items()}


def about_levels() -> dict[str, str]:
    """For each computer level, a short description that ends with the level's rating."""
    template = _("{about} Rating {rating}.")
    return {
        level: template.format(about=level_about(level), rating=rating(level)) for level in LEVELS
    }
