"""The coach's review of one seat's game."""

from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size

from mustamaija_tui.coach.review import Judgement, costliest, review
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import play_on
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.cards import card_list, move_text, suit_name
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.text.players import shown_names
from mustamaija_tui.ui.canvas import Canvas
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.scene import Page
from mustamaija_tui.ui.widgets.chart import Chart
from mustamaija_tui.ui.widgets.painted import Painted
from mustamaija_tui.ui.widgets.rows import Column, Rows
from mustamaija_tui.ui.widgets.story import wrapped


class Explanation(Painted):
    """The position of one mistake, and the better move."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def restyle(self) -> None:
        super().restyle()
        self.refresh(layout=True)

    def paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines(canvas.width)):
            canvas.prose(2, y, line)

    def _lines(self, width: int) -> list[str]:
        assert isinstance(self.screen, ReviewScreen)
        return [line for text in self.screen.explanation for line in wrapped(text, width - 2)]


class ReviewScreen(Page):
    """Leaving the screen cancels the work: each move is judged only when it is asked for."""

    BINDINGS = bind("back retry viewpoint")
    FOOTER = "back retry viewpoint"

    def __init__(self, record: Record, seats: Sequence[int] = ()) -> None:
        super().__init__()
        people = [seat for seat, player in enumerate(record.players) if player.human]
        self._record = record
        self._seats = list(seats or people or range(len(record.players)))
        self._judged: list[Judgement] = []
        self._mistakes: list[Judgement] = []
        self._rows = Rows(
            [
                Column(8, lambda: _("Move no.")),
                Column(0, lambda: _("Costliest mistakes")),
                Column(14, lambda: _("Chance")),
            ],
            lambda: len(self._mistakes),
            self._cells,
            empty=self._progress,
        )

    @property
    def heading(self) -> str:
        names = shown_names(player.name for player in self._record.players)
        return _("Review: {name}", name=names[self._seats[0]])

    @property
    def explanation(self) -> list[str]:
        if not (mistake := self._mistake):
            return []
        view = self._record.game.after(mistake.index).view(mistake.seat)
        seen = [_("Hand: {cards}.", cards=card_list(view.hand))]
        if view.table:
            seen.append(_("Led: {cards}.", cards=card_list(view.table)))
        if view.trump:
            seen.append(_("Trump is {suit}.", suit=suit_name(view.trump)))
        return [_("Better: {move}.", move=move_text(mistake.best)), " ".join(seen)]

    def content(self) -> ComposeResult:
        with Vertical(classes="page", id="review"):
            yield Chart(
                lambda: _("Chance of escaping Maija, move by move (! marks a mistake)"),
                lambda: [judgement.chance for judgement in self._judged],
                slots=lambda: self._total,
                marked=lambda: [n for n, judged in enumerate(self._judged) if judged.mistake],
                pointer=lambda: self._judged.index(self._mistake) if self._mistake else None,
            )
            yield self._rows
            yield Explanation()

    def offers(self, command: str) -> bool:
        return len(self._seats) > 1 if command == "viewpoint" else super().offers(command)

    def ready(self, command: str) -> bool:
        return command != "retry" or self._mistake is not None

    def label(self, command: str) -> str:
        if command == "back" and len(self._judged) < self._total:
            return _("Cancel")
        return _("Next player") if command == "viewpoint" else super().label(command)

    def on_mount(self) -> None:
        self._judge()

    def on_rows_moved(self) -> None:
        self.restyle()

    def on_rows_chosen(self) -> None:
        self.action_retry()

    def action_retry(self) -> None:
        if mistake := self._mistake:
            self.mustamaija.play(play_on(self._record, mistake.index, mistake.seat))

    def action_viewpoint(self) -> None:
        self._seats.append(self._seats.pop(0))
        self._judge()

    @work(exclusive=True)
    async def _judge(self) -> None:
        self._judged, self._mistakes = [], []
        judgements = review(self._record.game, self._seats[:1])
        while True:
            self.restyle()
            judgement = await off_thread(lambda: next(judgements, None))
            if judgement is None:
                break
            self._judged.append(judgement)
        self._mistakes = costliest(self._judged)
        self.restyle()

    @property
    def _total(self) -> int:
        return sum(step.turn.seat == self._seats[0] for step in self._record.game.steps)

    @property
    def _mistake(self) -> Judgement | None:
        return None if self._rows.cursor is None else self._mistakes[self._rows.cursor]

    def _progress(self) -> str:
        done, total = len(self._judged), self._total
        if done < total or any(judgement.mistake for judgement in self._judged):
            return _("Judging move {done} of {total}…", done=min(done + 1, total), total=total)
        return _("No mistakes stand out from chance.") if total else _("No moves to judge.")

    def _cells(self, row: int) -> tuple[str, str, str]:
        mistake = self._mistakes[row]
        chances = f"{percent(mistake.best_chance)} → {percent(mistake.chance)}"
        return str(mistake.index + 1), move_text(mistake.move), chances
