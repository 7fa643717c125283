"""A whole game, judged a move at a time so that it can be shown while it fills in."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from mustamaija_tui.coach.chances import ORDINARY, ratings_of
from mustamaija_tui.coach.judgement import Grade, Judgement, accuracy, judge
from mustamaija_tui.coach.lessons import Theme
from mustamaija_tui.coach.lines import REMEMBERED, Line, Steps, played_on, with_short_history
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.state import State
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import _, ngettext, percent

MOST_COSTLIEST = 3
MOST_HABITS = 2


class Analysis:
    """One thread may `judge` while another reads. Moves are counted from 0."""

    def __init__(self, game: Game, advice: str = ORDINARY, players: Sequence[Player] = ()) -> None:
        """Without the `players`, chances are those among good equals."""
        self.game, self.advice, self._players = game, advice, players
        self.lines: dict[int, Line] = {}  # For each fault that has been found.
        self._judged: list[Judgement | None] = [None] * len(game.steps)
        self._seats = [step.turn.seat for step in game.steps]
        self._moves_of: list[list[int]] = [[] for _hand in game.start.hands]
        for index, seat in enumerate(self._seats):
            self._moves_of[seat].append(index)
        self._late_verdicts: dict[tuple[State, Move], tuple[Judgement, Steps]] = {}
        self._waiting = [deque(moves) for moves in self._moves_of]

    @cached_property
    def _ratings(self) -> list[int]:
        return ratings_of(self._players)

    def __getitem__(self, index: int) -> Judgement | None:
        """None until that move has been judged."""
        return self._judged[index]

    def judge(self, index: int) -> Judgement:
        """Blocks, the first time that it is asked."""
        if judged := self._judged[index]:
            return judged
        verdict, better = self._verdict(index) if index < REMEMBERED else self._late_verdict(index)
        judged = replace(verdict, index=index)
        if better:
            self.lines[index] = Line.of(self.game, index, better)
        self._judged[index] = judged
        return judged

    def judge_all(self, seats: Container[int] | None = None) -> Iterator[Judgement]:
        """In order, each as it is asked for."""
        for index, seat in enumerate(self._seats):
            if seats is None or seat in seats:
                yield self.judge(index)

    def next_to_judge(self, shown: int | None = None, seat: int | None = None) -> int | None:
        """The move on show, then the moves of the seat on show, then the rest. None when done."""
        for moves in self._waiting:
            while moves and self._judged[moves[0]]:
                moves.popleft()
        waiting = [moves[0] for moves in self._waiting if moves]
        if shown is not None and 0 <= shown < len(self._judged) and not self._judged[shown]:
            return shown
        return min(waiting, key=lambda n: (self._seats[n] != seat, n), default=None)

    def is_done(self, seat: int | None = None) -> bool:
        pairs = zip(self._seats, self._judged, strict=True)
        return all(judged for mover, judged in pairs if seat in (None, mover))

    def judgements(self, seat: int | None = None) -> list[Judgement]:
        """Those made so far."""
        return [each for each in self._judged if each and seat in (None, each.seat)]

    def costliest(self, seats: Container[int] | None = None) -> list[Judgement]:
        judged = (each for each in self.judgements() if seats is None or each.seat in seats)
        mistakes = (each for each in judged if each.mistake)
        return sorted(mistakes, key=lambda each: -each.cost)[:MOST_COSTLIEST]

    def accuracy(self, seat: int) -> float | None:
        """From 0 to 100, once all of the seat's moves are judged. None if it made no move."""
        judged = self.judgements(seat)
        return accuracy(judged) if judged and self.is_done(seat) else None

    def habits(self, seat: int) -> list[Theme]:
        """The kinds of fault that have cost the seat most, the worst first."""
        costs: defaultdict[Theme, float] = defaultdict(float)
        for each in self.judgements(seat):
            if not each.grade.approved and (theme := each.why.theme).id != "other":
                costs[theme] += each.cost
        return sorted(costs, key=lambda theme: -costs[theme])[:MOST_HABITS]

    def chance(self, seat: int, moves: int, wait: bool = False) -> float | None:
        """The seat's chance after so many moves. Unless this may `wait`, None until it is known.

        It changes only at the seat's own turns, since the others' chances rest on their cards.
        """
        if moves == len(self._judged) and self.game.over:
            return float(self.game.state.loser != seat)
        if not (own := self._moves_of[seat]):
            return None
        at = bisect_left(own, moves)
        turn_has_come = own[at : at + 1] == [moves] and own[at - 1 : at] != [moves - 1]
        index = own[at] if turn_has_come or not at else own[at - 1]
        if not (judged := self.judge(index) if wait else self._judged[index]):
            return None
        return judged.played.chance if index < moves else judged.best.chance

    def status(self) -> str:
        """How far the work is. Empty when it is done."""
        done, total = len(self.judgements()), len(self._judged)
        return _("Analysing: {done} of {total} moves", done=done, total=total) * (done < total)

    def summary(self, seat: int) -> str:
        """Such as "accuracy 84%, 2 inaccuracies, 1 blunder". Empty until it is known."""
        score = self.accuracy(seat)
        if score is None:
            return ""
        counts = Counter(each.grade for each in self.judgements(seat))
        faults = {
            Grade.INACCURACY: ngettext(
                "{n} inaccuracy", "{n} inaccuracies", counts[Grade.INACCURACY]
            ),
            Grade.MISTAKE: ngettext("{n} mistake", "{n} mistakes", counts[Grade.MISTAKE]),
            Grade.BLUNDER: ngettext("{n} blunder", "{n} blunders", counts[Grade.BLUNDER]),
        }
        first = _("accuracy {percent}", percent=percent(score / 100))
        return ", ".join([first, *(words for grade, words in faults.items() if counts[grade])])

    def _verdict(self, index: int) -> tuple[Judgement, Steps]:
        """The move's judgement and, for a fault, how the better move would have gone on."""
        before = with_short_history(self.game, index)
        turn = self.game.steps[index].turn
        judged = judge(before.view(turn.seat), turn.move, self.advice, self._ratings)
        if judged.grade.approved:
            return judged, ()
        return judged, played_on(before, judged.best.move, self.advice)

    def _late_verdict(self, index: int) -> tuple[Judgement, Steps]:
        """A very long game goes round in circles, so each of its positions is weighed only once."""
        situation = (self.game.steps[index - 1].state, self.game.steps[index].turn.move)
        if situation not in self._late_verdicts:
            self._late_verdicts[situation] = self._verdict(index)
        return self._late_verdicts[situation]
