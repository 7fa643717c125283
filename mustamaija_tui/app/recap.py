"""A short review of one player's game, for a small screen: a few faults, each told in full."""

from typing import NamedTuple

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.engine.game import Game
from mustamaija_tui.text.cards import card_list, suit_name
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator

_MOST_FAULTS = 3


class ToldMove(NamedTuple):
    """A move in words, and the seat that made it."""

    seat: int
    text: str


class Sequel(NamedTuple):
    """How the game went on from a fault, or how it would have."""

    title: str
    moves: tuple[ToldMove, ...]


class ToldFault(NamedTuple):
    """A move that the coach did not approve of."""

    number: int  # Of the move, counting from 1.
    heading: str
    hand: str  # The cards that the player held before it.
    trump: str
    move: str
    explanation: str
    difference: str  # Between the two sequels.
    sequels: tuple[Sequel, ...]


class Recap(NamedTuple):
    """A player's accuracy, and their costliest faults in the order in which they were made."""

    summary: str
    faults: tuple[ToldFault, ...]
    praise: str  # It is said when the player made decisions, and none was a fault.


def recap_of(review: Review) -> Recap:
    """The recap for the review's subject, all of whose moves must have been judged."""
    seat = review.subject
    costliest_first = sorted(review.faults().values(), key=lambda fault: fault.cost, reverse=True)
    chosen = sorted(costliest_first[:_MOST_FAULTS], key=lambda fault: fault.index)
    deserves_praise = not chosen and review.analysis.accuracy(seat) is not None
    return Recap(
        summary=f"{review.names[seat]}: {review.analysis.summary(seat)}.",
        faults=tuple(_tell_fault(review, fault) for fault in chosen),
        praise=review.no_mistakes(seat) if deserves_praise else "",
    )


def _tell_fault(review: Review, fault: Judgement) -> ToldFault:
    """One fault in words, with what followed it and what would have followed the better move."""
    game = review.record.game
    line = review.analysis.lines[fault.index]
    narrator = Narrator(review.names, review.subject)
    followed = _with_stand_in_notes(
        review, _tell_moves(line.followed, fault.index, narrator), fault.index
    )
    better = _tell_moves(line.better, fault.index, narrator)
    which_move = _("Move {n} of {total}.", n=fault.index + 1, total=review.length)
    return ToldFault(
        number=fault.index + 1,
        heading=f"{which_move} {fault.label()}",
        hand=card_list(game.after(fault.index).view(review.subject).hand),
        trump=suit_name(game.start.trump),
        move=followed[0].text,
        explanation=fault.explanation(),
        difference=line.difference(review.names),
        sequels=(Sequel(_("What followed"), followed), Sequel(_("After the better move"), better)),
    )


def _with_stand_in_notes(
    review: Review, moves: tuple[ToldMove, ...], first: int
) -> tuple[ToldMove, ...]:
    """The recorded moves from index `first` on, with a note after each that a stand-in made."""
    return tuple(
        ToldMove(move.seat, f"{move.text} {review.stand_in_note(number)}".strip())
        for number, move in enumerate(moves, start=first + 1)
    )


def _tell_moves(game: Game, first: int, narrator: Narrator) -> tuple[ToldMove, ...]:
    """The game's moves in words, from the move at index `first` to the end."""
    return tuple(
        ToldMove(step.turn.seat, " ".join(narrator.tell(step.events[0])))
        for step in game.steps[first:]
    )
