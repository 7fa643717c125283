"""Two ways on from a fault, one after the played move and one after the better move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.coach.counting import LATE, rivals
from mustamaija_tui.coach.wording import some_objects
from mustamaija_tui.engine.cards import Card, Cards
from mustamaija_tui.engine.events import Answered, Drew
from mustamaija_tui.engine.game import Game, Step
from mustamaija_tui.engine.moves import Move, Turn
from mustamaija_tui.engine.play import play
from mustamaija_tui.engine.state import State
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import _, ngettext

# All of these count moves.
SHORT_LINE = 8  # Further on, the draws would matter more than the move.
SHORTEST_COMPARED = 3  # The hands that two lines leave are not compared any sooner.
LONGEST_LINE = 60  # Late in a game, a line goes on until the player is out or has lost.
LONGEST_HISTORY = 300  # The coach looks at no more past moves. Ordinary games are much shorter.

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
    TRUMPS = auto()  # The player is left with more of their trumps.
    FEWER_CARDS = auto()


class _LineAnswer(NamedTuple):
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
    answers: tuple[Answered, ...] = ()

    @staticmethod
    def of(view: View, played: Steps, better: Steps) -> "LinePair":
        """The pair with its gain, cut short once that can be seen. `view` is before the fault."""
        whole = LinePair(_until_out(played[: _line_length(view)], played[0].turn.seat), better)
        if whole.escapes_anyway or whole.loses_anyway:
            return whole
        bout = min(whole._telling_answers(defender=rivals(view)[0]), default=None)
        answers = tuple(answer.event for answer in bout or ())
        if whole.escapes_after_better and not whole._has_lucky_trumps():
            return replace(whole, gain=Gain.ESCAPE, answers=answers)
        if bout:
            was, would_be = bout
            return LinePair(played[: was.moves], better[: would_be.moves], Gain.BOUT, answers)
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

    def difference(self, names: Sequence[str], name: Namer = card_sign) -> str:
        """One sentence on what the better move gains, or that it gains nothing in this deal."""
        player = names[self.seat]
        # `told` has two phrases: one for the played line, and one for the better.
        told = [_answer_in_words(each, names, name) for each in self.answers]
        match self.gain:
            case None:
                return self._why_no_gain(player)
            case Gain.ESCAPE:
                told = self._endings(told, player, name)
            case Gain.TRUMPS:
                left, would_be_left = map(self._own_trumps, (self.played, self.better))
                kept = tuple(sorted(would_be_left - left))
                told = [
                    _("{name} is without {cards}", name=player, cards=some_objects(kept, name)),
                    ngettext("that trump is still in hand", "those are still in hand", len(kept)),
                ]
            case Gain.FEWER_CARDS:
                sizes = (len(self._last_hand(line)) for line in (self.played, self.better))
                held, would_hold = (ngettext("{n} card", "{n} cards", n) for n in sizes)
                told = [_("{name} soon has {cards}", name=player, cards=held), would_hold]
        then, instead = told
        return _("{then}; after the better move, {instead}.", then=then, instead=instead)

    def _why_no_gain(self, player: str) -> str:
        if self.escapes_anyway:
            return _("As the cards lay, {name} got out anyway.", name=player)
        if self.escapes_after_better:
            return _("As the cards lay, it would have won only with lucky draws.")
        return _("As the cards lay, it would not have helped.")

    def _endings(self, answers: list[str], player: str, name: Namer) -> list[str]:
        """Two phrases on how the player ends up: in the played line, and in the better line.

        `answers` has the telling answer of each line in words, or is empty if there is none.
        """
        has_lost = self.played[-1].state.loser == self.seat
        bad_end = _("is left with Maija") if has_lost else _("is still in the game")
        if not answers:
            if winners := self._kept_cards_that_win_the_lead():
                wins = _(
                    "{name} still has {cards} to win a lead with, and gets out",
                    name=player,
                    cards=some_objects(winners, name),
                )
                return [f"{player} {bad_end}", wins]
            last = some_objects(tuple(sorted(self.better[-1].turn.move.cards)), name)
            goes_out = _("{name} goes out with {cards}", name=player, cards=last)
            return [f"{player} {bad_end}", goes_out]
        # If the answer is the player's own, the phrase already begins with the player's name.
        is_own = self.answers[0].seat == self.seat
        words = _("{first} and {then}") if is_own else _("{first}, and {name} {then}")
        played_answer, better_answer = answers
        return [
            words.format(first=played_answer, name=player, then=bad_end),
            words.format(first=better_answer, name=player, then=_("gets out")),
        ]

    def _kept_cards_that_win_the_lead(self) -> Cards:
        """The cards that only the fault spends, and that first win a lead in the better line."""
        kept = set(self.played[0].turn.move.cards) - set(self.better[0].turn.move.cards)
        for step in self.better[1:]:
            event = step.events[0]
            is_own_answer = isinstance(event, Answered) and event.seat == self.seat
            used = kept.intersection(step.turn.move.cards)
            if is_own_answer and used and step.state.to_move == self.seat:
                return tuple(sorted(used))
        return ()

    def _telling_answers(self, defender: int) -> Iterator[tuple[_LineAnswer, _LineAnswer]]:
        """Pairs of matching answers that go worse for the player in the played line.

        Either the defender beats everything there but takes cards in the better line, or the player
        takes cards there but beats everything in the better line. A pair counts only if it has a
        card that the two moves treat differently, and no card that the two lines draw differently.
        """
        at_issue = _cards_moved(self.played[0]) ^ _cards_moved(self.better[0])
        lucky = {card for _seat, card in _draws(self.played) ^ _draws(self.better)}
        for seat in (defender, self.seat):
            matching = zip(_answers(self.played, seat), _answers(self.better, seat), strict=False)
            for was, would_be in matching:
                taken, beaten = (was, would_be) if seat == self.seat else (would_be, was)
                differs = taken.event.taken and not beaten.event.taken
                cards = {*_cards_in(was.event), *_cards_in(would_be.event)}
                if differs and cards & at_issue and not cards & lucky:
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
        if self._own_trumps(self.better) > self._own_trumps(self.played):
            return Gain.TRUMPS
        has_fewer = len(self._last_hand(self.better)) < len(self._last_hand(self.played))
        return Gain.FEWER_CARDS if has_fewer and not self._has_lucky_trumps() else None

    def _own_trumps(self, line: Steps) -> set[Card]:
        """The trumps that the player holds at the end of the line and did not gain on the way.

        Trumps that the line's first move picks up are the player's own.
        """
        first = line[0]
        draws = (event for event in first.events if isinstance(event, Drew))
        drawn = {card for draw in draws for card in (*draw.cards, *draw.shown)}
        own = {*first.state.hands[self.seat], *first.turn.move.cards} - drawn
        return {card for card in self._last_hand(line) if card.suit == first.state.trump} & own

    def _last_hand(self, line: Steps) -> Cards:
        return line[-1].state.hands[self.seat]


def played_on(state: State, history: tuple[Turn, ...], move: Move, advice: str) -> Steps:
    """Play `move`, let the coach play on for every seat, and return the new steps.

    Play stops when the line is long enough, the mover is out or the game is over.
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
        move = _quick_move(state.view(state.to_move, history), advice)


