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
SOONEST_LOOK = 3  # The hands that two lines leave are not compared any sooner.
LONGEST_LINE = 60  # Late in a game, a line goes on until the player is out or has lost.
REMEMBERED = 300  # The longest history that is thought about. An ordinary game is much shorter.


def with_short_history(game: Game, moves: int) -> Game:
    """The game after so many moves, with only the first of them and the latest in its history.

    Thinking about a position then costs the same, however long the game has gone on. The first
    move tells who led first, and the latest ones whether cards are going round.
    """
    if moves <= REMEMBERED:
        return game.after(moves)
    latest = game.steps[moves - REMEMBERED + 1 : moves]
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
    # The first answer that goes against the player in the one line and for them in the other, as
    # it is in each. Empty if there is none.
    turning: tuple[Answered, ...] = ()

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
        """Both lines, cut where they differ. `better` is what `played_on` gives."""
        seat = game.steps[index].turn.seat
        view = game.after(index).state.view(seat)
        followed = _until_out(game.steps[index : index + _longest(view)], seat)
        was_out = seat in followed[-1].state.out
        would_be_out = seat in better[-1].state.out
        turning = min(_turnings(followed, better, rivals(view)[0]), default=None)
        if turning:
            was, would_be = turning
            if was_out == would_be_out:
                followed = followed[: was.moves]
                better = better[: would_be.moves]
            return LinePair(game, index, followed, better, (was.event, would_be.event))
        whole = LinePair(game, index, followed, better)
        if was_out or would_be_out or better[-1].state.phase == "over":
            return whole
        # The soonest difference is best: later on, the hands owe more to other moves than this one.
        for moves in range(SOONEST_LOOK, min(len(followed), len(better))):
            cut = LinePair(game, index, followed[:moves], better[:moves])
            if cut._holdings():
                return cut
        return whole

    def difference(self, names: Sequence[str], name: Namer = card_sign) -> str:
        """One sentence on how the two lines differ for the player."""
        player = names[self.seat]
        if self.seat in self.followed.state.out:
            luck = N_("Luck decided: as the cards lay, {name} gets out even after the worse move.")
            return _(luck, name=player)
        told = [_answer(each, names, name) for each in self.turning]
        if self.seat in self.better.state.out:
            told = self._endings(told, player, name)
        elif self.better.over:
            luck = N_("Luck decided: as the cards lay, {name} loses even after the better move.")
            return _(luck, name=player)
        elif not told and self._holdings():
            held, would_hold = self._holdings()
            told = [_("{name} soon has {cards}", name=player, cards=held), would_hold]
        if not told:
            return _("Luck decided: as the cards lay, the better move gains nothing for a while.")
        then, instead = told
        return _("{then}; after the better move, {instead}.", then=then, instead=instead)

    def _endings(self, answers: list[str], player: str, name: Namer) -> list[str]:
        """How each line ends for the player, who gets out only in the better one."""
        then = _("is left with Maija") if self.followed.over else _("is still in the game")
        if not answers:
            last = some_cards(tuple(sorted(self.better_steps[-1].turn.move.cards)), name)
            return [f"{player} {then}", _("{name} goes out with {cards}", name=player, cards=last)]
        is_own = self.turning[0].seat == self.seat
        words = _("{first} and {then}") if is_own else _("{first}, and {name} {then}")
        both = zip(answers, (then, _("gets out")), strict=True)
        return [words.format(first=first, name=player, then=end) for first, end in both]

    def _holdings(self) -> list[str]:
        """What the player holds at the end of each line, if the better one leaves a better hand."""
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
        return Game(self.game.rules, self.game.start, self.game.steps[: self.index] + steps)


def played_on(game: Game, move: Move, advice: str) -> Steps:
    """The move and the coach's play after it, for as long as a line may be."""
    first = len(game.steps)
    view = game.state.view(game.state.to_move)
    end = first + _longest(view)
    game = game.play(move)
    while len(game.steps) < end and not (game.over or view.seat in game.state.out):
        game = game.play(_at_a_glance(game, advice))
    return game.steps[first:]


def _longest(view: View) -> int:
    """How many moves a line from this position may have."""
    if view.left_to_draw <= LATE:
        return LONGEST_LINE
    return SHORT_LINE + 1 if view.table else SHORT_LINE


def _at_a_glance(game: Game, advice: str) -> Move:
    """The coach's move without a search, unless the ending can be solved."""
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


def _turnings(
    followed: Steps, better: Steps, defender: int
) -> Iterator[tuple[_LineAnswer, _LineAnswer]]:
    """The answers that go against the player in the followed line, and for them in the better."""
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
    for moves, step in enumerate(steps[1:SHORT_LINE], 2):
        event = step.events[0]
        if isinstance(event, Answered) and event.seat == seat:
            yield _LineAnswer(moves, event)


def _answer(answer: Answered, names: Sequence[str], name: Namer) -> str:
    """An answer in words, such as "Fox takes ♦3"."""
    told = _("{name} takes {cards}") if answer.taken else _("{name} beats {cards}")
    cards = answer.taken or answer.beaten
    return told.format(name=names[answer.seat], cards=some_cards(cards, name))
