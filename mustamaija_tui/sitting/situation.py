"""What anyone can tell by looking at the table. Only a view's latest moves are ever read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import MAIJA, without
from mustamaija_tui.engine.moves import Answer, Lead
from mustamaija_tui.engine.view import View, next_seat
from mustamaija_tui.text.cards import Namer, card_list, card_sign
from mustamaija_tui.text.inflection import went_out_as
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.narration import Narrator, place_name

Role = Literal["leads", "answers", "skipped", "lost"]

_ROLES = N_("leads"), N_("answers"), N_("skipped"), N_("lost")  # Listed for the translator.
_ROUNDS_REMEMBERED = 2


@dataclass(frozen=True, slots=True)
class SeatState:
    """What is shown at one seat."""

    cards: int
    role: Role | None
    place: int | None  # In the finishing order, once the seat is out.
    maija: bool  # Everyone knows that the seat holds her.
    deed: str  # Its latest move, such as "took 2".

    @property
    def status(self) -> str:
        """In a word or two: "answers", "skipped", "out, 2nd"."""
        if self.place:
            return _("out, {place}", place=place_name(self.place))
        return _(self.role) if self.role else ""


@dataclass(frozen=True, slots=True)
class Moment:
    """Something that the whole table should notice."""

    kind: Literal["maija", "pile", "out"]
    seat: int
    place: int = 0

    def text(self, narrator: Narrator) -> str:
        match self.kind:
            case "maija":
                wordings = _("Maija is yours now!"), _("{name} gets Maija!")
                return narrator.about(self.seat, wordings)
            case "out":
                wordings = _("You are out, {place}!"), _("{name} is out, {place}!")
                return narrator.about(self.seat, wordings, place=went_out_as(self.place))
            case "pile":
                return _("The pile is empty!")


def facing_text(view: View, narrator: Narrator) -> str:
    """Who leads to whom, in the bout that is on the table or about to be."""
    if view.to_move is None:
        return ""
    if view.phase == "answer":
        leader = view.history[-1].seat
        defender = view.to_move
    else:
        leader = view.to_move
        defender = next_seat(leader, len(view.hand_sizes), view.out)
    names = narrator.names
    if narrator.you == leader:
        return _("You lead to {defender}.", defender=names[defender])
    if narrator.you == defender:
        return _("{leader} leads to you.", leader=names[leader])
    return _("{leader} leads to {defender}.", leader=names[leader], defender=names[defender])


def last_bout(view: View) -> ev.Answered | None:
    """The latest answer, if one was made in the last few rounds."""
    answers = (move for _seat, move in _recent_moves(view) if isinstance(move, ev.Answered))
    return next(answers, None)


def bout_text(bout: ev.Answered, narrator: Narrator, card: Namer | None = card_sign) -> str:
    """A sentence on what a defender beat and took, in the past tense.

    `card` is the function that names a card. If it is None, only the numbers of cards are told.
    """
    if bout.pairs and bout.taken:
        wordings = (
            _("You beat {beaten} and took {taken}."),
            _("{name} beat {beaten} and took {taken}."),
        )
    elif bout.pairs:
        wordings = _("You beat {beaten}."), _("{name} beat {beaten}.")
    else:
        wordings = _("You took {taken}."), _("{name} took {taken}.")
    beaten = card_list(bout.beaten, card) if card else str(len(bout.beaten))
    taken = card_list(bout.taken, card) if card else str(len(bout.taken))
    return narrator.about(bout.seat, wordings, beaten=beaten, taken=taken)


def seat_states(view: View) -> list[SeatState]:
    """What is shown at each seat."""
    latest_moves: dict[int, Lead | ev.Answered] = {}
    for seat, move in _recent_moves(view):
        latest_moves.setdefault(seat, move)  # The newest comes first, and is the one to keep.
    roles: dict[int | None, Role] = {}
    roles[view.to_move] = "leads" if view.phase == "lead" else "answers"
    if view.loser is not None:
        roles[view.loser] = "lost"
    elif (bout := last_bout(view)) and bout.taken:
        roles.setdefault(bout.seat, "skipped")  # Whoever takes cards misses their lead.
    deeds = {seat: _deed_text(move) for seat, move in latest_moves.items() if seat not in view.out}
    return [
        SeatState(
            cards=cards,
            role=None if seat in view.out else roles.get(seat),
            place=view.out.index(seat) + 1 if seat in view.out else None,
            maija=MAIJA in view.known[seat] or seat == view.loser,
            deed=deeds.get(seat, ""),
        )
        for seat, cards in enumerate(view.hand_sizes)
    ]


def moments(events: ev.Events, after: View) -> list[Moment]:
    """The notable things in one move's events: Maija is taken, the pile ends or a seat goes out."""
    found = []
    for event in events:
        match event:
            case ev.Answered(seat, _pairs, taken) if MAIJA in taken:
                found.append(Moment("maija", seat))
            case ev.Drew(seat) if not after.left_to_draw:
                found.append(Moment("pile", seat))
            case ev.WentOut(seat):
                found.append(Moment("out", seat, after.out.index(seat) + 1))
    return found


def _recent_moves(view: View) -> Iterator[tuple[int, Lead | ev.Answered]]:
    """The moves of the last few rounds, each with its seat, newest first.

    An answer is given as an `Answered` event, which also has the cards that were taken.
    """
    moves_per_round = 2 * len(view.hand_sizes)  # Each seat answers and leads.
    turns = view.history[-_ROUNDS_REMEMBERED * moves_per_round :]
    for index in reversed(range(len(turns))):
        seat = turns[index].seat
        move = turns[index].move
        if not isinstance(move, Answer):
            yield seat, move
        elif index > 0:  # What an answer took is known only from the challenge before it.
            challenge = turns[index - 1].move
            taken = without(sorted(challenge.cards), move.beaten)
            yield seat, ev.Answered(seat, move.pairs, taken)


def _deed_text(deed: Lead | ev.Answered) -> str:
    if isinstance(deed, Lead):
        return _("led {n}", n=len(deed.cards)) if deed.cards else _("passed")
    return _("took {n}", n=len(deed.taken)) if deed.taken else _("beat {n}", n=len(deed.pairs))
