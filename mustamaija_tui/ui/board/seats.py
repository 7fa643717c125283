"""Writing the text at a player's seat: name, cards, latest move, losses and remarks.

Where room is short, a face only "peeks" over the table's rim: its last line is left out, and the
name goes on a plate on the rim below it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region

from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.situation import SeatState
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.ui.board.layout import SeatArea
from mustamaija_tui.ui.drawing.art import PORTRAIT
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN
from mustamaija_tui.ui.drawing.cells import fitted_name, width_of, wrapped
from mustamaija_tui.ui.drawing.colours import Colours

_MOST_MARKS = 5  # A longer match has its losses as a number.
_MOST_PLATE_MARKS = 3  # The same, on the plate below a face that peeks over the rim.
_ROOM_FOR_LEVEL = 20  # In less, the level shows only until the seat's first move.
_LEVEL_INDENT = 3  # Keeps the first seat's level clear of the table's rounded corner.
_NAMEPLATE = 34  # The width from which a seat's one line is a nameplate on the rim.
_BESIDE_NAME = 9  # The columns that a seat's one line keeps for what follows the name.


class _Part(NamedTuple):
    """Some words on a seat's line, and their look. A part with no text is left out."""

    text: str
    ink: str = ""
    paper: str = ""
    style: str = ""


@dataclass(frozen=True, slots=True)
class _SeatWords:
    """Builds the text about one seat, in several arrangements for different amounts of room."""

    position: Position
    seat: int
    state: SeatState
    colours: Colours
    width: int

    def four_lines(self) -> list[list[_Part]]:
        """The name, the cards, what the seat is doing and its losses, on a line each."""
        name = [self._name(self.width)]
        if self.width >= _ROOM_FOR_LEVEL:
            name.append(_Part(self.level, self.colours.muted))
        after_backs = [self._count(), self._maija(f"{CROWN}Maija")]
        # The card backs get whatever width the rest of their line leaves.
        backs = self._backs(most=self.width - _width(after_backs) - 1)
        score = []
        if losses := self._losses():
            score.append(_Part(f" {losses} ", self.colours.alert, self.colours.rim, "bold"))
        return [name, [backs, *after_backs], self._doings(), score]

    def beside_a_peeking_face(self) -> list[list[_Part]]:
        """Three short lines: the cards, the seat's status or latest move, and a badge for Maija.

        If the status takes two lines, a shorter badge goes on the cards' line instead.
        """
        doing = self._status()
        if not doing.text:
            doing = _Part(self.state.deed, self.colours.muted)
        lower_lines = [[doing._replace(text=line)] for line in wrapped(doing.text, self.width)]
        after_backs = [self._count()]
        if len(lower_lines) == 1:
            lower_lines.append([self._maija(f"{CROWN}Maija")])
        else:
            after_backs.append(self._maija(CROWN))
        backs = self._backs(most=self.width - _width(after_backs) - 2)
        return [[backs, *after_backs], *lower_lines[:2]]

    def below_a_peeking_face(self, width: int) -> list[_Part]:
        """The name and the losses, for a plate of this width."""
        losses = self._losses().replace(" ", "")
        if len(losses) > _MOST_PLATE_MARKS:  # There is no room for a mark each, so show a number.
            losses = f"✗{self.position.losses[self.seat]}"
        score = _Part(losses, self.colours.alert, style="bold")
        return [self._name(width - _width([score]) - 1), score]

    def one_line(self) -> list[_Part]:
        """The seat's name, cards and status on a single line."""
        name = self._name(self.width - _BESIDE_NAME)
        return [name, self._backs(most=1), self._count(), self._maija(CROWN), *self._doings()]

    def nameplate(self) -> list[_Part]:
        """One wide line, which has room to spell the numbers out."""
        parts = [self._name(self.width - _BESIDE_NAME)]
        if not self.state.place:  # A player who has a finishing place has no cards to count.
            parts.append(_Part(ngettext("{n} card", "{n} cards", self.state.cards)))
        parts.append(self._maija(f"{CROWN}Maija"))
        if losses := self._losses():
            parts.append(_Part(_("losses {marks}", marks=losses), self.colours.alert))
        # The highlighted name already shows whose turn it is, and the loss marks show a loss.
        marks_show_loss = bool(losses) and self.state.role == "lost"
        status_is_redundant = self._is_to_move or marks_show_loss
        if self._is_away or not status_is_redundant:
            parts.append(self._status())
        return parts

    @property
    def _is_away(self) -> bool:
        return self.seat in self.position.away

    @property
    def _is_to_move(self) -> bool:
        return self.state.role in ("leads", "answers")

    @property
    def level(self) -> str:
        return self.position.labels[self.seat].level

    def _name(self, width: int) -> _Part:
        """The seat's sign and name, cut to the width. It is highlighted on the seat's turn."""
        label = self.position.labels[self.seat]
        name = f"{label.sign} {fitted_name(label.name, width - 2)}"
        style = "bold reverse" if self._is_to_move else "bold"
        return _Part(name, self.colours.seats[self.seat], style=style)

    def _backs(self, most: int) -> _Part:
        """A thin stripe for each card in the hand, like the edges of cards, up to `most`."""
        return _Part("▏" * min(self.state.cards, most), self.colours.back_ink, self.colours.back)

    def _count(self) -> _Part:
        """The number of cards in the hand. It is empty once the player has a finishing place."""
        return _Part("" if self.state.place else str(self.state.cards), style="bold")

    def _maija(self, badge: str) -> _Part:
        """The badge, if the seat is known to hold Maija."""
        text = badge if self.state.maija else ""
        return _Part(text, self.colours.maija_ink, self.colours.maija, "bold")

    def _status(self) -> _Part:
        """The seat's status in a word or two, such as "answers" or "away". It may be empty."""
        if self._is_away:
            return _Part(_("away"), self.colours.alert, style="bold")
        is_bad_news = self.state.role in ("skipped", "lost")
        ink = self.colours.alert if is_bad_news else self.colours.accent
        return _Part(self.state.status, ink, style="bold")

    def _doings(self) -> list[_Part]:
        """The seat's status, such as "leads". With no status, what the seat last did.

        A skipped seat shows both if they fit: "took 2, skipped".
        """
        status = self._status()
        deed = self.state.deed
        if not deed and self.width < _ROOM_FOR_LEVEL:
            deed = self.level  # A narrow seat shows its level here until its first move.
        if self.state.role == "skipped":
            both = [_Part(f"{deed},", self.colours.muted), status]
            if _width(both) <= self.width:
                return both
        if status.text:
            return [status]
        return [_Part(deed, self.colours.muted)]

    def _losses(self) -> str:
        """The seat's losses as marks: "✗ ○ ○" is one loss in a match to three.

        Where that would take too many marks, numbers are used instead.
        """
        if not self.position.has_score:
            return ""
        lost = self.position.losses[self.seat]
        target = self.position.target or 0
        if max(lost, target) > _MOST_MARKS:
            return f"✗ {lost}/{target}" if target else f"✗ {lost}"
        return " ".join("✗" * lost + "○" * (target - lost))


