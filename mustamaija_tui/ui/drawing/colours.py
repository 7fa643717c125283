"""The themes, whose colours are in themes.toml, and how a place of the tour changes them."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from textual.color import Color
from textual.theme import Theme

from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.storage.settings import USUAL_PLACE
from mustamaija_tui.ui.drawing.scenery import Scenery, sceneries

_FOUR_SUITS = "-four-colour"  # Ends the name of a theme in which each suit has its own colour.
_AT = "-at-"  # Stands between a theme and a place in a name, as in "light-at-jetty".
_FOR_256 = "-256"  # Follows the place, if the terminal has only 256 colours.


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
    # At a place of the tour.
    scenery: Scenery | None = None
    sky: str = ""  # The top of the room, which fades downwards into `room`.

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


def colours_for(
    theme: str, deck: str, sixteen: bool, place: str = USUAL_PLACE, has_256: bool = False
) -> Colours:
    """The colours for a player's theme and deck settings, at a place of the tour.

    `sixteen` means that the terminal has only 16 colours. The theme is then replaced by a 16-colour
    one, dark or light to match. A theme that has no pictures looks the same at every place.
    `has_256` means that the terminal has 256 colours, for which a place has shades of its own.
    """
    name = theme
    if sixteen:
        name = "dark-16" if colours_named(theme).dark else "light-16"
    if place != USUAL_PLACE and colours_named(name).pictures:
        name += _AT + place
        if has_256:
            name += _FOR_256
    if deck == "four_colour":
        name += _FOUR_SUITS
    return colours_named(name)


@cache
def colours_named(name: str, pictures: bool = True) -> Colours:
    """The colours for a name that `colours_for` has built, such as "felt-at-jetty-four-colour".

    `pictures=False` turns pictures off, whatever the theme says.
    """
    theme, _at, place = name.removesuffix(_FOUR_SUITS).partition(_AT)
    colours = Colours(name, four_suit_colours=name.endswith(_FOUR_SUITS), **_themes()[theme])
    if place:
        scenery = sceneries()[place.removesuffix(_FOR_256)]
        colours = _at_place(colours, scenery, has_256=place.endswith(_FOR_256))
    return colours if pictures else replace(colours, pictures=False, scenery=None)


@cache
def blend(ink: str, paper: str, share: float) -> str:
    """Mix two colours. A `share` of 0 gives the ink, and 1 gives the paper."""
    return Color.parse(ink).blend(Color.parse(paper), share).hex


def _at_place(colours: Colours, scenery: Scenery, has_256: bool) -> Colours:
    """A theme's colours, with the table and the background recoloured for a place of the tour.

    `has_256` means that the terminal has only 256 colours. The cards' colours never change.
    """
    if not colours.dark:
        palette = scenery.light
    elif has_256:
        palette = scenery.felt_256
    else:
        palette = scenery.felt
    felt = palette["felt"]
    room = palette["room"]
    placed = replace(
        colours, scenery=scenery, felt=felt, rim=palette["rim"], room=room, sky=palette["sky"]
    )
    if not colours.dark:
        return placed
    # In the dark theme these three are shades of green, so they are remixed to suit the new felt.
    return replace(
        placed,
        panel=blend(room, felt, share=0.3),
        line=blend(felt, colours.text, share=0.35),
        muted=blend(colours.text, felt, share=0.15),
    )


@cache
def _themes() -> dict[str, dict[str, Any]]:
    """The values of each theme. A theme with `like = "other"` inherits the values of "other"."""
    themes = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
    for name, values in themes.items():
        if "like" in values:
            inherited = themes[values.pop("like")]
            themes[name] = inherited | values
    return themes
