"""Where in a recorded game the player is, and through whose eyes."""

from collections.abc import Sequence
from dataclasses import replace

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.engine.events import Events, seen_by
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import matches_its_number
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.drawing.cells import fitted_name

_NAME_WIDTH = 12


class Viewing:
    """`moves` counts up to the move on show. With no `viewer`, every hand is open.

    `wants_better` is the player's wish for this move. Without one, a fault shows its remedy.
    """

    def __init__(self, record: Record, seats: Sequence[int], advice: str) -> None:
        people = [seat for seat, player in enumerate(record.players) if player.human]
        self.record, self.analysis = record, Analysis(record.game, advice)
        self.moves, self.length = 0, len(record.game.steps)
        self.wants_better: bool | None = None
        # Opening every hand would spoil a game that can be continued.
        self.viewer = next(iter(seats or ([] if record.game.over else people)), None)
        self._first_subject = [*seats, *people, 0][0]

    @property
    def subject(self) -> int:
        """The seat that the chart and the walk through the mistakes are about."""
        return self._first_subject if self.viewer is None else self.viewer

    @property
    def judgement(self) -> Judgement | None:
        return self.judgement_of(self.moves)

    @property
    def shows_better(self) -> bool:
        judged = self.judgement
        if not judged or judged.better is None:
            return False
        return not judged.grade.approved if self.wants_better is None else self.wants_better

    @property
    def position(self) -> int:
        """The moves that stand on the table: a better move is drawn in place of the last."""
        return self.moves - self.shows_better

    @property
    def events(self) -> Events:
        """Of the move on show."""
        events = self.record.game.steps[self.moves - 1].events if self.moves else ()
        return events if self.viewer is None else seen_by(events, self.viewer)

    def may_judge(self, seat: int) -> bool:
        """A verdict tells of the mover's cards, which an unfinished game keeps secret."""
        return self.record.game.over or self.viewer in (None, seat)

    def judgement_of(self, move: int) -> Judgement | None:
        judged = self.analysis[move - 1] if move else None
        return judged if judged and self.may_judge(judged.seat) else None

    def faults(self) -> dict[int, Judgement]:
        """The subject's, by the number of the move."""
        own = self.analysis.judgements(self.subject)
        return {each.index + 1: each for each in own if not each.grade.approved}

    def judge_next(self) -> int | None:
        """Blocks. The move on show goes first. Returns its index, or None when all are done."""
        index = self.analysis.next_to_judge(self.moves - 1, self.subject)
        return None if index is None else self.analysis.judge(index).index

    def go_to(self, moves: int) -> None:
        self.moves, self.wants_better = min(max(moves, 0), self.length), None

    def next_viewer(self) -> None:
        viewers = [None, *range(len(self.record.players))]
        self.viewer = viewers[(viewers.index(self.viewer) + 1) % len(viewers)]

    def name(self, seat: int) -> str:
        return fitted_name(seat_labels(self.record.players)[seat].name, _NAME_WIDTH)

    def snapshot(self) -> Snapshot:
        snapshot = Snapshot.of_record(self.record, self.position, self.viewer)
        if self.shows_better and self.judgement:
            snapshot = replace(snapshot, better=self.judgement.better, open_pile=())
        return replace(snapshot, nearest=self.subject)

    def words(self) -> tuple[str, str]:
        """A title, and what there is to say."""
        if not self.moves:
            return _("The deal"), self._about_the_game()
        name = self.name(self.record.game.steps[self.moves - 1].turn.seat)
        if judged := self.judgement:
            return f"{name}: {judged.headline().removesuffix('.')}", judged.explanation()
        narrator = Narrator([label.signed for label in seat_labels(self.record.players)], None)
        return name, " ".join(line for event in self.events for line in narrator.tell(event))

    def _about_the_game(self) -> str:
        summary = self.analysis.summary(self.subject) if self.length else ""
        told = [f"{self.name(self.subject)}: {summary}."] if summary else []
        if self.viewer is None and matches_its_number(self.record):
            told.append(_("Checked: every card lies as deal {n} puts it.", n=self.record.deal))
        return " ".join(told) or _("Step or play to watch the game.")