def draw_seat(
    canvas: Canvas, place: SeatArea, position: Position, seat: int, state: SeatState
) -> None:
    """Write about a seat in four lines, or in one. Whatever has no room on its line is left out."""
    if place.peeks and canvas.colours.pictures:
        width_beside_face = place.region.right - place.face.right - 1
        words = _SeatWords(position, seat, state, canvas.colours, width_beside_face)
        _draw_peeking(canvas, place, words)
        return
    room = place.words
    words = _SeatWords(position, seat, state, canvas.colours, room.width)
    if room.height == 1 and room.width >= _NAMEPLATE:
        _draw_nameplate(canvas, room, words.nameplate())
        return
    lines = [words.one_line()] if room.height == 1 else words.four_lines()
    for y, line in enumerate(lines, room.y):
        _write_parts(canvas, room.x, y, _fitting(line, room.width))


def draw_remark(canvas: Canvas, place: SeatArea, remark: Remark) -> None:
    """Draw a speech bubble in the speaker's colour, in the room that the plan keeps for it."""
    room = place.talk
    ink = canvas.colours.seats[remark.seat]
    lines = wrapped(remark.text, room.width - 2)
    if len(lines) > room.height:  # The remark does not fit, so it is not shown.
        return
    width = max(map(width_of, lines)) + 2
    mouth_x = place.region.x + PORTRAIT.width // 2
    # The bubble starts a little left of the mouth, but must stay inside its room.
    x = min(max(mouth_x - 3, room.x), room.right - width)
    for y, line in enumerate(lines, room.bottom - len(lines)):
        padded = f" {line}" + " " * (width - 1 - width_of(line))
        canvas.write(x, y, padded, ink, canvas.colours.panel, "reverse")
    is_right_below_face = place.face.bottom == room.y
    if canvas.colours.pictures and is_right_below_face:
        canvas.write(place.face.right, room.y - 1, "◣", ink)  # The bubble's tail.


def _draw_peeking(canvas: Canvas, place: SeatArea, words: _SeatWords) -> None:
    """Write beside a face that peeks over the rim, and on a plate on the rim below it."""
    face = place.face
    for y, line in enumerate(words.beside_a_peeking_face(), face.y):
        _write_parts(canvas, face.right + 1, y, _fitting(line, words.width))
    plate = words.below_a_peeking_face(place.region.width - 1)
    plate_width = max(_width(plate), face.width)
    canvas.write(face.x, face.bottom, " " * plate_width, paper=canvas.colours.rim)
    _write_parts(canvas, face.x, face.bottom, plate)
    # Until the seat's first move, its level is shown on the remarks' line, if that is free.
    if not words.state.deed and not words.position.remark:
        colours = canvas.colours
        canvas.write(face.x + _LEVEL_INDENT, place.talk.y, words.level, colours.muted, colours.felt)


def _draw_nameplate(canvas: Canvas, room: Region, parts: list[_Part]) -> None:
    """Draw the parts on a plate in the middle of the near rim."""
    padded = (part._replace(text=f" {part.text} ") for part in parts if part.text)
    shown = _fitting(padded, room.width)
    x = room.x + (room.width - _width(shown)) // 2
    canvas.write(x, room.y, " " * _width(shown), paper=canvas.colours.rim)
    _write_parts(canvas, x, room.y, shown)


def _fitting(parts: Iterable[_Part], width: int) -> list[_Part]:
    """The parts that fit in the width, in order. A part that does not fit is skipped."""
    shown: list[_Part] = []
    for part in parts:
        if part.text and _width([*shown, part]) <= width:
            shown.append(part)
    return shown


def _width(parts: Iterable[_Part]) -> int:
    """The width of the parts on a line, with a space between each two."""
    return sum(width_of(part.text) + 1 for part in parts if part.text) - 1


def _write_parts(canvas: Canvas, x: int, y: int, parts: Iterable[_Part]) -> None:
    for part in parts:
        x = canvas.write(x, y, *part) + 1
