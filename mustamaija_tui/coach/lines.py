"""Two ways on from a fault, one after the played move and one after the better move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from random import Random
from typing import NamedTuple

from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.coach.counting import LATE, rivals
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, without
from mustamaija_tui.engine.events import Answered, Drew
from mustamaija_tui.engine.game import Game, Step
from mustamaija_tui.engine.moves import Answer, Move, Turn
from mustamaija_tui.engine.play import play
from mustamaija_tui.engine.state import State
from mustamaija_tui.engine.view import View

# All of these count moves.
SHORT_LINE = 8  # Further on, the draws would matter more than the move.
SHORTEST_COMPARED = 3  # The hands that two lines leave are not compared any sooner.
LONGEST_LINE = 60  # Late in a game, a line goes on until the player is out or has lost.
LONGEST_HISTORY = 300  # The coach looks at no more past moves. Ordinary games are much shorter.

ABOUT_EQUAL = 0.03  # Moves whose chances are closer than this are equally likely to be made.
JACK = 11  # The lowest rank of a high card.

Steps = tuple[Step, ...]


def with_short_history(game: Game, moves: int) -> Game:
    """The game after `moves` moves, with at most `LONGEST_HISTORY` of them in its history.

    This keeps a position quick to analyse, however long the game has gone on. The first move is
    kept because it shows who led first. The latest moves are kept because they show whether the
    play is repeating itself.
    """
    if moves <= LONGEST_HISTORY:
        return game.after(moves)
    latest = game.steps[moves - LONGEST_HISTORY + 1 : moves]
    return Game(game.rules, game.start, (game.steps[0], *latest))


class Gain(Enum):
    """What the better move is seen to gain in a pair of lines."""

    ESCAPE = auto()  # The player gets out only after the better move.
    BOUT = auto()  # A bout goes well for the player only after the better move.
    GOOD_CARDS = auto()  # The player still holds trumps or high cards that the fault gives up.
    FEWER_CARDS = auto()


class LineAnswer(NamedTuple):
    """An answer that is made within a line."""

    moves: int  # The length of the line up to and including it.
    event: Answered


@dataclass(frozen=True, slots=True)
class LinePair:
    """The moves that follow a fault, and those that follow the better move, in one deal."""

    played: Steps
    better: Steps
    gain: Gain | None = None  # None if the lines show nothing that is the better move's doing.
    # The first answer that goes badly for the player in the played line, and the matching answer
    # that goes well in the better line. Empty if there is no such pair.
    answers: tuple[LineAnswer, ...] = ()

    @staticmethod
    def of(view: View, played: Steps, better: Steps) -> "LinePair":
        """The pair with its gain, cut short once that can be seen. `view` is before the fault."""
        whole = LinePair(_until_out(played[: _line_length(view)], played[0].turn.seat), better)
        if whole.escapes_anyway or whole.loses_anyway:
            return whole
        bout = min(whole._telling_answers(defender=rivals(view)[0]), default=None)
        if whole.escapes_after_better and not whole._has_lucky_trumps():
            return replace(whole, gain=Gain.ESCAPE, answers=bout or ())
        if bout:
            was, would_be = bout
            return LinePair(played[: was.moves], better[: would_be.moves], Gain.BOUT, bout)
        # Cut at the first point where the better line has left a better hand. Any later
        # difference may have been caused by other moves.
        for moves in range(SHORTEST_COMPARED, min(len(whole.played), len(better), SHORT_LINE) + 1):
            cut = LinePair(played[:moves], better[:moves])
            if gain := cut._better_hand():
                return replace(cut, gain=gain)
        return whole

    @property
    def seat(self) -> int:
        return self.played[0].turn.seat

    @property
    def escapes_anyway(self) -> bool:
        return self.seat in self.played[-1].state.out

    @property
    def loses_anyway(self) -> bool:
        return self.better[-1].state.loser == self.seat

    @property
    def escapes_after_better(self) -> bool:
        return self.seat in self.better[-1].state.out

    @property
    def cards_spent(self) -> set[Card]:
        """The cards that the fault plays from the hand, and that the better move keeps there."""
        return set(self.played[0].turn.move.cards) - set(self.better[0].turn.move.cards)

    @property
    def use_of_kept_cards(self) -> LineAnswer | None:
        """The first bout of the better line that is won with cards that the fault spent.

        The player wins a bout by beating all of a lead, or by making the defender take.
        """
        kept = self.cards_spent
        for moves, (lead, answer) in enumerate(pairwise(self.better), start=2):
            event = answer.events[0]
            if not isinstance(event, Answered):
                continue
            beats_with_them = event.seat == self.seat and not kept.isdisjoint(event.discarded)
            leads_them = lead.turn.seat == self.seat and not kept.isdisjoint(lead.turn.move.cards)
            if (beats_with_them and not event.taken) or (leads_them and event.taken):
                return LineAnswer(moves, event)
        return None

    @property
    def good_cards_kept(self) -> Cards:
        """The good cards that the fault plays, but that are still in hand after the better line.

        It is empty if the played line ends with more good cards, or with a better one.
        """
        after_played = self._own_good_cards(self.played)
        after_better = self._own_good_cards(self.better)
        saved = (after_better - after_played) & self.cards_spent
        saved_otherwise = after_played - after_better
        if not saved or len(saved_otherwise) > len(saved):
            return ()
        best = max(saved | saved_otherwise, key=self._value)
        return tuple(sorted(saved)) if best in saved else ()

    @property
    def cards_shed(self) -> Cards:
        """The cards that the better move leads or beats, and that the played line ends with."""
        move = self.better[0].turn.move
        rubbish = move.beaten if isinstance(move, Answer) else move.cards
        stuck = without(self._last_hand(self.played), self._last_hand(self.better))
        return tuple(card for card in stuck if card in rubbish)

    @property
    def _cards_at_issue(self) -> set[Card]:
        """The cards that only one of the two moves plays or picks up."""
        return _cards_moved(self.played[0]) ^ _cards_moved(self.better[0])

    def own_cards(self, line: Steps) -> set[Card]:
        """The cards that the player held before the line, and those that its first move takes."""
        first = line[0]
        draws = (event for event in first.events if isinstance(event, Drew))
        drawn = {card for draw in draws for card in (*draw.cards, *draw.shown)}
        return {*first.state.hands[self.seat], *first.turn.move.cards} - drawn

    def _telling_answers(self, defender: int) -> Iterator[tuple[LineAnswer, LineAnswer]]:
        """Pairs of matching answers that go worse for the player in the played line.

        Either the defender beats everything there but takes cards in the better line, or the player
        takes cards there but beats everything in the better line. A pair counts only if it has a
        card that the two moves treat differently, and no card that the two lines draw differently.
        """
        lucky = {card for _seat, card in _draws(self.played) ^ _draws(self.better)}
        for seat in (defender, self.seat):
            matching = zip(_answers(self.played, seat), _answers(self.better, seat), strict=False)
            for was, would_be in matching:
                taken, beaten = (was, would_be) if seat == self.seat else (would_be, was)
                differs = taken.event.taken and not beaten.event.taken
                cards = {*cards_in(was.event), *cards_in(would_be.event)}
                if differs and cards & self._cards_at_issue and not cards & lucky:
                    yield was, would_be

    def _has_lucky_trumps(self) -> bool:
        """Whether the draws favour the better line.

        They do if the player draws a trump only there, or a rival draws one only in the other line.
        """
        played = _draws(self.played)
        better = _draws(self.better)
        gained = [card for seat, card in better - played if seat == self.seat]
        denied = [card for seat, card in played - better if seat != self.seat]
        return any(card.suit == self.played[0].state.trump for card in gained + denied)

    def _better_hand(self) -> Gain | None:
        """How the player's hand is better at the end of the better line, if it is."""
        if self.good_cards_kept:
            return Gain.GOOD_CARDS
        has_fewer = len(self._last_hand(self.better)) < len(self._last_hand(self.played))
        if has_fewer and self.cards_shed and not self._has_lucky_trumps():
            return Gain.FEWER_CARDS
        return None

    def _own_good_cards(self, line: Steps) -> set[Card]:
        """The trumps and high cards in the player's hand at the end of the line.

        Cards that the player gained on the way are left out.
        """
        trump = line[0].state.trump
        own = self.own_cards(line).intersection(self._last_hand(line))
        return {card for card in own if card.suit == trump or card.rank >= JACK}

    def _value(self, card: Card) -> tuple[bool, bool, int]:
        """What orders good cards: trumps are worth most, then Maija, and then the higher rank."""
        return card.suit == self.played[0].state.trump, card == MAIJA, card.rank

    def _last_hand(self, line: Steps) -> Cards:
        """What the player holds at the end of one of the two lines."""
        return line[-1].state.hands[self.seat]


