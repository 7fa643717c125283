"""A whole game, judged a move at a time so that it can be shown while it fills in.

A fault is a move that is graded as an inaccuracy, a mistake or a blunder.
"""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from mustamaija_tui.coach.chances import ORDINARY, ratings_of
from mustamaija_tui.coach.imagined import ImaginedDeal, imagine
from mustamaija_tui.coach.judgement import Grade, Judgement, accuracy, judge
from mustamaija_tui.coach.lines import (
    LONGEST_HISTORY,
    LONGEST_LINE,
    LinePair,
    Steps,
    played_on,
    with_short_history,
)
from mustamaija_tui.coach.turning_points import turning_points
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.state import State
from mustamaija_tui.storage.record import Player
from mustamaija_tui.text.language import _, ngettext, percent

MOST_COSTLIEST = 3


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

        `advice` is the style of play that the coach advises. The ratings of the `players` give each
        move's `chance`. If no players are given, everyone is taken to be an expert.

        `stand_in_moves` are the indexes of the moves that the computer made in people's seats. They
        are judged, so that the chances are known, but nobody is graded for them.
        """
        self.game = game
        self.advice = advice
        self._players = players
        self._stand_in_moves = stand_in_moves
        # For each fault found so far, by the move's index: what followed, and what could have.
        self.lines: dict[int, LinePair] = {}
        # For each fault where the better move would not have helped as the cards lay: an imagined
        # deal in which it does help, or None if none was found. `illustrate` fills this in.
        self.imagined: dict[int, ImaginedDeal | None] = {}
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
        # In a very long game the verdict is made on a shortened history, so its index may be off.
        judged = replace(verdict, index=index)
        if better_line:  # Only a fault has one.
            followed = self.game.steps[index : index + LONGEST_LINE]
            self.lines[index] = LinePair.of(judged.why.view, followed, better_line)
        self._judged[index] = judged
        return judged

    def awaits_illustration(self, index: int) -> bool:
        """Whether the move at this index needs an imagined deal that has not been looked for yet.

        It needs one if it is a fault, but the better move would not have helped in the real deal.
        """
        lines = self.lines.get(index)
        return bool(lines and not lines.gain and index not in self.imagined)

    def illustrate(self, index: int) -> None:
        """Look for an imagined deal in which the better move beats the fault at this index.

        The result goes in `imagined`. This is slow, but does nothing if no such deal is needed.
        """
        if self.awaits_illustration(index):
            judged = self.judge(index)
            before = with_short_history(self.game, index)
            deal = imagine(before, judged.played.move, judged.best.move, self.advice)
            self.imagined[index] = deal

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
        if seat is None:
            return all(self._judged)
        return all(self._judged[index] for index in self._moves_of[seat])

    def judgements(self, seat: int | None = None) -> list[Judgement]:
        """The judgements made so far, of one seat's moves or, with None, of everyone's.

        The moves that the computer made in a person's seat are left out.
        """
        judged = (each for each in self._judged if each and (seat is None or each.seat == seat))
        return [each for each in judged if each.index not in self._stand_in_moves]

    def costliest(self, seats: Container[int] | None = None) -> list[Judgement]:
        """The few worst mistakes of these seats, or of all, with the worst first."""
        judged = (each for each in self.judgements() if seats is None or each.seat in seats)
        mistakes = (each for each in judged if each.mistake)
        return sorted(mistakes, key=lambda each: -each.cost)[:MOST_COSTLIEST]

    def turning_points(self, seat: int) -> list[Judgement]:
        """The seat's few most important moves among those judged so far, the costliest first."""
        return turning_points(self.judgements(seat))

    def accuracy(self, seat: int) -> float | None:
        """The seat's accuracy from 0 to 100.

        It is None while some of the seat's moves are unjudged, and if its player made no decision.
        """
        return accuracy(self.judgements(seat)) if self.is_done(seat) else None

    def chance(self, seat: int, moves: int, wait: bool = False) -> float | None:
        """The seat's chance of escaping after the first `moves` moves, if all play equally well.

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
            return judged.played.worth
        # The move has not been made yet at this point, so the best move is still available.
        return judged.best.worth

    def _move_giving_chance(self, seat: int, moves: int) -> int:
        """The index of the seat's move from which to read its chance after `moves` moves.

        Normally this is the seat's latest move. It is the seat's next move if the seat has not
        moved yet, or if the turn has just passed to the seat from another player.
        """
        own = self._moves_of[seat]
        made = bisect_left(own, moves)  # How many moves the seat has made by then.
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
        view = before.view(turn.seat)
        judged = judge(view, turn.move, self.advice, self._ratings)
        if judged.grade.approved:
            return judged, ()
        return judged, played_on(before.state, view.history, judged.best.move, self.advice)

    def _cached_verdict(self, index: int) -> tuple[Judgement, Steps]:
        """The same as `_verdict`, but cached by position and move.

        A very long game repeats the same positions many times, so the cache saves most of the work.
        """
        state_before = self.game.steps[index - 1].state
        situation = (state_before, self.game.steps[index].turn.move)
        if situation not in self._late_verdicts:
            self._late_verdicts[situation] = self._verdict(index)
        return self._late_verdicts[situation]
