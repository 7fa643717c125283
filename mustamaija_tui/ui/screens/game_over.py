"""The end of a game or a match: who was left with Maija, and what to do next."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup
from textual.geometry import Region
from textual.widget import Widget

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.sitting.commands import AFTER_A_GAME
from mustamaija_tui.sitting.ending import Ending, shared_line
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.drawing.art import draw_picture, lettering, portrait_name
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.card_art import CROWN, LARGE, draw_card
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of, wrapped
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.slips import Press
from mustamaija_tui.ui.widgets.controls import Prose

FRAMES, FRAME_SECONDS = 28, 1 / 20

_PICTURES = {"escape": "sun", "loss": "maija", "match": "cup"}
_PICTURE = Region(1, 0, 16, 9)
_WORDS_X = 19
_WIDEST, _WIDEST_CLOSING = 62, 78
_FLAKES = 70
_NAMES, _GAME, _LOSSES = 25, 3, 8  # The widths of the scoreboard's columns.
_BUTTONS = ("closing", "retry", "tour", *AFTER_A_GAME, "review", "copy", "menu", "back")
_PRESSING_KEYS = ("enter", "space")
_LEAST_HEIGHT = 10
_LAST_LOOK = 5  # Seconds.


class Finale(Painted):
    """The sun for an escape, Maija for a loss, and at a match's `closing` a cup or a crown."""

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
        else:
            self._timer.stop()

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
        ink = colours.alert if gloomy else colours.accent
        for y, line in enumerate(large, top):
            canvas.write(words.x, y, line, ink, style="bold")
        if self._of_the_match:
            canvas.prose(words.x, top + 3, ending.verdict, style="bold")
            _draw_scoreboard(canvas, Region(words.x, top + 4, words.width, 8), ending)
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
            face = portrait_name(ending.labels[ending.loser])
            draw_picture(canvas, x, rest + 1, face, canvas.colours.seats[ending.loser], scale=2)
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