def played_on(
    state: State, history: tuple[Turn, ...], move: Move, advice: str, whim: Random | None = None
) -> Steps:
    """Play `move`, let the coach play on for every seat, and return the new steps.

    Play stops when the line is long enough, the mover is out or the game is over. With a `whim`,
    the mover's rivals pick at random among moves that are about equally good, as people do.
    """
    view = state.view(state.to_move)
    steps: list[Step] = []
    while True:
        assert state.to_move is not None
        turn = Turn(state.to_move, move)
        state, events = play(state, move)
        steps.append(Step(turn, state, events))
        if len(steps) == _line_length(view) or state.phase == "over" or view.seat in state.out:
            return tuple(steps)
        history = (*history, turn)
        is_rival = state.to_move != view.seat
        move = _quick_move(state.view(state.to_move, history), advice, whim if is_rival else None)


def _line_length(view: View) -> int:
    """How many moves a line from this position may have."""
    if view.left_to_draw <= LATE:
        return LONGEST_LINE
    if view.table:  # The line starts with an answer, so one more move completes its last bout.
        return SHORT_LINE + 1
    return SHORT_LINE


def _quick_move(view: View, advice: str, whim: Random | None) -> Move:
    """The coach's move, chosen quickly. It searches only in an ending with all cards known."""
    rng = move_rng(0, view)
    effort = 1.0 if is_open_ending(view) else 0.0
    best, *others = options(view, rng, collector=advice == "collector", effort=effort)
    if whim:
        as_good = [other for other in others if best.chance - other.chance < ABOUT_EQUAL]
        best = whim.choice([best, *as_good])
    return unless_looping(view, best.move, rng)


