"""Looking through a recorded game with the coach: which move is on show, and through whose eyes."""

from collections.abc import Sequence

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.coach.walk import MistakeWalk, no_mistakes
from mustamaija_tui.engine.events import Events, Resigned, seen_by
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import matches_its_number, play_on
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import player_names


class Review:
    """`move` is the number of the move on show, where 0 is the deal.

    `viewer` is the seat whose cards can be seen. With None, every hand is open.
    """

    def __init__(self, record: Record, seats: Sequence[int], advice: str) -> None:
        """`seats` are those that the person played, if that is known."""
        self.record, self.analysis = record, Analysis(record.game, advice)
        self.move, self.length = 0, len(record.game.steps)
        # Opening every hand unasked would spoil a game that can be continued.
        self.viewer = next(iter(seats or ([] if record.game.over else record.people)), None)
        self._own_seat = [*seats, *record.people, 0][0]

    @property
    def names(self) -> list[str]:
        return player_names(self.record.players)

    @property
    def viewers(self) -> dict[int | None, str]:
        return {None: _("all hands")} | dict(enumerate(self.names))

    @property
    def subject(self) -> int:
        """The seat whose chances and mistakes are followed."""
        return self._own_seat if self.viewer is None else self.viewer

    @property
    def events(self) -> Events:
        """What the viewer saw of the move on show."""
        events = self.record.game.steps[self.move - 1].events if self.move else ()
        return events if self.viewer is None else seen_by(events, self.viewer)

    @property
    def resignation(self) -> Events:
        """A resignation is no move, so it is told beside the last one."""
        ending = self.record.game.events_since(self.length) if self.move == self.length else ()
        return tuple(event for event in ending if isinstance(event, Resigned))

    def go_to(self, move: int) -> None:
        self.move = min(max(move, 0), self.length)

    def may_judge(self, seat: int) -> bool:
        """A verdict tells of the mover's cards, which an unfinished game keeps secret."""
        return self.record.game.over or self.viewer in (None, seat)

    def judgement(self, move: int) -> Judgement | None:
        """None while it is still to be made, or is secret."""
        judged = self.analysis[move - 1] if move else None
        return judged if judged and self.may_judge(judged.seat) else None

    def judge_next(self) -> int | None:
        """Blocks. Gives the number of the move that it judged, or None when all are done."""
        index = self.analysis.next_to_judge(self.move - 1, self.subject)
        return None if index is None else self.analysis.judge(index).index + 1

    def faults(self) -> dict[int, Judgement]:
        """Those of the subject that have been found so far, by the number of the move."""
        own = self.analysis.judgements(self.subject)
        return {each.index + 1: each for each in own if not each.grade.approved}

    def is_own_fault(self, judged: Judgement) -> bool:
        """Whether a branch would let the person try this move again, and there is reason to."""
        people = self.record.people
        return not judged.grade.approved and (judged.seat in people or not people)

    def mistakes(self, seat: int) -> MistakeWalk:
        """Blocks until the seat's moves are judged. Raises `Refusal` if all of them were sound."""
        walk = MistakeWalk(self.analysis, seat)
        if walk.over:
            raise Refusal(no_mistakes(self.names[seat]))
        return walk

    def deal_check(self) -> str:
        """Only someone who sees every card can be shown that the deal was fair."""
        if self.viewer is None and matches_its_number(self.record):
            return _("Checked: every card lies as deal {n} puts it.", n=self.record.deal)
        return ""

    def branch(self, moves: int) -> Record:
        """A practice game from after that many moves, in which everyone keeps their seat."""
        if self.record.game.after(moves).over:
            raise Refusal(_("The game is already over."))
        return play_on(self.record, moves)
