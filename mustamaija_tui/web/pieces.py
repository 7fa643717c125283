"""The values of the small things that several templates draw: buttons, faces and the score."""

from collections.abc import Iterable
from typing import NamedTuple

from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.scene import Offer
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.text.rules import general_rules
from mustamaija_tui.web.taps import button_fields

_FACES = {
    "Bunny": "🐰",
    "Squirrel": "🐿️",
    "Hedgehog": "🦔",
    "Fox": "🦊",
    "Badger": "🦡",
    "Lynx": "🐱",
    "Wolf": "🐺",
    "Owl": "🦉",
    "Hamster": "🐹",
    "Bear": "🐻",
    "Moose": "🦌",
    "Frog": "🐸",
    "Mouse": "🐭",
    "Beaver": "🦫",
    "Otter": "🦦",
}
_MOODS = {"startled": "😱", "worried": "😟", "smug": "😏", "happy": "😄", "sad": "😭"}
_MOST_MARKS = 5


class Button(NamedTuple):
    """A button. The script sends its `command` and its `value`."""

    command: str
    label: str
    style: str = ""
    value: str = ""
    hindrance: str = ""  # Why it cannot be used now. A tap on it shows this.
    commits: bool = False  # It cannot be taken back, so the script guards against a hasty tap.
    cards: int = 0  # How many of the player's cards it would play.
    outlasts_moves: bool = False  # The others' moves never void a tap on it.

    @property
    def key(self) -> str:
        """What identifies the button from one frame to the next, so that it keeps the focus.

        A committing button's value is left out. For Send that value is the move being built, which
        changes with every card picked.
        """
        value = "" if self.commits else self.value
        return f"{self.command} {value}"


class Avatar(NamedTuple):
    """A player's face: an animal, or the first letter of a name."""

    seat: int
    face: str
    is_animal: bool
    mood: str
    mood_sign: str
    has_twin: bool  # Another seat has the same animal.


class Marks(NamedTuple):
    """A player's losses as a row of `target` spades, with one lit for each loss."""

    lit: int
    unlit: int
    target: int


class ScoreRow(NamedTuple):
    """One player's line of the score."""

    avatar: Avatar
    name: str
    is_you: bool
    losses: int
    marks: Marks | None
    place: str = ""  # In the finishing order.
    aside: str = ""
    is_loser: bool = False


class Bubble(NamedTuple):
    """A remark, and who makes it."""

    key: str
    avatar: Avatar
    name: str
    text: str


def button_of(offer: Offer, style: str = "") -> Button:
    """The button for an offered action. A main offer gets the style "main" instead of `style`."""
    command, value = button_fields(offer.action)
    subject = offer.action.subject
    return Button(
        command,
        offer.label,
        style="main" if offer.main else style,
        value=value,
        hindrance=offer.hindrance,
        commits=offer.commits,
        cards=len(subject.cards) if isinstance(subject, Lead | Answer) else 0,
        outlasts_moves=offer.outlasts_moves,
    )


def buttons_of(offers: Iterable[Offer], style: str = "") -> list[Button]:
    return [button_of(offer, style) for offer in offers]


def avatar_of(label: SeatLabel, mood: str = "") -> Avatar:
    """The face for a seat: its animal's emoji, or else the first letter of the player's name."""
    animal = _FACES.get(label.animal)
    face = animal or label.name[:1].upper()
    is_animal = animal is not None
    # Players who would have the same name are numbered, as in "Fox 2".
    has_twin = is_animal and label.name[-1].isdigit()
    return Avatar(label.seat, face, is_animal, mood, _MOODS.get(mood, ""), has_twin)


def marks_of(losses: int, target: int | None) -> Marks | None:
    """The marks for a player's losses. None if there is no match, or it is too long for marks."""
    if not target or target > _MOST_MARKS:
        return None
    return Marks(lit=losses, unlit=target - losses, target=target)


def score_row(position: Position, seat: int) -> ScoreRow:
    label = position.labels[seat]
    losses = position.losses[seat]
    marks = marks_of(losses, position.target)
    return ScoreRow(avatar_of(label), label.name, seat == position.you, losses, marks)


def bubble_of(position: Position) -> Bubble | None:
    """The speech bubble for the latest remark at the table, or None if there is no remark."""
    remark = position.remark
    if not remark:
        return None
    label = position.labels[remark.seat]
    # Each new remark has a new key, which makes the page animate its bubble anew.
    key = "".join(str(field) for field in remark)
    return Bubble(key, avatar_of(label), label.name, remark.text)


def aim_of_the_game() -> str:
    """The first paragraph of the rules, which says what a player tries to do."""
    _heading, text = general_rules()[0]
    return text
