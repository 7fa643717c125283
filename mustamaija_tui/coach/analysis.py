"""A whole game, judged a move at a time so that it can be shown while it fills in."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from mustamaija_tui.coach.chances import ORDINARY, ratings_of
from mustamaija_tui.coach.judgement import Grade, Judgement, accuracy, judge
from mustamaija_tui.coach.lessons import Theme
from mustamaija_tui.coach.lines import (
    LONGEST_HISTORY,
    LinePair,
    Steps,
    played_on,
    with_short_history,
)
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.state import State
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import _, ngettext, percent

MOST_COSTLIEST = 3
MOST_HABITS = 2


class Analysis:
    """The judgements of a game's moves, which are counted from 0.

    One thread may `judge` while another reads.
    """

    def __init__(
        self,
        game: Game,
        advice: str = ORDINARY,
        players: Sequence[Player] = (),
        stand_in_moves: Collection[int] = (),
    ) -> None:
        """Begin with nothing judged.

        The ratings of the `players` adjust the chances that are shown. If no players are given,
        everyone is taken to be an expert. The computer made the `stand_in_moves` in people's seats.
        They are judged, so that the chances are known, but they count for nobody.
        """
        self.game = game
        self.advice = advice
        self._players = players
        self._stand_in_moves = stand_in_moves
        # For each fault found so far, by the move's index: what followed, and what could have.
        self.lines: dict[int, LinePair] = {}
        self._judged: list[Judgement | None] = [None] * len(game.steps)
        self._seats = [step.turn.seat for step in game.steps]  # Who made each move.
        # For each seat, the indexes of its moves.
        self._moves_of: list[list[int]] = [[] for _hand in game.start.hands]
        for index, seat in enumerate(self._seats):
            self._moves_of[seat].append(index)
        # Verdicts from late in a very long game, by the position and the move made in it.
        self._late_verdicts: dict[tuple[State, Move], tuple[Judgement, Steps]] = {}
        # For each seat, a queue of its moves to judge. `next_to_judge` drops the judged ones.
        self._waiting = [deque(moves) for moves in self._moves_of]

    @cached_property
    def _ratings(self) -> list[int]:
        return ratings_of(self._players)

    def __getitem__(self, index: int) -> Judgement | None:
        """The judgement of that move, or None until it has been made."""
        return self._judged[index]

    def judge(self, index: int) -> Judgement:
        """The judgement of that move. The first call for a move blocks while it is worked out."""
        if judged := self._judged[index]:
            return judged
        if index < LONGEST_HISTORY:
            verdict, better_line = self._verdict(index)
        else:
            verdict, better_line = self._cached_verdict(index)
        judged = replace(verdict, index=index)
        if better_line:
            self.lines[index] = LinePair.of(self.game, index, better_line)
        self._judged[index] = judged
        return judged

    def judge_all(self, seats: Container[int] | None = None) -> Iterator[Judgement]:
        """Judge the moves of these seats (None means all seats), and yield them in order."""
        for index, seat in enumerate(self._seats):
            if seats is None or seat in seats:
                yield self.judge(index)

    def next_to_judge(self, shown: int | None = None, seat: int | None = None) -> int | None:
        """The index of the move to judge next, or None when all are done.

        The move at index `shown` has priority, then the moves of `seat`, and then the rest.
        """
        for moves in self._waiting:
            while moves and self._judged[moves[0]]:
                moves.popleft()
        if shown is not None and 0 <= shown < len(self._judged) and not self._judged[shown]:
            return shown
        if seat is not None and self._waiting[seat]:
            return self._waiting[seat][0]
        return min((moves[0] for moves in self._waiting if moves), default=None)

    def is_done(self, seat: int | None = None) -> bool:
        """Whether every move of that seat, or of the whole game, has been judged."""
        pairs = zip(self._seats, self._judged, strict=True)
        return all(judged for mover, judged in pairs if seat in (None, mover))

    def judgements(self, seat: int | None = None) -> list[Judgement]:
        """The judgements made so far, of one seat's moves or of all, except a stand-in's."""
        judged = (each for each in self._judged if each and seat in (None, each.seat))
        return [each for each in judged if each.index not in self._stand_in_moves]

    def costliest(self, seats: Container[int] | None = None) -> list[Judgement]:
        """The few worst mistakes of these seats, or of all, with the worst first."""
        judged = (each for each in self.judgements() if seats is None or each.seat in seats)
        mistakes = (each for each in judged if each.mistake)
        return sorted(mistakes, key=lambda each: -each.cost)[:MOST_COSTLIEST]

    def accuracy(self, seat: int) -> float | None:
        """The seat's accuracy from 0 to 100.

        It is None while some of the seat's moves are unjudged, and if its player made no decision.
        """
        return accuracy(self.judgements(seat)) if self.is_done(seat) else None

    def habits(self, seat: int) -> list[Theme]:
        """The kinds of fault that have cost the seat most, the worst first."""
        costs: defaultdict[Theme, float] = defaultdict(float)
        for each in self.judgements(seat):
            if each.grade.approved:
                continue
            theme = each.why.theme
            if theme.id != "other":  # "other" collects the faults that no principle explains.
                costs[theme] += each.cost
        return sorted(costs, key=lambda theme: -costs[theme])[:MOST_HABITS]

    def chance(self, seat: int, moves: int, wait: bool = False) -> float | None:
        """The seat's chance of escaping Maija after the first `moves` moves of the game.

        The chance comes from the judgement of one of the seat's own moves, so it changes only at
        the seat's turns. If that move is not judged yet, the result is None, unless `wait` is set:
        then the move is judged now.
        """
        if moves == len(self._judged) and self.game.over:
            return 0.0 if self.game.state.loser == seat else 1.0
        if not self._moves_of[seat]:
            return None
        index = self._move_giving_chance(seat, moves)
        judged = self.judge(index) if wait else self._judged[index]
        if judged is None:
            return None
        if index < moves:
            return judged.played.chance
        # The move has not been made yet at this point, so the best move is still available.
        return judged.best.chance

    def _move_giving_chance(self, seat: int, moves: int) -> int:
        """The index of the seat's move from which to read its chance after `moves` moves.

        Normally this is the seat's latest move. It is the seat's next move if the seat has not
        moved yet, or if the turn has just passed to the seat from another player.
        """
        own = self._moves_of[seat]
        made = bisect_left(own, moves)
        if made == 0:
            return own[0]
        latest = own[made - 1]
        is_to_move = made < len(own) and own[made] == moves
        has_just_moved = latest == moves - 1
        return moves if is_to_move and not has_just_moved else latest

    def status(self) -> str:
        """A line on how far the work is. It is empty when the work is done."""
        done = sum(each is not None for each in self._judged)
        total = len(self._judged)
        if done == total:
            return ""
        return _("Analysing: {done} of {total} moves", done=done, total=total)

    def summary(self, seat: int) -> str:
        """The seat's play in a line: "accuracy 84%, 1 blunder". It is empty until it is known."""
        if not self.is_done(seat):
            return ""
        score = self.accuracy(seat)
        if score is None:
            parts = [_("no move to judge")]
        else:
            parts = [_("accuracy {percent}", percent=percent(score / 100))]
        counts = Counter(each.grade for each in self.judgements(seat))
        faults = {
            Grade.INACCURACY: ngettext(
                "{n} inaccuracy", "{n} inaccuracies", counts[Grade.INACCURACY]
            ),
            Grade.MISTAKE: ngettext("{n} mistake", "{n} mistakes", counts[Grade.MISTAKE]),
            Grade.BLUNDER: ngettext("{n} blunder", "{n} blunders", counts[Grade.BLUNDER]),
        }
        parts += [words for grade, words in faults.items() if counts[grade]]
        by_computer = sum(index in self._stand_in_moves for index in self._moves_of[seat])
        if by_computer:
            parts.append(
                ngettext("{n} move by the computer", "{n} moves by the computer", by_computer)
            )
        return ", ".join(parts)

    def _verdict(self, index: int) -> tuple[Judgement, Steps]:
        """The move's judgement, and the steps that would have followed the better move.

        The steps are empty if the coach approves of the move.
        """
        before = with_short_history(self.game, index)
        turn = self.game.steps[index].turn
        judged = judge(before.view(turn.seat), turn.move, self.advice, self._ratings)
        if judged.grade.approved:
            return judged, ()
        return judged, played_on(before, judged.best.move, self.advice)

    def _cached_verdict(self, index: int) -> tuple[Judgement, Steps]:
        """The same as `_verdict`, but cached by position and move.

        A very long game repeats the same positions many times, so the cache saves most of the work.
        """
        situation = (self.game.steps[index - 1].state, self.game.steps[index].turn.move)
        if situation not in self._late_verdicts:
            self._late_verdicts[situation] = self._verdict(index)
        return self._late_verdicts[situation]