def _draw_scoreboard(canvas: Canvas, room: Region, ending: Ending) -> None:
    """A game's column has each player's place, and a crown for the one left with Maija."""
    colours, score, labels = canvas.colours, ending.score, ending.labels
    numbered = enumerate(ending.games, ending.played - len(ending.games) + 1)
    games = list(numbered)[-max((room.width - _NAMES - _LOSSES) // _GAME, 1) :]
    left = room.x + _NAMES
    total = left + _GAME * len(games) + 1
    canvas.write(left - 1 - width_of(_("Game")), room.y + 1, _("Game"), colours.muted)
    for column, (number, _order) in enumerate(games):
        canvas.write(left + _GAME * column, room.y + 1, f"{number:2}", colours.muted)
    canvas.write(total, room.y + 1, _("Losses"), colours.muted)
    for y, seat in enumerate(ending.ranking, room.y + 2):
        label = labels[seat]
        name = f"{label.sign} {fitted_name(label.name, _NAMES - 3)} "
        x = canvas.write(room.x, y, name, colours.seats[seat], style="bold")
        canvas.write(x, y, fitted(label.level, left - x), colours.muted)
        for x, (_number, order) in zip(count(left, _GAME), games):
            if order and order[-1] == seat:
                canvas.write(x, y, f" {CROWN} ", colours.maija_ink, colours.maija, "bold")
            else:
                canvas.write(x + 1, y, f"{order.index(seat) + 1}." if order else "·")
        canvas.write(total + 1, y, f"{score.losses[seat]}/{score.target}", style="bold")


class GameOver(Dialog[None]):
    """A game's result lies over the hand, in the room that the `felt` leaves it.

    After a match's last game it leads on to the closing, which has the whole screen. It closes,
    and has the table `do` the command, when the player chooses another game.
    """

    AUTO_FOCUS = "ActionButton"
    BINDINGS = [
        *bind(" ".join(AFTER_A_GAME), action="deal('{}')"),
        *bind("replay review copy menu settings"),
        Binding(",".join(_PRESSING_KEYS), "skip_animation", show=False, priority=True),
    ]
    CSS_PATH = "game_over.tcss"

    def __init__(
        self, sitting: Sitting, do: Callable[[str], None], animated: bool, felt: Widget
    ) -> None:
        super().__init__()
        self._sitting, self._do, self._animated, self._felt = sitting, do, animated, felt
        self._ending, self._record = sitting.ending, sitting.client.finished_record
        self._closing_up = False

    @property
    def heading(self) -> str:
        return self._sitting.heading

    def content(self) -> ComposeResult:
        ending = self._ending
        self._finale = Finale(ending, self._animated, self._closing_up)
        self._animated = False  # It is not played again when the rating or another language comes.
        buttons = map(self.button, filter(self._shows, _BUTTONS))
        if self._closing_up:
            yield self._finale
            yield Prose("\n".join(ending.recollections), id="moments")
            yield Prose(ending.tour_news, "apart", id="farewell")
            yield HorizontalGroup(*buttons, classes="buttons")
        else:
            yield Horizontal(self._finale, VerticalGroup(*buttons, id="choices"))
        yield Prose(self._news_text(), id="news")

    def on_resize(self) -> None:
        if not self._closing_up:
            room = self.size.height - self._felt.region.bottom
            self.query_one("#dialog").styles.height = max(room, _LEAST_HEIGHT)

    async def recompose(self) -> None:
        await super().recompose()
        self.on_resize()

    def on_mount(self) -> None:
        self.app.input_signal.subscribe(self, self._pressed, immediate=True)
        self.app.slips.new_position()  # The first opening takes a moment.
        self._rate()
        client = self._sitting.client
        if self._ending.score.decided and client.lobby and not client.seats:
            self.set_timer(_LAST_LOOK, self.action_closing)  # Nobody sits at a shared screen.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "skip_animation":
                return any(finale.playing for finale in self.query(Finale))
            case "deal":
                return self._sitting.offers(str(parameters[0]))
            case "replay" | "review":
                return self._record is not None
            case "copy":
                return bool(self._record and shared_line(self._record))
        return action == "help" or super().check_action(action, parameters)

    def label(self, command: str) -> str:
        if command in AFTER_A_GAME:
            return self._sitting.label(command)
        closing = _("End of the evening") if self._ending.score.is_evening else _("Final score")
        own = {"closing": closing, "tour": _("To the map"), "back": _("See the table")}
        own["retry"] = _("Try again")
        return own.get(command) or super().label(command)

    def say(self, note: str) -> None:
        self.note = note
        for news in self.query("#news").results(Prose):
            news.update(self._news_text())

    def action_skip_animation(self) -> None:
        self._finale.advance(FRAMES)

    def action_deal(self, command: str) -> None:
        # Keys meant for the last move must not sweep the result away.
        if self.is_active and self.app.slips.seen:
            self.dismiss()
            self._do(command)

    async def action_closing(self) -> None:
        self._closing_up, self._animated = True, self.app.settings.speed != "instant"
        self.add_class("closing")
        self.app.slips.new_position()
        self.set_focus(None)
        await self.recompose()

    def action_retry(self) -> None:
        if stop := self._ending.stop:
            self.attempt(lambda: self.app.play(*stop.sit_down(self._ending.players[0].name)))

    def action_tour(self) -> None:
        self.app.go_home()
        self.app.go("tour")

    def action_review(self) -> None:
        if self._record:
            self.app.analyse(self._record, self._sitting.client.seats)

    action_replay = action_review

    def action_copy(self) -> None:
        if self._record:
            self.say(self.app.copy(shared_line(self._record)))

    def _pressed(self, press: Press) -> None:
        """Any key skips the animation. Enter does only that, lest the result go unread."""
        if not (isinstance(press, events.Key) and press.key in _PRESSING_KEYS):
            self._finale.advance(FRAMES)

    @work
    async def _rate(self) -> None:
        with suppress(Refusal):  # The statistics say why the History cannot be read.
            await self._sitting.look_up_rating()
        if self._sitting.offers("next_level") and self.app.is_open(self):
            await self.recompose()
        self.say(self.note)

    def _shows(self, button: str) -> bool:
        if self._ending.score.decided and not self._closing_up:
            return button in ("closing", "review", "back")
        if button in ("tour", "retry"):
            on_tour = self._closing_up and self._ending.stop is not None
            return on_tour and (button == "tour" or self._ending.mood == "loss")
        crowds = self._closing_up and button in ("same_deal", "swap_seats", "back")
        return button in self.commands and not crowds

    def _news_text(self) -> str:
        """A note goes below the line to share, which the player may have to select by hand."""
        told = [f"{news.line()}  {news.suggestion()}".strip() for news in self._sitting.rating_news]
        if (record := self._record) and record.deal is not None and not self._closing_up:
            told.append(shared_line(record) or _("Deal {n}", n=record.deal))
        return "\n".join(filter(None, [*told, self._sitting.wait, self.note]))
