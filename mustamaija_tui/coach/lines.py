"""What followed a move, beside what would have followed a better one with the cards as they lay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.coach.counting import LATE, rivals
from mustamaija_tui.coach.wording import some_cards
from mustamaija_tui.engine.events import Answered
from mustamaija_tui.engine.game import Game, Step
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import N_, _, ngettext

# All of these count moves.
SHORT_LINE = 8  # Further on, the draws would matter more than the move.
SHORTEST_COMPARED = 3  # The hands that two lines leave are not compared any sooner.
LONGEST_LINE = 60  # Late in a game, a line goes on until the player is out or has lost.
LONGEST_HISTORY = 300  # The coach looks at no more past moves. Ordinary games are much shorter.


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


Steps = tuple[Step, ...]


class _LineAnswer(NamedTuple):
    """An answer that is made within a line."""

    moves: int  # The length of the line up to and including it.
    event: Answered


@dataclass(frozen=True, slots=True)
class LinePair:
    """Two ways on from a fault: what followed it, and what would have followed a better move.

    Both stop once the difference shows. Only their own steps are kept, since a long game may have
    thousands of lines.
    """

    game: Game
    index: int  # Of the fault among the game's moves.
    followed_steps: Steps
    better_steps: Steps
    # The first answer that goes badly for the player in the followed line, and the matching answer
    # that goes well in the better line. Empty if there is no such pair.
    turning_point: tuple[Answered, ...] = ()

    @property
    def seat(self) -> int:
        return self.game.steps[self.index].turn.seat

    @property
    def followed(self) -> Game:
        return self._game_with(self.followed_steps)

    @property
    def better(self) -> Game:
        return self._game_with(self.better_steps)

    @staticmethod
    def of(game: Game, index: int, better: Steps) -> "LinePair":
        """The two lines for the fault at `index`, cut short once their difference is visible.

        `better` holds the steps of the better line, as `played_on` returns them.
        """
        seat = game.steps[index].turn.seat
        view = game.after(index).state.view(seat)
        followed = _until_out(game.steps[index : index + _line_length(view)], seat)
        was_out = seat in followed[-1].state.out
        would_be_out = seat in better[-1].state.out
        defender = rivals(view)[0]
        turning_point = min(_turning_points(followed, better, defender), default=None)
        if turning_point:
            was, would_be = turning_point
            # If the player gets out in only one line, both stay whole, so that this can be seen.
            if was_out == would_be_out:
                followed = followed[: was.moves]
                better = better[: would_be.moves]
            return LinePair(game, index, followed, better, (was.event, would_be.event))
        whole = LinePair(game, index, followed, better)
        if was_out or would_be_out or better[-1].state.phase == "over":
            return whole
        # Cut at the first point where the better line has left a better hand. Any later
        # difference may have been caused by other moves.
        for moves in range(SHORTEST_COMPARED, min(len(followed), len(better))):
            cut = LinePair(game, index, followed[:moves], better[:moves])
            if cut._hands_compared():
                return cut
        return whole

    def difference(self, names: Sequence[str], name: Namer = card_sign) -> str:
        """One sentence on how the two lines differ for the player."""
        player = names[self.seat]
        if self.seat in self.followed.state.out:
            luck = N_("Luck decided: as the cards lay, {name} gets out even after the worse move.")
            return _(luck, name=player)
        # `told` is empty or has two phrases: one for the followed line and one for the better.
        told = [_answer_in_words(each, names, name) for each in self.turning_point]
        if self.seat in self.better.state.out:
            told = self._endings(told, player, name)
        elif self.better.over:
            luck = N_("Luck decided: as the cards lay, {name} loses even after the better move.")
            return _(luck, name=player)
        elif not told and self._hands_compared():
            held, would_hold = self._hands_compared()
            told = [_("{name} soon has {cards}", name=player, cards=held), would_hold]
        if not told:
            return _("Luck decided: as the cards lay, the better move gains nothing for a while.")
        then, instead = told
        return _("{then}; after the better move, {instead}.", then=then, instead=instead)

    def _endings(self, answers: list[str], player: str, name: Namer) -> list[str]:
        """Two phrases on how the player ends up: in the followed line, and in the better line.

        This is for when the player gets out only in the better line. `answers` is the turning
        point of each line in words, or empty if there is no turning point.
        """
        bad_end = _("is left with Maija") if self.followed.over else _("is still in the game")
        if not answers:
            last = some_cards(tuple(sorted(self.better_steps[-1].turn.move.cards)), name)
            goes_out = _("{name} goes out with {cards}", name=player, cards=last)
            return [f"{player} {bad_end}", goes_out]
        # If the answer is the player's own, the phrase already begins with the player's name.
        is_own = self.turning_point[0].seat == self.seat
        words = _("{first} and {then}") if is_own else _("{first}, and {name} {then}")
        followed_answer, better_answer = answers
        return [
            words.format(first=followed_answer, name=player, then=bad_end),
            words.format(first=better_answer, name=player, then=_("gets out")),
        ]

    def _hands_compared(self) -> list[str]:
        """The player's hand at the end of each line, in words such as ["1 trump", "3 trumps"].

        The list is empty unless the better line leaves the player more trumps or fewer cards.
        """
        last = min(len(self.followed_steps), len(self.better_steps)) - 1
        hand = self.followed_steps[last].state.hands[self.seat]
        better_hand = self.better_steps[last].state.hands[self.seat]
        trump = self.game.start.trump
        trumps = sum(card.suit == trump for card in hand)
        better_trumps = sum(card.suit == trump for card in better_hand)
        if better_trumps > trumps:
            return [ngettext("{n} trump", "{n} trumps", n) for n in (trumps, better_trumps)]
        if len(better_hand) < len(hand):
            return [ngettext("{n} card", "{n} cards", n) for n in (len(hand), len(better_hand))]
        return []

    def _game_with(self, steps: Steps) -> Game:
        """The game up to the fault, continued with `steps`."""
        return Game(self.game.rules, self.game.start, self.game.steps[: self.index] + steps)


def played_on(game: Game, move: Move, advice: str) -> Steps:
    """Play `move`, let the coach play on for every seat, and return the new steps.

    Play stops when the line is long enough, the mover is out or the game is over.
    """
    first = len(game.steps)
    view = game.state.view(game.state.to_move)
    end = first + _line_length(view)
    game = game.play(move)
    while len(game.steps) < end and not (game.over or view.seat in game.state.out):
        game = game.play(_quick_move(game, advice))
    return game.steps[first:]


def _line_length(view: View) -> int:
    """How many moves a line from this position may have."""
    if view.left_to_draw <= LATE:
        return LONGEST_LINE
    if view.table:  # The line starts with an answer, so one more move completes its last bout.
        return SHORT_LINE + 1
    return SHORT_LINE


def _quick_move(game: Game, advice: str) -> Move:
    """The coach's move, chosen quickly. It searches only in an ending with all cards known."""
    view = game.view(game.state.to_move)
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


