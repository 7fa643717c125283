"""Who was left with Maija, and what to do next."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.dealing import same_deal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.results import daily_result, finishing_order, match_verdict, score_line
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.card_art import LARGE, draw_card
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.scene import Dialog
from mustamaija_tui.ui.widgets.forms import ActionButton, Prose
from mustamaija_tui.ui.widgets.painted import Painted
from mustamaija_tui.ui.widgets.story import wrapped

if TYPE_CHECKING:
    from mustamaija_tui.ui.screens.table import TableScreen


class Standings(Painted):
    """Maija's portrait beside the verdict and the finishing order."""

    ON_PANEL = True

    def __init__(self, table: "TableScreen") -> None:
        super().__init__()
        self._table, self._view, self._end = table, table.view, table.client.events[-1]

    def paint(self, canvas: Canvas) -> None:
        table, x = self._table, LARGE.width + 3
        draw_card(canvas, LARGE.region, MAIJA, None)
        verdict = table.narrator.tell(self._end)[0]
        if len(table.client.seats) == 1 and table.viewer != self._view.loser:
            verdict = _("You escaped!") + " " + verdict
        lines = wrapped(verdict, canvas.width - x)
        for y, line in enumerate(lines):
            canvas.write(x, y, line, canvas.colours.accent, style="bold")
        for y, line in enumerate(finishing_order(self._view, table.names), len(lines) + 1):
            canvas.prose(x, y, line)


class GameOver(Dialog):
    BINDINGS = bind("again same_deal swap_seats replay review copy menu")
    HEADING = N_("Game over")
    CORNER = "help language quit"

    def __init__(self, table: "TableScreen") -> None:
        super().__init__()
        self._table, self._client = table, table.client
        self._view, self._score = table.view, table.client.score
        self._record = table.client.finished_record

    def content(self) -> ComposeResult:
        yield Standings(self._table)
        yield Prose(self._summary)
        for row in ("again same_deal swap_seats", "replay review copy menu quit"):
            with Horizontal(classes="buttons"):
                yield from (ActionButton(name) for name in row.split() if self.offers(name))

    def offers(self, command: str) -> bool:
        match command:
            case "again":
                may_ask = bool(self._client.seats) or isinstance(self._client, LocalClient)
                return may_ask and not self._table.stopped
            case "same_deal" | "swap_seats":
                return isinstance(self._client, LocalClient)
            case "replay" | "review":
                return self._record is not None and not self.mustamaija.kiosk
            case "copy":
                return bool(self._daily_line())
            case "help":
                return True
        return super().offers(command)

    def label(self, command: str) -> str:
        return _("See the table") if command == "back" else super().label(command)

    def action_again(self) -> None:
        if self._table.echo:
            return  # An echo of the last move's Enter must not sweep the result away unread.
        self.dismiss()
        self._table.attempt(self._client.play_again)

    def action_same_deal(self, swap_seats: bool = False) -> None:
        if isinstance(self._client, LocalClient) and self._record:
            self.dismiss()
            self._client.table.begin(same_deal(self._record, swap_seats))

    def action_swap_seats(self) -> None:
        self.action_same_deal(swap_seats=True)

    def action_replay(self) -> None:
        from mustamaija_tui.ui.screens.replay import ReplayScreen

        if self._record:
            self.app.push_screen(ReplayScreen(self._record))

    def action_review(self) -> None:
        from mustamaija_tui.ui.screens.review import ReviewScreen

        if self._record:
            self.app.push_screen(ReviewScreen(self._record, self._client.seats))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._daily_line())
        self.say(_("Copied, if the terminal allows it."))

    def say(self, note: str) -> None:
        self.note = note
        self.restyle()

    def _summary(self) -> str:
        score, names, record = self._score, self._table.names, self._record
        lines = [score_line(names, score.losses, score.target)]
        if score.decided:
            lines.append(match_verdict(names, score.losses))
        if record and record.deal is not None:
            number = _("Deal number {n}: a friend can play it at a custom table.", n=record.deal)
            lines.append(self._daily_line() or number)
        return "\n".join(filter(None, [*lines, self.note]))

    def _daily_line(self) -> str:
        record = self._record
        if record is None or record.day is None:
            return ""
        return daily_result(record.day, self._view, 0, record.assisted)
