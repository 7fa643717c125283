"""Who was left with Maija, and what to do next."""

from contextlib import suppress
from functools import partial
from typing import Literal

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

from mustamaija_tui.coach.daily import shared_line
from mustamaija_tui.coach.rating_news import RatingNews, rating_news
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.ending import ending_of
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.levels import level_name
from mustamaija_tui.ui import clipboard
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.screens.game_over.finale import FRAMES, Finale
from mustamaija_tui.ui.slips import Press
from mustamaija_tui.ui.widgets.controls import Prose

NextGame = Literal["again", "next_level", "same_deal", "swap_seats"]

_BUTTONS = {"play": "again next_level same_deal swap_seats", "more": "review copy menu quit"}
_PRESSING_KEYS = ("enter", "space")


class GameOver(Dialog[NextGame]):
    """Returns the next game that the player wants at this table, if any."""

    AUTO_FOCUS = "#again, #review, #menu"
    BINDINGS = [
        *bind("again next_level same_deal swap_seats replay review copy menu"),
        Binding(",".join(_PRESSING_KEYS), "skip_animation", show=False, priority=True),
    ]
    CSS_PATH = "dialog.tcss"

    def __init__(self, client: TableClient, goes_on: bool = True, animated: bool = False) -> None:
        """A table that no longer `goes_on` has only the result to offer."""
        super().__init__()
        self._ending, self._record = ending_of(client), client.finished_record
        self._seats, self._animated = client.seats, animated
        self._may_deal = goes_on and client.can_play_again
        self._may_choose_deal = goes_on and client.can_repeat_deal
        self._news: list[RatingNews] = []

    @property
    def heading(self) -> str:
        return _("Match over") if self._ending.score.decided else _("Game over")

    def content(self) -> ComposeResult:
        yield Finale(self._ending, self._animated)
        yield Prose(self._news_text(), id="news")
        for row, commands in _BUTTONS.items():
            offered = (name for name in commands.split() if self.check_action(name, ()))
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
            case "again":
                return self._may_deal
            case "same_deal" | "swap_seats":
                return self._may_choose_deal
            case "next_level":
                return self._may_choose_deal and self._suggested is not None
            case "replay" | "review":
                return self._record is not None
            case "copy":
                return bool(self._record and shared_line(self._record))
        return action == "help" or super().check_action(action, parameters)

    def label(self, command: str) -> str:
        match command:
            case "back":
                return _("See the table")
            case "again":
                return self._ending.again_label
            case "next_level" if self._suggested:
                return _("Try {level}", level=level_name(self._suggested))
        return super().label(command)

    def say(self, note: str) -> None:
        self.note = note
        self.query_one("#deal", Prose).update(self._deal_text())

    def action_skip_animation(self) -> None:
        self._animated = False
        self.query_one(Finale).advance(FRAMES)

    def action_again(self) -> None:
        self._deal("again")

    def action_same_deal(self) -> None:
        self._deal("same_deal")

    def action_swap_seats(self) -> None:
        self._deal("swap_seats")

    def action_next_level(self) -> None:
        if level := self._suggested:
            self.app.change_settings(opponent=level)
            self._deal("next_level")

    def action_review(self) -> None:
        if self._record:
            self.app.analyse(self._record, self._seats)

    action_replay = action_review

    def action_copy(self) -> None:
        if self._record:
            self.say(clipboard.copy(self.app, shared_line(self._record)))

    @on(Finale.Finished)
    def _played_out(self) -> None:
        self._animated = False

    def _deal(self, wish: NextGame) -> None:
        if self.app.slips.seen:  # Keys meant for the last move must not sweep the result away.
            self.dismiss(wish)

    def _pressed(self, press: Press) -> None:
        """Any key skips the animation. Enter does only that, lest the result go unread."""
        if self._animated and not (isinstance(press, events.Key) and press.key in _PRESSING_KEYS):
            for finale in self.query(Finale):
                finale.advance(FRAMES)

    @work
    async def _rate(self) -> None:
        if not self._record:
            return
        with suppress(Refusal):  # The statistics say why the History cannot be read.
            news = await off_thread(partial(rating_news, self._record))
            self._news = [each for each in news if each.seat in self._seats]
        for prose in self.query("#news").results(Prose):
            prose.update(self._news_text())
        if self.check_action("next_level", ()):
            await self.recompose()

    @property
    def _suggested(self) -> str | None:
        return self._news[0].suggested if len(self._news) == 1 else None

    def _news_text(self) -> str:
        if len(self._news) == 1:
            return "  ".join(filter(None, [self._news[0].line(), self._news[0].suggestion()]))
        labels = self._ending.labels
        return "  ".join(f"{labels[each.seat].name}: {each.line()}" for each in self._news)

    def _deal_text(self) -> str:
        """A note goes below the line to share, which the player may have to select by hand."""
        record, line = self._record, ""
        if record and record.deal is not None:
            line = shared_line(record) or _("Deal {n}", n=record.deal)
        return "\n".join(filter(None, [line, self.note]))
