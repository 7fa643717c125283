"""The themes' colours. A test holds all text in them at WCAG AA contrast."""

from dataclasses import dataclass, replace
from functools import cache

from textual.theme import Theme

from mustamaija_tui.engine.cards import MAIJA, Card, Suit


@dataclass(frozen=True, slots=True, eq=False)
class Colours:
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
    seats: tuple[str, ...]
    # Round the table.
    room: str
    rim: str
    gloom: str  # Behind a lost game.
    # Cards, and ink on them.
    face: str = "#fbf8ef"
    picked: str = "#ffeeb0"
    faded: str = "#a9bcb0"
    faded_ink: str = "#33403a"
    edge: str = "#8b8778"
    trump: str = "#7d5200"
    black: str = "#16161a"
    red: str = "#b3141e"
    blue: str = "#0b4fb3"
    green: str = "#085c2a"
    maija: str = "#24122e"
    maija_ink: str = "#ffd166"
    back: str = "#8c1d2c"
    back_ink: str = "#f3cdd0"
    four_suit_colours: bool = False
    pictures: bool = True  # Whether there are colours enough for the rim and for portraits.

    def of_suit(self, suit: Suit) -> str:
        if self.four_suit_colours and suit in (Suit.CLUBS, Suit.DIAMONDS):
            return self.green if suit == Suit.CLUBS else self.blue
        return self.red if suit in (Suit.HEARTS, Suit.DIAMONDS) else self.black

    def of_card(self, card: Card) -> tuple[str, str]:
        """Ink and paper."""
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


FELT = Colours(
    name="felt",
    dark=True,
    felt="#0d4c2e",
    panel="#07291a",
    line="#4a8a68",
    text="#f5f2e6",
    muted="#b9dcc6",
    accent="#ffd976",
    alert="#ffcdbb",
    seats=("#8ff0df", "#ffc49c", "#a8dcff", "#fbbfe9", "#c4f29b", "#d9ccff"),
    room="#0c1a14",
    rim="#652f18",
    gloom="#1c0f24",
)
LIGHT = Colours(
    name="light",
    dark=False,
    felt="#d2e6cf",
    panel="#f6f4ee",
    line="#9a9482",
    text="#1f2421",
    muted="#4d544f",
    accent="#0a3d91",
    alert="#9c1119",
    seats=("#005f5f", "#7d2e00", "#0a2f9e", "#8e1a6b", "#2f5f00", "#552d98"),
    room="#dedad0",
    rim="#e2c99c",
    gloom="#e6dcec",
    face="#ffffff",
    faded="#cfcbbf",
    faded_ink="#47453f",
    edge="#6f6b5e",
    back="#1d4f91",
    back_ink="#d3e2f7",
)
CONTRAST = Colours(
    name="contrast",
    dark=True,
    felt="#000000",
    panel="#000000",
    line="#ffffff",
    text="#ffffff",
    muted="#d0d0d0",
    accent="#ffff55",
    alert="#55ffff",
    seats=("#55ffff", "#ff5555", "#55ff55", "#ff55ff", "#ffff55", "#ffffff"),
    room="#000000",
    rim="#000000",
    gloom="#000000",
    pictures=False,
    face="#ffffff",
    picked="#ffff55",
    faded="#000000",
    faded_ink="#d0d0d0",
    edge="#000000",
    trump="#000000",
    black="#000000",
    red="#aa0000",
    blue="#0000aa",
    green="#005000",
    maija="#5f005f",
    maija_ink="#ffffff",
    back="#0000aa",
    back_ink="#ffffff",
)

# Rounding a theme to 16 colours merges its shades, so these use only what the VGA palette has.
_DARK_16 = replace(
    CONTRAST,
    name="dark-16",
    line="#00aa00",
    muted="#aaaaaa",
    faded_ink="#aaaaaa",
    green="#555555",
    maija="#aa00aa",
)
_LIGHT_16 = replace(
    _DARK_16,
    name="light-16",
    dark=False,
    felt="#ffffff",
    panel="#ffffff",
    line="#555555",
    text="#000000",
    muted="#555555",
    accent="#0000aa",
    alert="#aa0000",
    seats=("#0000aa", "#aa0000", "#aa00aa", "#aa5500", "#555555", "#000000"),
    room="#ffffff",
    rim="#ffffff",
    gloom="#ffffff",
    faded="#aaaaaa",
    faded_ink="#000000",
)

THEMES = {colours.name: colours for colours in (FELT, LIGHT, CONTRAST)}


_FOUR_SUITS = "-four-colour"
_BY_NAME = {
    colours.name: colours
    for plain in (*THEMES.values(), _DARK_16, _LIGHT_16)
    for colours in (plain, replace(plain, name=plain.name + _FOUR_SUITS, four_suit_colours=True))
}


def colours_for(theme: str, deck: str, sixteen: bool) -> Colours:
    """Each result has a name of its own, under which its `theme` is given to Textual."""
    colours = THEMES[theme]
    if sixteen:
        colours = _DARK_16 if colours.dark else _LIGHT_16
    return _BY_NAME[colours.name + (_FOUR_SUITS if deck == "four_colour" else "")]


@cache
def colours_named(theme: str, pictures: bool = True) -> Colours:
    colours = _BY_NAME[theme]
    return colours if pictures else replace(colours, pictures=False)
