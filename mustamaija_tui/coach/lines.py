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
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import N_, _, ngettext

SHORT_LINE = 8  # Moves. Further on, the draws would matter more than the move.
SOONEST_LOOK = 3  # Moves, before the hands that the lines leave are compared.
LONGEST_LINE = 60  # Late in a game, a line goes on until the player is out or has lost.


@dataclass(frozen=True, slots=True)
class Line:
    """Two games that part at the move `index` of the `seat`, and stop once that has told.

    `turning` is the first answer that goes against the player in the one and for them in the other.
    """

    index: int
    seat: int
    followed: Game
    better: Game
    turning: tuple[Answered, ...] = ()

    @staticmethod
    def of(game: Game, index: int, move: Move, advice: str) -> "Line":
        seat, better = game.steps[index].turn.seat, game.after(index).play(move)
        view = game.after(index).view(seat)
        end = index + (LONGEST_LINE if view.left_to_draw <= LATE else SHORT_LINE + bool(view.table))
        while len(better.steps) < end and not (better.over or seat in better.state.out):
            better = better.play(_at_a_glance(better, advice))
        steps = enumerate(game.steps[index:end], index + 1)
        followed = game.after(next((n for n, step in steps if seat in step.state.out), end))
        if turning := min(_turnings(followed, better, index, rivals(view)[0]), default=None):
            (ends, answer), (better_ends, better_answer) = turning
            if (seat in followed.state.out) == (seat in better.state.out):
                followed, better = followed.after(ends), better.after(better_ends)
            return Line(index, seat, followed, better, (answer, better_answer))
        whole = Line(index, seat, followed, better)
        if seat in followed.state.out or seat in better.state.out or better.over:
            return whole
        # The later it is, the more the hands owe to other moves than this one.
        moments = range(index + SOONEST_LOOK, min(len(followed.steps), len(better.steps)))
        cuts = (Line(index, seat, followed.after(n), better.after(n)) for n in moments)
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
            last = some_cards(tuple(sorted(self.better.moves[-1].cards)), name)
            return [f"{player} {then}", _("{name} goes out with {cards}", name=player, cards=last)]
        is_own = self.turning[0].seat == self.seat
        words = _("{first} and {then}") if is_own else _("{first}, and {name} {then}")
        both = zip(answers, (then, _("gets out")), strict=True)
        return [words.format(first=first, name=player, then=end) for first, end in both]

    def _holdings(self) -> list[str]:
        """What the player holds at the end of each line, if the better one leaves a better hand."""
        games = self.followed, self.better
        moves, trump = min(len(game.steps) for game in games), self.better.start.trump
        hands = [game.after(moves).state.hands[self.seat] for game in games]
        had, would_have = (sum(card.suit == trump for card in hand) for hand in hands)
        if would_have > had:
            return [ngettext("{n} trump", "{n} trumps", n) for n in (had, would_have)]
        if len(hands[1]) < len(hands[0]):
            return [ngettext("{n} card", "{n} cards", len(hand)) for hand in hands]
        return []


def _at_a_glance(game: Game, advice: str) -> Move:
    """The coach's move without a search, unless the ending can be solved."""
    view = game.view(game.state.to_move)
    rng, effort = move_rng(0, view), float(is_open_ending(view))
    best = options(view, rng, collector=advice == "collector", effort=effort)[0]
    return unless_looping(view, best.move, rng)


def _turnings(
    followed: Game, better: Game, index: int, defender: int
) -> Iterator[tuple[tuple[int, Answered], tuple[int, Answered]]]:
    """Each answer comes with the number of moves up to and including it."""

    def answers(game: Game, by: int) -> Iterator[tuple[int, Answered]]:
        for moves, step in enumerate(game.steps[index + 1 : index + SHORT_LINE], index + 2):
            if isinstance(event := step.events[0], Answered) and event.seat == by:
                yield moves, event

    seat = better.steps[index].turn.seat
    for by in (defender, seat):
        for was, would_be in zip(answers(followed, by), answers(better, by), strict=False):
            if (bool(was[1].taken), bool(would_be[1].taken)) == (by == seat, by != seat):
                yield was, would_be


def _answer(answer: Answered, names: Sequence[str], name: Namer) -> str:
    told = _("{name} takes {cards}") if answer.taken else _("{name} beats {cards}")
    cards = answer.taken or answer.beaten
    return told.format(name=names[answer.seat], cards=some_cards(cards, name))