def _line_length(view: View) -> int:
    """How many moves a line from this position may have."""
    if view.left_to_draw <= LATE:
        return LONGEST_LINE
    if view.table:  # The line starts with an answer, so one more move completes its last bout.
        return SHORT_LINE + 1
    return SHORT_LINE


def _quick_move(view: View, advice: str) -> Move:
    """The coach's move, chosen quickly. It searches only in an ending with all cards known."""
    rng = move_rng(0, view)
    effort = 1.0 if is_open_ending(view) else 0.0
    best = options(view, rng, collector=advice == "collector", effort=effort)[0]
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


def _answers(steps: Steps, seat: int) -> Iterator[_LineAnswer]:
    """The seat's answers early in a line, after the line's first move."""
    for moves, step in enumerate(steps[1:SHORT_LINE], start=2):
        event = step.events[0]
        if isinstance(event, Answered) and event.seat == seat:
            yield _LineAnswer(moves, event)


def _cards_moved(step: Step) -> set[Card]:
    """The cards that a move plays from the hand, and those that it picks up."""
    event = step.events[0]
    taken = event.taken if isinstance(event, Answered) else ()
    return {*step.turn.move.cards, *taken}


def _cards_in(answer: Answered) -> Cards:
    return (*answer.discarded, *answer.taken)


def _answer_in_words(answer: Answered, names: Sequence[str], name: Namer) -> str:
    """An answer in words, such as "Fox takes ♦3"."""
    told = _("{name} takes {cards}") if answer.taken else _("{name} beats {cards}")
    cards = answer.taken or answer.beaten
    return told.format(name=names[answer.seat], cards=some_objects(cards, name))
