"""Who was left with Maija, and what to do next."""

from collections.abc import Callable
from contextlib import suppress

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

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

_BUTTONS = {"play": list(AFTER_A_GAME), "more": ["review", "copy", "menu", "quit"]}
_PRESSING_KEYS = ("enter", "space")


class GameOver(Dialog[None]):
    """It closes, and has the table `do` the command, when the player chooses another game."""

    AUTO_FOCUS = "#again, #review, #menu"
    BINDINGS = [
        *bind(" ".join(AFTER_A_GAME), action="deal('{}')"),
        *bind("replay review copy menu"),
        Binding(",".join(_PRESSING_KEYS), "skip_animation", show=False, priority=True),
    ]
    CSS_PATH = "dialog.tcss"

    def __init__(self, sitting: Sitting, do: Callable[[str], None], animated: bool) -> None:
        super().__init__()
        self._sitting, self._do, self._animated = sitting, do, animated
        self._ending, self._record = sitting.ending, sitting.client.finished_record

    @property
    def heading(self) -> str:
        return _("Match over") if self._ending.score.decided else _("Game over")

    def content(self) -> ComposeResult:
        yield Finale(self._ending, self._animated)
        yield Prose(self._news_text(), id="news")
        for row, commands in _BUTTONS.items():
            offered = (name for name in commands if name in self.commands)
            yield HorizontalGroup(*map(self.button, offered), classes="buttons", id=row)
        yield Prose(self._deal_text(), "muted", id="deal")

    def on_mount(self) -> None:
        self.app.input_signal.subscribe(self, self._pressed, immediate=True)
        self.app.slips.new_position()  # The first opening takes a moment.
        self._rate()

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
        return _("See the table") if command == "back" else super().label(command)

    def say(self, note: str) -> None:
        self.note = note
        self.query_one("#deal", Prose).update(self._deal_text())

    def action_skip_animation(self) -> None:
        self._animated = False
        self.query_one(Finale).advance(FRAMES)

    def action_deal(self, command: str) -> None:
        # Keys meant for the last move must not sweep the result away.
        if self.is_active and self.app.slips.seen:
            self.dismiss()
            self._do(command)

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

    def _news_text(self) -> str:
        told = ((news.line(), news.suggestion()) for news in self._sitting.rating_news)
        return "  ".join(part for parts in told for part in parts if part)

    def _deal_text(self) -> str:
        """A note goes below the line to share, which the player may have to select by hand."""
        record, line = self._record, ""
        if record and record.deal is not None:
            line = shared_line(record) or _("Deal {n}", n=record.deal)
        return "\n".join(filter(None, [line, self.note]))
