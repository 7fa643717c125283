"""The picture of a game's or a match's end, with its headline and the scoreboard."""

from itertools import count
from random import Random

from textual.geometry import Offset, Region

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.sitting.ending import Ending
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.ui.drawing.art import draw_picture, draw_veiled, lettering, portrait_name
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import LARGE, draw_card
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted

FRAMES = 28
FRAME_SECONDS = 1 / 20

_PICTURE = Region(1, 0, 16, 9)
_SMALL_VEIL = Offset(4, 9)  # Where a survivor sees the loser, below their own picture.
_WORDS_X = 20
_WORDS_HEIGHT = 7  # The rows of a single game's headline, verdict and stakes.
_WIDEST = 63  # The most columns that a game's picture and words take together.
_WIDEST_CLOSING = 79  # The same for a whole match.
_FLAKES = 70  # Pieces of confetti.
_FLAKE_STARTS = (-1.2, 0.2)  # The range in which they start, in heights of the canvas from its top.
_FLAKE_FALL = 2.2  # How many heights of the canvas they fall during the animation.
# The widths of the scoreboard's columns.
_NAMES_WIDTH = 25
_GAME_WIDTH = 3
_LOSSES_WIDTH = 8


class Finale(Painted):
    """An animated picture of a result: the sun for an escape, and Maija for a loss.

    With `closing`, it shows the result of the whole match instead, with a scoreboard. An evening's
    loser then wears Maija's veil: large on their own screen, and small on a survivor's.
    """

    def __init__(self, ending: Ending, animated: bool, closing: bool = False) -> None:
        super().__init__()
        self._ending = ending if closing else ending.of_the_game
        self._stakes = ending.stakes or ending.games_won
        self._of_the_match = closing
        self._frame = 0 if animated else FRAMES

    @property
    def playing(self) -> bool:
        return self._frame < FRAMES

    def on_mount(self) -> None:
        self._timer = self.set_interval(FRAME_SECONDS, self.advance, pause=not self.playing)

    def advance(self, frames: int = 1) -> None:
        """Move the animation on by some frames, or stop its timer if it has ended."""
        if self.playing:
            self._frame = min(self._frame + frames, FRAMES)
            self.repaint()
        else:
            self._timer.stop()

    def paint(self, canvas: Canvas) -> None:
        """Draw one frame: the background and confetti, the picture, and the words beside it."""
        ending = self._ending
        colours = canvas.colours
        gloomy = ending.mood == "loss"
        paper = colours.gloom if gloomy else colours.felt
        canvas.stamp(0, 0, Canvas(canvas.size, colours, paper))
        self._draw_flakes(canvas, gloomy)
        width = min(canvas.width, _WIDEST_CLOSING if self._of_the_match else _WIDEST)
        left = (canvas.width - width) // 2
        self._draw_picture(canvas, left + _PICTURE.x, ending)
        # If someone else has lost the evening, their face is shown small under the picture.
        if ending.veiled and not gloomy and colours.pictures:
            _draw_loser(canvas, left + _SMALL_VEIL.x, _SMALL_VEIL.y, ending.veiled, scale=1)
        top = 0 if self._of_the_match else max(canvas.height - _WORDS_HEIGHT, 0) // 2
        words = Region(left + _WORDS_X, top, width - _WORDS_X, canvas.height)
        self._draw_words(canvas, words, gloomy)

    def _draw_words(self, canvas: Canvas, words: Region, gloomy: bool) -> None:
        """Draw the headline and the verdict, and under them the scoreboard or the stakes."""
        ending = self._ending
        colours = canvas.colours
        top = words.y
        large = lettering(ending.headline) if colours.pictures else []
        if not large or len(large[0]) > words.width:
            # The three-row letters cannot be used, so the middle row gets spaced capitals.
            large = ["", " ".join(ending.headline.upper()), ""]
        ink = colours.alert if gloomy else colours.accent
        for y, line in enumerate(large, top):
            canvas.write(words.x, y, line, ink, style="bold")
        # The headline has taken three rows.
        if self._of_the_match:
            canvas.prose(words.x, top + 3, ending.verdict, style="bold")
            _draw_scoreboard(canvas, Region(words.x, top + 4, words.width, 8), ending)
            return
        verdict = wrapped(ending.verdict, words.width - 1)
        for y, line in enumerate(verdict, top + 4):
            canvas.prose(words.x, y, line, style="bold")
        for y, line in enumerate(wrapped(self._stakes, words.width - 1), top + 4 + len(verdict)):
            canvas.prose(words.x, y, line)

    def _draw_picture(self, canvas: Canvas, x: int, ending: Ending) -> None:
        """Draw the picture on its way in: Maija rises slowly, and good news drops from above."""
        rises = ending.mood == "loss"
        speed = 1.2 if rises else 3  # How many times faster than the whole animation it arrives.
        progress = min(self._frame / FRAMES * speed, 1)
        rows_to_go = round(canvas.height * (1 - progress) ** 2)  # It slows down as it arrives.
        final_y = (canvas.height - _PICTURE.height + 1) // 2  # The row where it stops.
        if ending.veiled and not rises:
            final_y = 0  # The loser's small face needs the room below.
        y = final_y + rows_to_go if rises else final_y - rows_to_go
        if canvas.colours.pictures and ending.emblem == "veil":
            _draw_loser(canvas, x - 1, y, ending.labels[ending.loser], scale=2)
        elif canvas.colours.pictures:
            draw_picture(canvas, x, y, ending.emblem)
        elif ending.mood == "loss":  # With no pictures, show Maija's card or else a star.
            draw_card(canvas, Region(x + 2, y, *LARGE), MAIJA, None)
        else:
            for row, line in enumerate(("\\  |  /", "", "─  ★  ─", "", "/  |  \\"), y + 2):
                canvas.write(x + 4, row, line, canvas.colours.accent, style="bold")

    def _draw_flakes(self, canvas: Canvas, gloomy: bool) -> None:
        """Draw falling confetti, or spades if `gloomy`. Nothing is drawn after the animation."""
        if not self.playing:
            return
        chance = Random(0)  # The fixed seed gives every frame the same flakes.
        signs = "♠" if gloomy else "★✦♥♦♣●"
        inks = [canvas.colours.muted] if gloomy else canvas.colours.seats
        for _flake in range(_FLAKES // 2 if gloomy else _FLAKES):
            x = int(chance.random() * canvas.width)
            # Heights are fractions of the canvas: 0 is its top edge, and 1 its bottom edge.
            start = chance.uniform(*_FLAKE_STARTS)
            height = start + _FLAKE_FALL * self._frame / FRAMES
            # Confetti sways by one column every third frame.
            sway = 0 if gloomy else (self._frame // 3 + x) % 2
            # Adding 1 first keeps a flake just above the top edge from being rounded into row 0.
            y = int(height * canvas.height + 1) - 1
            canvas.write(x + sway, y, chance.choice(signs), chance.choice(inks))


def _draw_loser(canvas: Canvas, x: int, y: int, loser: SeatLabel, scale: int) -> None:
    """Draw the evening's loser under Maija's veil."""
    draw_veiled(canvas, x, y, portrait_name(loser), canvas.colours.seats[loser.seat], scale)


def _draw_scoreboard(canvas: Canvas, room: Region, ending: Ending) -> None:
    """Draw the match's scoreboard, with a row for each player and a column for each game.

    A cell has the player's finishing place, or a cross if they lost. Only the latest games that fit
    are shown. The last column has the total of losses.
    """
    colours = canvas.colours
    score = ending.score
    labels = ending.labels
    first_number = ending.played - len(ending.games) + 1  # Only the latest games are stored.
    numbered = enumerate(ending.games, first_number)
    most_games = max((room.width - _NAMES_WIDTH - _LOSSES_WIDTH) // _GAME_WIDTH, 1)
    games = list(numbered)[-most_games:]
    left = room.x + _NAMES_WIDTH
    losses_x = left + _GAME_WIDTH * len(games) + 1
    canvas.write(left - 1 - width_of(_("Game")), room.y + 1, _("Game"), colours.muted)
    for column, (number, _order) in enumerate(games):
        canvas.write(left + _GAME_WIDTH * column, room.y + 1, f"{number:2}", colours.muted)
    canvas.write(losses_x, room.y + 1, _("Losses"), colours.muted)
    for y, seat in enumerate(ending.ranking, room.y + 2):
        label = labels[seat]
        name = f"{label.sign} {fitted_name(label.name, _NAMES_WIDTH - 3)} "
        x = canvas.write(room.x, y, name, colours.seats[seat], style="bold")
        canvas.write(x, y, fitted(label.level, left - x), colours.muted)
        for x, (_number, order) in zip(count(left, _GAME_WIDTH), games):
            # `order` is the finishing order, with the loser last. It is empty if it is not known.
            if order and order[-1] == seat:
                canvas.write(x, y, " ✗ ", colours.maija_ink, colours.maija, "bold")
            else:
                canvas.write(x + 1, y, f"{order.index(seat) + 1}." if order else "·")
        canvas.write(losses_x + 1, y, f"{score.losses[seat]}/{score.target}", style="bold")
