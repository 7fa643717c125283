"""The themes, whose colours are in themes.toml."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from textual.theme import Theme

from mustamaija_tui.engine.cards import MAIJA, Card, Suit

_FOUR_SUITS = "-four-colour"  # Ends the name of a theme in which each suit has its own colour.


@dataclass(frozen=True, slots=True, eq=False)
class Colours:
    """The colours of one theme."""

    name: str
    dark: bool
    # The table, and text on it.
    felt: str
    panel: str
    line: str
    text: str
    muted: str
    accent: str
    alert: str
    seats: list[str]
    # Round the table.
    room: str
    rim: str
    gloom: str  # Behind a lost game.
    # Cards, and ink on them.
    face: str
    picked: str
    faded: str
    faded_ink: str
    edge: str
    trump: str
    black: str
    red: str
    blue: str
    green: str
    maija: str
    maija_ink: str
    back: str
    back_ink: str
    four_suit_colours: bool
    pictures: bool  # Whether there are colours enough for the rim and for pictures.

    def of_suit(self, suit: Suit) -> str:
        """The ink of a suit."""
        if self.four_suit_colours and suit == Suit.CLUBS:
            return self.green
        if self.four_suit_colours and suit == Suit.DIAMONDS:
            return self.blue
        return self.red if suit in (Suit.HEARTS, Suit.DIAMONDS) else self.black

    def of_card(self, card: Card) -> tuple[str, str]:
        """The ink and the paper of a card."""
        if card == MAIJA:
            return self.maija_ink, self.maija
        return self.of_suit(card.suit), self.face

    @property
    def theme(self) -> Theme:
        """The same colours for the style sheet."""
        return Theme(
            name=self.name,
            dark=self.dark,
            primary=self.accent,
            accent=self.accent,
            error=self.alert,
            foreground=self.text,
            background=self.felt,
            surface=self.panel,
            panel=self.panel,
            variables={"muted": self.muted, "line": self.line, "room": self.room},
        )


def colours_for(theme: str, deck: str, sixteen: bool) -> Colours:
    """The colours for a player's theme and deck settings.

    `sixteen` means that the terminal has only 16 colours. The theme is then replaced by a 16-colour
    one, dark or light to match.
    """
    name = theme
    if sixteen:
        name = "dark-16" if colours_named(theme).dark else "light-16"
    if deck == "four_colour":
        name += _FOUR_SUITS
    return colours_named(name)


@cache
def colours_named(name: str, pictures: bool = True) -> Colours:
    """The colours with this name. `pictures=False` turns pictures off, whatever the theme says."""
    values = _themes()[name.removesuffix(_FOUR_SUITS)]
    colours = Colours(name, four_suit_colours=name.endswith(_FOUR_SUITS), **values)
    return colours if pictures else replace(colours, pictures=False)


@cache
def _themes() -> dict[str, dict[str, Any]]:
    """The values of each theme. A theme with `like = "other"` inherits the values of "other"."""
    themes = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
    for name, own in themes.items():
        if "like" in own:
            model = themes[own.pop("like")]
            themes[name] = model | own
    return themes
