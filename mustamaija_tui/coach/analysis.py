"""A whole game, judged a move at a time so that it can be shown while it fills in."""

from collections import Counter
from collections.abc import Container, Iterator

from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.coach.grades import Grade
from mustamaija_tui.coach.judgement import Judgement, accuracy, judge
from mustamaija_tui.engine.game import Game
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.numbers import percent

MOST_COSTLIEST = 3


class Analysis:
    """One thread may `judge` while another reads. Moves are counted from 0."""

    def __init__(self, game: Game, advice: str = ORDINARY) -> None:
        self.game = game
        self.advice = advice
        self._judged: list[Judgement | None] = [None] * len(game.steps)
        self._seats = [step.turn.seat for step in game.steps]

    def __getitem__(self, index: int) -> Judgement | None:
        """None until that move has been judged."""
        return self._judged[index]

    def judge(self, index: int) -> Judgement:
        """Blocks, the first time that it is asked."""
        turn = self.game.steps[index].turn
        judgement = self._judged[index] or judge(
            self.game.after(index).view(turn.seat), turn.move, self.advice
        )
        self._judged[index] = judgement
        return judgement

    def judge_all(self, seats: Container[int] | None = None) -> Iterator[Judgement]:
        """In order, each as it is asked for."""
        for index, seat in enumerate(self._seats):
            if seats is None or seat in seats:
                yield self.judge(index)

    def next_to_judge(self, shown: int | None = None, seat: int | None = None) -> int | None:
        """The move on show, then the moves of the seat on show, then the rest. None when done."""
        waiting = (index for index, judged in enumerate(self._judged) if judged is None)
        return min(waiting, key=lambda n: (n != shown, self._seats[n] != seat), default=None)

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

    def chances(self, seat: int) -> list[float | None]:
        """The seat's chance after each move of the game, as far as it is known yet.

        It changes at the seat's own moves only, since others' chances rest on their own cards.
        """
        own = self.judgements(seat)
        chance = own[0].best_chance if own else None
        chances = []
        for mover, judged in zip(self._seats, self._judged, strict=True):
            if mover == seat:
                chance = judged.chance if judged else None
            chances.append(chance)
        if chances and self.game.over:
            chances[-1] = float(self.game.state.loser != seat)
        return chances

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
