"""The picture of how it ended: the sun for an escape, Maija for a loss, a cup for a match."""

from random import Random

from textual.geometry import Region
from textual.message import Message

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.table.ending import Ending
from mustamaija_tui.ui.drawing.art import draw_picture, lettering, portrait_name
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN, LARGE, draw_card
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.screens.game_over.scoreboard import draw_scoreboard

FRAMES, FRAME_SECONDS = 28, 1 / 20

_PICTURES = {"escape": "sun", "loss": "maija", "match": "cup"}
_PICTURE = Region(1, 0, 16, 9)
_WORDS_X = 19
_WIDEST, _WIDEST_CLOSING = 62, 78
_FLAKES = 70


class Finale(Painted):
    """It tells of the last game, or at the `closing` of the whole match."""

    class Finished(Message):
        pass

    def __init__(self, ending: Ending, animated: bool, closing: bool = False) -> None:
        super().__init__()
        self._ending = ending if closing else ending.of_the_game
        self._stakes, self._of_the_match = ending.stakes, closing
        self._frame = 0 if animated else FRAMES

    @property
    def playing(self) -> bool:
        return self._frame < FRAMES

    def on_mount(self) -> None:
        self._timer = self.set_interval(FRAME_SECONDS, self.advance, pause=not self.playing)

    def advance(self, frames: int = 1) -> None:
        if self.playing:
            self._frame = min(self._frame + frames, FRAMES)
            self.repaint()
            if not self.playing:
                self._timer.stop()
                self.post_message(self.Finished())

    def paint(self, canvas: Canvas) -> None:
        ending, colours = self._ending, canvas.colours
        gloomy = ending.mood == "loss"
        paper = colours.gloom if gloomy else colours.felt
        canvas.stamp(0, 0, Canvas(canvas.size, colours, paper))
        self._draw_flakes(canvas, gloomy)
        width = min(canvas.width, _WIDEST_CLOSING if self._of_the_match else _WIDEST)
        left = (canvas.width - width) // 2
        self._draw_picture(canvas, left + _PICTURE.x, ending)
        top = 0 if self._of_the_match else max(canvas.height - 7, 0) // 2
        words = Region(left + _WORDS_X, top, width - _WORDS_X, canvas.height)
        large = lettering(ending.headline) if colours.pictures else []
        if not large or len(large[0]) > words.width:
            large = ["", " ".join(ending.headline.upper()), ""]
        for y, line in enumerate(large, top):
            canvas.write(
                words.x, y, line, colours.alert if gloomy else colours.accent, style="bold"
            )
        if self._of_the_match:
            canvas.prose(words.x, top + 3, ending.verdict, style="bold")
            draw_scoreboard(canvas, Region(words.x, top + 4, words.width, 8), ending)
            return
        verdict = wrapped(ending.verdict, words.width - 1)
        for n, line in enumerate([*verdict, *wrapped(self._stakes, words.width - 1)]):
            canvas.prose(words.x, top + 4 + n, line, style="bold" * (n < len(verdict)))

    def _draw_picture(self, canvas: Canvas, x: int, ending: Ending) -> None:
        """Maija rises slowly from below. Good news drops in from above."""
        late = (1 - min(self._frame / FRAMES * (1.2 if ending.mood == "loss" else 3), 1)) ** 2
        rest = (canvas.height - _PICTURE.height + 1) // 2
        y = rest + round(canvas.height * late) * (1 if ending.mood == "loss" else -1)
        if canvas.colours.pictures and ending.score.is_evening:  # The loser is crowned.
            face, own = (
                portrait_name(ending.labels[ending.loser]),
                canvas.colours.seats[ending.loser],
            )
            draw_picture(canvas, x, rest + 1, face, own, scale=2)
            draw_picture(canvas, x, rest - 1 - abs(y - rest), "crown", scale=2)
        elif canvas.colours.pictures:
            draw_picture(canvas, x, y, _PICTURES[ending.mood])
        elif ending.mood == "loss":
            draw_card(canvas, Region(x + 2, y, *LARGE), MAIJA, None)
        else:
            for row, line in enumerate(("\\  |  /", "", "─  ★  ─", "", "/  |  \\"), y + 2):
                canvas.write(x + 4, row, line, canvas.colours.accent, style="bold")

    def _draw_flakes(self, canvas: Canvas, gloomy: bool) -> None:
        """Confetti, or a slow rain of spades, which has all fallen out of sight by the end."""
        colours, chance = canvas.colours, Random(0)
        signs, inks = ("♠♠" + CROWN, [colours.muted]) if gloomy else ("★✦♥♦♣●", colours.seats)
        for _flake in range(_FLAKES // (1 + gloomy) * self.playing):
            x, start = int(chance.random() * canvas.width), chance.uniform(-1.2, 0.2)
            height = start + 2.2 * self._frame / FRAMES
            sway = 0 if gloomy else (self._frame // 3 + x) % 2
            y = int(height * canvas.height + 1) - 1
            canvas.write(x + sway, y, chance.choice(signs), chance.choice(inks))
