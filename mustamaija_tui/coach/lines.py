"""What followed a move, beside what would have followed a better one with the cards as they lay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mustamaija_tui.bots.evaluation import options
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.bots.levels import move_rng
from mustamaija_tui.bots.repetition import unless_looping
from mustamaija_tui.coach.counting import LATE, rivals
from mustamaija_tui.coach.reasons import some_cards
from mustamaija_tui.engine.events import Answered
from mustamaija_tui.engine.game import Game, Step
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import N_, _, ngettext

SHORT_LINE = 8  # Moves. Further on, the draws would matter more than the move.
SOONEST_LOOK = 3  # Moves, before the hands that the lines leave are compared.
LONGEST_LINE = 60  # Late in a game, a line goes on until the player is out or has lost.
REMEMBERED = 300  # Moves. An ordinary game is much shorter.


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


@dataclass(frozen=True, slots=True)
class Line:
    """Two ways on from the move `index` of the `game`, which stop once that move has told.

    Only their own steps are kept, since a long game may have thousands of lines.
    `turning` is the first answer that goes against the player in the one and for them in the other.
    """

    game: Game
    index: int
    followed_steps: Steps
    better_steps: Steps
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
    def of(game: Game, index: int, better: Steps) -> "Line":
        """`better` is what `played_on` gives for the better move."""
        seat = game.steps[index].turn.seat
        view = game.after(index).state.view(seat)
        followed = game.steps[index : index + _longest(view)]
        gets_out = (moves for moves, step in enumerate(followed, 1) if seat in step.state.out)
        followed = followed[: next(gets_out, None)]
        was_out = seat in followed[-1].state.out
        would_be_out = seat in better[-1].state.out
        if turning := min(_turnings(followed, better, rivals(view)[0]), default=None):
            (ends, answer), (better_ends, better_answer) = turning
            if was_out == would_be_out:
                followed = followed[:ends]
                better = better[:better_ends]
            return Line(game, index, followed, better, (answer, better_answer))
        whole = Line(game, index, followed, better)
        if was_out or would_be_out or better[-1].state.phase == "over":
            return whole
        # The later it is, the more the hands owe to other moves than this one.
        moments = range(SOONEST_LOOK, min(len(followed), len(better)))
        cuts = (Line(game, index, followed[:n], better[:n]) for n in moments)
        return next((cut for cut in cuts if cut._holdings()), whole)

    def difference(self, names: Sequence[str], name: Namer = card_sign) -> str:
        """In one sentence."""
        seat, player, was, would_be = self.seat, names[self.seat], self.followed, self.better
        told = [_answer(each, names, name) for each in self.turning]
        if seat in was.state.out:
            luck = N_("Luck decided: as the cards lay, {name} gets out even after the worse move.")
            return _(luck, name=player)
        if seat in would_be.state.out:
            told = self._endings(told, player, name)
        elif would_be.over:
            luck = N_("Luck decided: as the cards lay, {name} loses even after the better move.")
            return _(luck, name=player)
        elif not told and (held := self._holdings()):
            told = [_("{name} soon has {cards}", name=player, cards=held[0]), held[1]]
        if told:
            return _("{then}; after the better move, {instead}.", then=told[0], instead=told[1])
        return _("Luck decided: as the cards lay, the better move gains nothing for a while.")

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
        lines = self.followed_steps, self.better_steps
        last = min(map(len, lines)) - 1
        trump = self.game.start.trump
        hands = [steps[last].state.hands[self.seat] for steps in lines]
        had, would_have = (sum(card.suit == trump for card in hand) for hand in hands)
        if would_have > had:
            return [ngettext("{n} trump", "{n} trumps", n) for n in (had, would_have)]
        if len(hands[1]) < len(hands[0]):
            return [ngettext("{n} card", "{n} cards", len(hand)) for hand in hands]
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
    if view.left_to_draw <= LATE:
        return LONGEST_LINE
    return SHORT_LINE + 1 if view.table else SHORT_LINE


def _at_a_glance(game: Game, advice: str) -> Move:
    """The coach's move without a search, unless the ending can be solved."""
    view = game.view(game.state.to_move)
    rng, effort = move_rng(0, view), float(is_open_ending(view))
    best = options(view, rng, collector=advice == "collector", effort=effort)[0]
    return unless_looping(view, best.move, rng)


def _turnings(
    followed: Steps, better: Steps, defender: int
) -> Iterator[tuple[tuple[int, Answered], tuple[int, Answered]]]:
    """Each answer comes with the number of moves up to and including it."""

    def answers(steps: Steps, by: int) -> Iterator[tuple[int, Answered]]:
        for moves, step in enumerate(steps[1:SHORT_LINE], 2):
            if isinstance(event := step.events[0], Answered) and event.seat == by:
                yield moves, event

    seat = better[0].turn.seat
    for by in (defender, seat):
        for was, would_be in zip(answers(followed, by), answers(better, by), strict=False):
            if (bool(was[1].taken), bool(would_be[1].taken)) == (by == seat, by != seat):
                yield was, would_be


def _answer(answer: Answered, names: Sequence[str], name: Namer) -> str:
    told = _("{name} takes {cards}") if answer.taken else _("{name} beats {cards}")
    cards = answer.taken or answer.beaten
    return told.format(name=names[answer.seat], cards=some_cards(cards, name))