def _turning_points(
    followed: Steps, better: Steps, defender: int
) -> Iterator[tuple[_LineAnswer, _LineAnswer]]:
    """Pairs of matching answers that go worse for the player in `followed` than in `better`.

    Either the defender beats everything in `followed` but takes cards in `better`, or the player
    takes cards in `followed` but beats everything in `better`.
    """
    player = better[0].turn.seat
    for was, would_be in zip(
        _answers(followed, defender), _answers(better, defender), strict=False
    ):
        if not was.event.taken and would_be.event.taken:
            yield was, would_be
    for was, would_be in zip(_answers(followed, player), _answers(better, player), strict=False):
        if was.event.taken and not would_be.event.taken:
            yield was, would_be


def _answers(steps: Steps, seat: int) -> Iterator[_LineAnswer]:
    """The seat's answers early in a line, after the line's first move."""
    for moves, step in enumerate(steps[1:SHORT_LINE], start=2):
        event = step.events[0]
        if isinstance(event, Answered) and event.seat == seat:
            yield _LineAnswer(moves, event)


def _answer_in_words(answer: Answered, names: Sequence[str], name: Namer) -> str:
    """An answer in words, such as "Fox takes ♦3"."""
    told = _("{name} takes {cards}") if answer.taken else _("{name} beats {cards}")
    cards = answer.taken or answer.beaten
    return told.format(name=names[answer.seat], cards=some_cards(cards, name))