def _until_out(steps: Steps, seat: int) -> Steps:
    """The steps up to the one in which the seat goes out, or all of them if it does not."""
    for moves, step in enumerate(steps, 1):
        if seat in step.state.out:
            return steps[:moves]
    return steps


def _draws(steps: Steps) -> set[tuple[int, Card]]:
    """The cards that are drawn face down in a line, each with the seat that draws it."""
    draws = (event for step in steps for event in step.events if isinstance(event, Drew))
    return {(draw.seat, card) for draw in draws for card in draw.cards}


def _answers(steps: Steps, seat: int) -> Iterator[LineAnswer]:
    """The seat's answers early in a line, after the line's first move."""
    for moves, step in enumerate(steps[1:SHORT_LINE], start=2):
        event = step.events[0]
        if isinstance(event, Answered) and event.seat == seat:
            yield LineAnswer(moves, event)


def _cards_moved(step: Step) -> set[Card]:
    """The cards that a move plays from the hand, and those that it picks up."""
    event = step.events[0]
    taken = event.taken if isinstance(event, Answered) else ()
    return {*step.turn.move.cards, *taken}


def cards_in(answer: Answered) -> Cards:
    """All the cards of a bout: those that were led, and those that beat them."""
    return (*answer.discarded, *answer.taken)
