"""The words round the hand: whose turn it is, what to do, the buttons, and the coach's advice."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.cells import fitted, width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted

_GAP = 3  # The columns after the title, and between moves that are side by side.
_BUTTON_PADDING = 4  # The spaces round a button's key and label, and the one after the button.


class Button(NamedTuple):
    """A button in a prompt."""

    action: str
    key: str
    label: str
    main: bool = False  # It is highlighted.
    quiet: bool = False  # It has no background.


class Caption(NamedTuple):
    """All that a prompt shows."""

    title: str = ""
    buttons: Sequence[Button] = ()
    guidance: str = ""
    note: str = ""  # It takes the place of the guidance until the next key or click.


class Prompt(Painted):
    """The title and the buttons, with the guidance below them or, on a single line, after them."""

    PAPER = "room"

    words = Caption()

    def show(self, words: Caption) -> None:
        if words != self.words:
            self.words = words
            self.invalidate()

    def paint(self, canvas: Canvas) -> None:
        text = self.words.note or self.words.guidance
        ink = canvas.colours.alert if self.words.note else ""
        style = "bold" if self.words.note else ""
        if canvas.height <= 1:  # Everything has to share one line.
            x = self._draw_title_and_buttons(canvas, 0, width_after=width_of(text))
            canvas.prose(x, 0, text, ink, style)
            return
        lines = wrapped(text, canvas.width - 2)
        top = max(canvas.height - 1 - len(lines), 0)
        self._draw_title_and_buttons(canvas, top, width_after=0)
        if len(lines) >= canvas.height:
            lines = [text]  # The wrapped text does not fit, so show one line, cut short.
        for y, line in enumerate(lines, top + 1):
            canvas.centre(y, line, ink, style)

    def _draw_title_and_buttons(self, canvas: Canvas, y: int, width_after: int) -> int:
        """Draw the title and the buttons centred on line `y`, and return the column after them.

        `width_after` columns are kept free for text that the caller writes on the same line.
        If room is short, the title is cut or left out.
        """
        buttons = self.words.buttons
        buttons_width = sum(width_of(each.key + each.label) + _BUTTON_PADDING for each in buttons)
        after_title = buttons_width + width_after  # The width of all that follows the title.
        room_for_title = canvas.width - after_title - 2
        if width_after and width_of(self.words.title) > room_for_title:
            title = ""  # Beside the caller's text, the title is shown whole or not at all.
        else:
            title = fitted(self.words.title, room_for_title)
        gap = 0
        if title and after_title:  # The gap after the title shrinks if room is short.
            gap = min(_GAP, room_for_title - width_of(title) + 1)
        width = width_of(title) + gap + after_title
        x = max((canvas.width - width + 1) // 2, 0)
        x = canvas.write(x, y, title, canvas.colours.accent, style="bold") + gap
        for button in buttons:
            x = self._draw_button(canvas, x, y, button) + 1
        return x

    def _draw_button(self, canvas: Canvas, x: int, y: int, button: Button) -> int:
        """Draw a button, and return the column after it."""
        colours = canvas.colours
        key = f" {button.key} "
        label = f"{button.label} "
        style = "underline" if self.pointed == button.action else ""
        if button.main:
            end = canvas.write(x, y, key + label, colours.accent, style=f"reverse bold {style}")
        else:
            ink = colours.muted if button.quiet else colours.text
            paper = "" if button.quiet else colours.felt
            end = canvas.write(x, y, key, colours.accent, paper, "bold")
            end = canvas.write(end, y, label, ink, paper, style)
        canvas.spot(Region(x, y, end - x, 1), button.action)
        return end


class Advice(NamedTuple):
    """What the coach says, and the moves that it offers."""

    text: str
    # Each is a short label and a move in words. A click on one runs the screen's `suggest`.
    moves: Sequence[tuple[str, str]] = ()
    chosen: int = 0  # The number of the move that is pointed out.


class _Piece(NamedTuple):
    """A line of advice, or a part of one."""

    text: str
    number: int | None = None  # Of the move that it is about.


class AdviceCard(Painted):
    """The coach's hints, or a verdict."""

    PAPER = "panel"

    _advice: Advice | None = None

    def show(self, advice: Advice | None) -> None:
        if advice != self._advice:
            self._advice = advice
            self.invalidate()
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        max_height = self.styles.max_height
        height = int(max_height.value) if max_height else container.height
        return len(self._lines(width, height))

    def paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines(canvas.width, canvas.height)):
            x = 1
            for piece in line:
                x = self._draw_piece(canvas, x, y, piece) + _GAP

    def _draw_piece(self, canvas: Canvas, x: int, y: int, piece: _Piece) -> int:
        """Draw a piece of advice, and return the column after it. A move is made clickable."""
        if piece.number is None:
            return canvas.prose(x, y, piece.text)
        if self._advice and piece.number == self._advice.chosen:
            end = canvas.prose(x, y, piece.text, canvas.colours.accent, "bold")
        else:
            end = canvas.prose(x, y, piece.text, canvas.colours.muted)
        canvas.spot(Region(x, y, end - x, 1), f"screen.suggest({piece.number})")
        return end

    def _lines(self, width: int, height: int) -> list[list[_Piece]]:
        """The lines of the advice: first the suggested moves, and then the text.

        Each move gets its own line if there is room. Otherwise the moves share one line. If that
        does not fit either, only the chosen move and the next few are shown.
        """
        advice = self._advice
        if not advice:
            return []
        moves = _move_pieces(advice, width)
        text = [[_Piece(line)] for line in wrapped(advice.text, width - 2)]
        if not moves or len(moves) + len(text) <= height:
            return [[move] for move in moves] + text
        if sum(width_of(move.text) + _GAP for move in moves) <= width:
            return [moves, *text]
        from_chosen = [[move] for move in moves if (move.number or 0) >= advice.chosen]
        room = max(height - len(text), 1)
        return from_chosen[:room] + text


def _move_pieces(advice: Advice, width: int) -> list[_Piece]:
    """Wrap the advice's moves into lines, a piece for each. An arrow marks the chosen move."""
    pieces = []
    for number, (label, move) in enumerate(advice.moves):
        first, *continuation = wrapped(f"{label}: {move}", width - 4)
        pointer = "▸" if number == advice.chosen else " "
        pieces.append(_Piece(f"{pointer} {first}", number))
        pieces += [_Piece(f"  {line}", number) for line in continuation]
    return pieces
