"""Making a move: a state and a move give the next state, and the events that happened."""

from dataclasses import replace

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import Cards, joined, without
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Answer, Move, Phase
from mustamaija_tui.engine.state import State
from mustamaija_tui.engine.view import next_seat, with_item

Transition = tuple[State, ev.Events]  # The next state, and what happened on the way to it.


def play(state: State, move: Move) -> Transition:
    """Make a move for the player whose turn it is, or raise `IllegalMove`.

    The events include secret cards. Filter them with `seen_by` before showing them to a player.
    """
    seat = state.to_move
    check_move(state.view(seat), move)
    assert seat is not None
    next_phase: Phase = "lead"
    keeps_turn = False
    events: ev.Events
    if isinstance(move, Answer):
        # A defender who beats every card leads next.
        keeps_turn = len(move.pairs) == len(state.table)
        state, events = _answer(state, seat, move)
    elif move.cards:
        next_phase = "answer"
        state, events = _challenge(state, seat, move.cards)
    else:  # A lead of no cards is a pass.
        state, events = _end_turn(state, seat, keeps_turn, next_phase)
        return state, (ev.Passed(seat), *events)
    state, drawing = _draw(state, seat)
    state, ending = _end_turn(state, seat, keeps_turn, next_phase)
    return state, events + drawing + ending


def resign(state: State, seat: int) -> Transition:
    """End the game with this seat as the loser. It need not be their turn.

    The other players who still hold cards are placed by hand size, the smallest hand first.
    """
    if state.phase == "over" or seat in state.out:
        raise IllegalMove("game_over")
    others = (other for other, hand in enumerate(state.hands) if hand and other != seat)
    out = (*state.out, *sorted(others, key=lambda other: len(state.hands[other])))
    over = replace(state, out=out, phase="over", to_move=None, loser=seat)
    return over, (ev.Resigned(seat, out), ev.Ended(seat))


def _challenge(state: State, seat: int, cards: Cards) -> Transition:
    """Put the led cards on the table. If trump is still hidden, this reveals it."""
    events: ev.Events = (ev.Challenged(seat, cards),)
    if state.trump_hidden:
        events += (ev.TrumpShown(state.trump, state.turned),)
    state = _change_hand(state, seat, lost=cards)
    return replace(state, table=cards, trump_hidden=False), events


def _answer(state: State, seat: int, answer: Answer) -> Transition:
    """Discard the beaten cards and their beaters. The defender picks up the other led cards."""
    event = ev.Answered(seat, answer.pairs, without(state.table, answer.beaten))
    state = _change_hand(state, seat, lost=answer.cards, shown=event.taken)
    return replace(state, table=(), discarded=joined(state.discarded, event.discarded)), (event,)


def _draw(state: State, seat: int) -> Transition:
    """Refill the seat's hand, as far as the pile allows."""
    wanted = max(0, state.rules.hand_size - len(state.hands[seat]))
    cards = state.stock[:wanted]
    # The face-up trump is drawn last, when the face-down cards have run out.
    turned = state.turned if len(cards) < wanted and state.rules.draw_turned else None
    event = ev.Drew(seat, len(cards), cards, turned)
    if not event.total:
        return state, ()
    state = _change_hand(state, seat, secret=cards, shown=event.shown)
    still_turned = None if turned else state.turned
    return replace(state, stock=state.stock[wanted:], turned=still_turned), (event,)


def _end_turn(state: State, seat: int, keeps_turn: bool, phase: Phase) -> Transition:
    """End the turn of `seat`, who goes out if their hand is empty.

    The next turn, in this `phase`, goes to the next player unless the seat `keeps_turn`. If only
    one player is left, the game ends with them as the loser.
    """
    events: ev.Events = ()
    out = state.out
    seats = len(state.hands)
    if not state.hands[seat]:
        out = (*out, seat)
        events = (ev.WentOut(seat),)
        keeps_turn = False
    mover = seat if keeps_turn else next_seat(seat, seats, out)
    if len(out) == seats - 1:
        over = replace(state, out=out, phase="over", to_move=None, loser=mover)
        return over, (*events, ev.Ended(mover))
    state = replace(state, out=out, phase=phase, to_move=mover)
    return state, (*events, ev.TurnBegan(mover, phase))


def _change_hand(
    state: State, seat: int, lost: Cards = (), secret: Cards = (), shown: Cards = ()
) -> State:
    """Remove the `lost` cards from a seat's hand, and add the `secret` and `shown` cards.

    Everyone sees the `shown` cards, so they are added to the seat's `known` cards too.
    """
    hand = joined(without(state.hands[seat], lost), secret + shown)
    known = joined(without(state.known[seat], lost), shown)
    return replace(
        state, hands=with_item(state.hands, seat, hand), known=with_item(state.known, seat, known)
    )
