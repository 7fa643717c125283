"""Looking through a recorded game with the coach: which move is on show, and through whose eyes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.coach.lessons import Lesson
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.engine.events import Events, Resigned, seen_by
from mustamaija_tui.engine.game import Game
from mustamaija_tui.sitting.portraits import labels_with_portraits
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import matches_its_number, play_on
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _, percent
from mustamaija_tui.text.players import player_names

_LOGGED_MOVES = 40  # More than the log beside the table has room for.


class LineFrame(NamedTuple):
    """One position in the playing out of a line: what followed a fault, or what would have."""

    title: str  # The line's.
    number: int  # This frame's place in the line, from 1.
    total: int  # How many frames the line has.
    line: Game  # The game as the line plays it.
    moves: int  # How many of that game's moves have been made.


class Review:
    """A recorded game under review, with the move on show and the seat that it is seen from."""

    def __init__(self, record: Record, seats: Sequence[int], advice: str) -> None:
        """Begin at the deal. `seats` are those that the person played, if that is known."""
        self.record = record
        self.analysis = Analysis(record.game, advice, record.players, record.stand_in_moves)
        self.length = len(record.game.steps)
        self.move = 0  # The number of the move on show, where 0 is the deal.
        # The index in `frames()` of the position on show. None while the game itself is shown.
        self.frame: int | None = None
        self.summing_up = False  # The summing up comes one step after the last move.
        self.viewer = _first_viewer(record, seats)  # Whose cards are seen. None opens every hand.
        # The seat to follow while all hands are open: the person's own, or else the first.
        self._own_seat = [*seats, *record.people, 0][0]

    @property
    def names(self) -> list[str]:
        return player_names(self.record.players)

    @property
    def viewers(self) -> dict[int | None, str]:
        """The points of view to choose from, with their labels. None shows all hands."""
        return {None: _("all hands")} | dict(enumerate(self.names))

    @property
    def subject(self) -> int:
        """The seat whose chances and mistakes are followed."""
        return self._own_seat if self.viewer is None else self.viewer

    @property
    def judged_seats(self) -> list[int]:
        """The seats whose verdicts are shown.

        A verdict reveals the mover's cards, so in an unfinished game only the viewer's are shown.
        """
        seats = range(len(self.names))
        return [seat for seat in seats if self._has_no_secrets or seat == self.viewer]

    @property
    def game(self) -> Game:
        """The game up to the position on show, which is in the real game or in one of its lines."""
        if self.frame is None:
            return self.record.game.after(self.move)
        frame = self.frames()[self.frame]
        return frame.line.after(frame.moves)

    @property
    def events(self) -> Events:
        """What the viewer saw of the move on show."""
        events = self.game.steps[-1].events if self.move else ()
        return events if self.viewer is None else seen_by(events, self.viewer)

    @property
    def resignation(self) -> Events:
        """The resignation event, if the game ended with one and its last move is on show."""
        ending = self.record.game.events_since(self.length) if self.move == self.length else ()
        return tuple(event for event in ending if isinstance(event, Resigned))

    @property
    def at_end(self) -> bool:
        """Whether there is nothing further to step to, in the game or in the lines on show."""
        return self.summing_up if self.frame is None else self.frame == len(self.frames()) - 1

    def go_to(self, move: int) -> None:
        """Show the move with this number. A number past the last move shows the summing up."""
        self.move = min(max(move, 0), self.length)
        self.frame = None
        self.summing_up = move > self.length

    def step(self, by: int) -> None:
        """Step forward by `by` positions, or back if it is negative.

        While a fault's lines are on show, this steps through their frames. Otherwise it steps
        through the moves of the game.
        """
        if self.frame is None:
            here = self.move + 1 if self.summing_up else self.move
            self.go_to(here + by)
        else:
            self.frame = min(max(self.frame + by, 0), len(self.frames()) - 1)

    def rewind(self) -> None:
        """Go to the start of the lines if they are being played out, and otherwise to the deal."""
        if self.frame is None:
            self.go_to(0)
        else:
            self.frame = 0

    def position(self, moves: int) -> Position:
        """The table after that many of the moves on show, through the viewer's eyes."""
        # Frame 0 is the move that was really played, so it is part of the recorded game.
        whole_game = self.game if self.frame else self.record.game
        game = whole_game.after(moves)
        open_hands = self.viewer is None
        events = _latest_events(game)
        return Position(
            game.view(self.viewer),
            labels_with_portraits(self.record.players),
            events if open_hands else seen_by(events, self.viewer),
            nearest=self.subject,
            open_hands=game.state.hands if open_hands else (),
            open_pile=game.start.stock if open_hands and not moves else (),
        )

    def frames(self) -> list[LineFrame]:
        """The positions to play through for the fault on show. Empty if the move is no fault.

        First come the positions that really followed, and then those that would have followed the
        better move.
        """
        line = self.analysis.lines.get(self.move - 1)
        if not (line and self.judgement(self.move)):
            return []
        games = {_("What followed"): line.followed}
        if self._has_no_secrets:  # The better line would give away the pile and the other hands.
            games[_("After the better move")] = line.better
        return [
            LineFrame(title, moves - line.index, len(game.steps) - line.index, game, moves)
            for title, game in games.items()
            for moves in range(self.move, len(game.steps) + 1)
        ]

    def difference(self, name: Namer = card_sign) -> str:
        """How the two lines of the fault on show differ, in one sentence."""
        if self._has_no_secrets:
            return self.analysis.lines[self.move - 1].difference(self.names, name)
        return _("What would have followed stays hidden, with the other hands.")

    def chance(self) -> str:
        """The subject's chance of escaping, whoever made the move. Empty until it is known."""
        judged = self.judgement(self.move)
        if judged and judged.seat == self.subject:
            return judged.change()
        chance = self.analysis.chance(self.subject, self.move)
        return "" if chance is None else percent(chance)

    def judgement(self, move: int) -> Judgement | None:
        """The judgement of the move with this number.

        It is None while it is still to be made, if it is secret, and if a stand-in made the move.
        """
        if not move or self.is_by_stand_in(move):
            return None
        judged = self.analysis[move - 1]
        return judged if judged and judged.seat in self.judged_seats else None

    def is_by_stand_in(self, move: int) -> bool:
        """Whether the computer made the move with this number in a person's seat."""
        return move - 1 in self.record.stand_in_moves

    def stand_in_note(self, move: int) -> str:
        """A sentence saying that the computer made this move for a person, or else empty."""
        if not self.is_by_stand_in(move):
            return ""
        seat = self.record.game.steps[move - 1].turn.seat
        return _("The computer made this move for {name}.", name=self.names[seat])

    def faults(self) -> dict[int, Judgement]:
        """The subject's faults that have been found so far, by the number of the move."""
        own = self.analysis.judgements(self.subject)
        return {each.index + 1: each for each in own if not each.grade.approved}

    def is_own_fault(self, judged: Judgement) -> bool:
        """Whether the move is a fault that the person can try again in a practice game.

        That is so for a fault in a person's seat, and for any fault in a game among computers.
        """
        people = self.record.people
        return not judged.grade.approved and (judged.seat in people or not people)

    def mistakes(self, seat: int) -> list[Puzzle]:
        """Puzzles of a seat's mistakes, or of its inaccuracies if it made no mistake.

        This blocks, and raises `Refusal` if the seat made neither.
        """
        list(self.analysis.judge_all([seat]))
        faults = [each for each in self.analysis.judgements(seat) if not each.grade.approved]
        if not faults:
            raise Refusal(self.no_mistakes(seat))
        mistakes = [each for each in faults if each.mistake]
        return [
            Puzzle.of_mistake(self.record, each.index, each.why.theme, self.analysis.advice)
            for each in mistakes or faults
        ]

    def no_mistakes(self, seat: int) -> str:
        return _("{name}: no mistakes to learn from in this game.", name=self.names[seat])

    def summary(self) -> Iterator[str]:
        """The costliest mistakes, the accuracies and the subject's habits. Blocks."""
        analysis = self.analysis
        names = self.names
        seats = self.judged_seats
        list(analysis.judge_all(seats))
        worst = analysis.costliest(seats)
        yield _("The costliest mistakes:") if worst else _("No move was a clear mistake.")
        for each in worst:
            told = _("Move {n}, {name}.", n=each.index + 1, name=names[each.seat])
            yield f"{told} {each.label()} ({each.change()})."
        for seat in seats:
            yield f"{names[seat]}: {analysis.summary(seat)}."
        yield from self.habits()

    def habits(self) -> list[str]:
        """The habits that cost the subject most, each with its lesson. Blocks."""
        list(self.analysis.judge_all([self.subject]))
        words = N_("A habit that cost {name}: {habit}. {tip} See the lesson “{lesson}”.")
        name = self.names[self.subject]
        return [
            _(words, name=name, habit=each.habit(), tip=each.tip(), lesson=each.lesson.heading())
            for each in self.analysis.habits(self.subject)
        ]

    def lessons(self) -> list[Lesson]:
        """The lessons on the subject's costliest habits, as far as they have been found."""
        return list(dict.fromkeys(habit.lesson for habit in self.analysis.habits(self.subject)))

    def deal_check(self) -> str:
        """A sentence that the deal was fair. Only someone who sees every card is told it."""
        if self.viewer is None and matches_its_number(self.record):
            return _("Checked: every card lies as deal {n} puts it.", n=self.record.deal)
        return ""

    def branch(self, moves: int) -> Record:
        """A practice game from after that many of the moves on show. Everyone keeps their seat."""
        if self.game.after(moves).over:
            raise Refusal(_("The game is already over."))
        return play_on(self._record_on_show(), moves)

    def _record_on_show(self) -> Record:
        """The record up to the position on show.

        In a better line the coach plays every seat, so it is the people's stand-in there.
        """
        game = self.game
        if game.moves == self.record.game.moves[: len(game.moves)]:
            return self.record.after(len(game.moves))
        fault = self.move - 1
        before = self.record.after(fault)
        line = range(fault, len(game.steps))
        by_coach = {index for index in line if game.steps[index].turn.seat in before.people}
        return replace(before, game=game, stand_in_moves=before.stand_in_moves | by_coach)

    @property
    def _has_no_secrets(self) -> bool:
        """Whether all cards may be shown: the game is over, or every hand is open anyway."""
        return self.record.game.over or self.viewer is None


def _first_viewer(record: Record, seats: Sequence[int]) -> int | None:
    """The seat whose cards are shown when the review opens. None shows all hands."""
    if seats:
        return seats[0]
    if record.people and not record.game.over:  # Open hands would spoil a game that can go on.
        return record.people[0]
    return None


def _latest_events(game: Game) -> Events:
    """The events of the latest `_LOGGED_MOVES` moves, with no cards hidden.

    If the game is shorter than that, the events of the deal are included.
    """
    if len(game.steps) < _LOGGED_MOVES:
        return game.open_events()
    return game.events_since(len(game.steps) - _LOGGED_MOVES)
