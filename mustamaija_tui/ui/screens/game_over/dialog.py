"""Who was left with Maija, and what to do next."""

from collections.abc import Callable
from contextlib import suppress

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup

from mustamaija_tui.coach.daily import shared_line
from mustamaija_tui.table.commands import AFTER_A_GAME
from mustamaija_tui.table.sitting import Sitting
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.ui import clipboard
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.screens.game_over.finale import FRAMES, Finale
from mustamaija_tui.ui.slips import Press
from mustamaija_tui.ui.widgets.controls import Prose

_BUTTONS = ("closing", "tour", *AFTER_A_GAME, "review", "copy", "menu", "back")
_PRESSING_KEYS = ("enter", "space")
_LEAST_HEIGHT = 10
_LAST_LOOK = 5  # Seconds.


class GameOver(Dialog[None]):
    """A game's result lies over the hand, in the `room` that the felt leaves it.

    After a match's last game it leads on to the closing, which has the whole screen. It closes,
    and has the table `do` the command, when the player chooses another game.
    """

    AUTO_FOCUS = "ActionButton"
    BINDINGS = [
        *bind(" ".join(AFTER_A_GAME), action="deal('{}')"),
        *bind("replay review copy menu"),
        Binding(",".join(_PRESSING_KEYS), "skip_animation", show=False, priority=True),
    ]
    CSS_PATH = "dialog.tcss"

    def __init__(
        self, sitting: Sitting, do: Callable[[str], None], animated: bool, room: Callable[[], int]
    ) -> None:
        super().__init__()
        self._sitting, self._do, self._animated, self._room = sitting, do, animated, room
        self._ending, self._record = sitting.ending, sitting.client.finished_record
        self._closing_up = False

    @property
    def heading(self) -> str:
        return self._sitting.heading

    def content(self) -> ComposeResult:
        ending = self._ending
        buttons = map(self.button, filter(self._shows, _BUTTONS))
        if self._closing_up:
            yield Finale(ending, self._animated, closing=True)
            yield Prose("\n".join(ending.recollections), id="moments")
            yield Prose(ending.tour_news, "apart", id="farewell")
            yield HorizontalGroup(*buttons, classes="buttons")
        else:
            yield Horizontal(Finale(ending, self._animated), VerticalGroup(*buttons, id="choices"))
        yield Prose(self._news_text(), id="news")

    def on_resize(self) -> None:
        if not self._closing_up:
            self.query_one("#dialog").styles.height = max(self._room(), _LEAST_HEIGHT)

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
                return self._animated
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
        return own.get(command) or super().label(command)

    def say(self, note: str) -> None:
        self.note = note
        for news in self.query("#news").results(Prose):
            news.update(self._news_text())

    def action_skip_animation(self) -> None:
        self._animated = False
        self.query_one(Finale).advance(FRAMES)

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

    def action_tour(self) -> None:
        self.app.go_home()
        self.app.go("tour")

    def action_review(self) -> None:
        if self._record:
            self.app.analyse(self._record, self._sitting.client.seats)

    action_replay = action_review

    def action_copy(self) -> None:
        if self._record:
            self.say(clipboard.copy(self.app, shared_line(self._record)))

    @on(Finale.Finished)
    def _played_out(self) -> None:
        self._animated = False

    def _pressed(self, press: Press) -> None:
        """Any key skips the animation. Enter does only that, lest the result go unread."""
        if self._animated and not (isinstance(press, events.Key) and press.key in _PRESSING_KEYS):
            for finale in self.query(Finale):
                finale.advance(FRAMES)

    @work
    async def _rate(self) -> None:
        with suppress(Refusal):  # The statistics say why the History cannot be read.
            await self._sitting.look_up_rating()
        if self._sitting.rating_news and self.app.is_open(self):
            await self.recompose()

    def _shows(self, button: str) -> bool:
        if self._ending.score.decided and not self._closing_up:
            return button in ("closing", "review", "back")
        if self._closing_up and button in ("same_deal", "swap_seats", "back"):
            return False
        return button in self.commands or bool(
            button == "tour" and self._closing_up and self._ending.stop
        )

    def _news_text(self) -> str:
        """A note goes below the line to share, which the player may have to select by hand."""
        told = [f"{news.line()}  {news.suggestion()}".strip() for news in self._sitting.rating_news]
        if (record := self._record) and record.deal is not None and not self._closing_up:
            told.append(shared_line(record) or _("Deal {n}", n=record.deal))
        return "\n".join(filter(None, [*told, self._sitting.wait, self.note]))
