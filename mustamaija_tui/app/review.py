"""Looking through a recorded game with the coach: which move is on show, and through whose eyes.

A fault is a move that the coach grades as an inaccuracy, a mistake or a blunder. A line is the
moves that follow a fault, or that would have followed the better move. The chance between equals is
a player's chance of escaping Maija if everyone plays equally well.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.difference import difference
from mustamaija_tui.coach.habits import Habits
from mustamaija_tui.coach.imagined import ImaginedDeal
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.coach.lessons import Lesson
from mustamaija_tui.coach.lines import Steps
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.coach.studies import recent_habits
from mustamaija_tui.engine.events import Events, Resigned, seen_by
from mustamaija_tui.engine.game import Game
from mustamaija_tui.sitting.portraits import labels_with_portraits
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import matches_its_number, play_on
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.players import player_names

_LOGGED_MOVES = 40  # More than the log beside the table has room for.


class Line(NamedTuple):
    """The moves that follow a fault or the better move, in the real deal or an imagined one."""

    title: str
    before: Game  # The game up to the fault.
    steps: Steps


class LineFrame(NamedTuple):
    """One position in the playing out of a line: what followed a fault, or what would have."""

    title: str  # The title of the line that the frame is in.
    number: int  # This frame's place in the line, from 1.
    total: int  # How many frames the line has.
    line: Game  # The game as the line plays it.
    moves: int  # How many of that game's moves have been made.


class Review:
    """A recorded game under review, with the move on show and the seat that it is seen from."""

    def __init__(self, record: Record, seats: Sequence[int], advice: str) -> None:
        """Begin at the deal, before the first move.

        `seats` are the seats that the person at the screen played, or empty if that is not known.
        `advice` is the style of play that the coach advises.
        """
        self.record = record
        self.analysis = Analysis(record.game, advice, record.players, record.stand_in_moves)
        self.length = len(record.game.steps)
        self.move = 0  # The number of the move on show, where 0 is the deal.
        # The index in `frames()` of the position on show. None while the game itself is shown.
        self.frame: int | None = None
        self.summing_up = False  # The summing up comes one step after the last move.
        self.viewer = _first_viewer(record, seats)  # Whose cards are seen. None opens every hand.
        # The seat to follow while all hands are open: the person's own, or else the first.
        self._own_seat = next(iter(seats or record.people), 0)
        # The game up to a fault in its imagined deal, by the fault's index. It is slow to replay.
        self._imagined_games: dict[int, Game] = {}
        self._habits: dict[int, Habits] = {}  # By seat.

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
        return self.as_seen(self.game.steps[-1].events if self.move else ())

    def as_seen(self, events: Events) -> Events:
        """The events without the cards that are hidden from the viewer."""
        return events if self.viewer is None else seen_by(events, self.viewer)

    @property
    def is_imagined(self) -> bool:
        """Whether the position on show is from a deal that the coach made up as an example."""
        return self.frame is not None and self._imagined_deal is not None

    @property
    def resignation(self) -> Events:
        """The resignation event, if the game ended with one and its last move is on show."""
        if self.move != self.length:
            return ()
        after_last_move = self.record.game.events_since(self.length)
        return tuple(event for event in after_last_move if isinstance(event, Resigned))

    @property
    def at_end(self) -> bool:
        """Whether there is nothing further to step to, in the game or in the lines on show."""
        if self.frame is None:
            return self.summing_up
        return self.frame == len(self.frames()) - 1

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
        """The table as the viewer sees it after the first `moves` moves.

        The moves are those of the real game, or of the line that is being played out.
        """
        whole_game = self.record.game if self.frame is None else self.game
        game = whole_game.after(moves)
        open_hands = self.viewer is None
        return Position(
            game.view(self.viewer),
            labels_with_portraits(self.record.players),
            self.as_seen(_latest_events(game)),
            nearest=self.subject,
            open_hands=game.state.hands if open_hands else (),
            open_pile=game.start.stock if open_hands and not moves else (),
        )

    def lines(self) -> list[Line]:
        """Two continuations to compare for the fault on show: the played move's, and the better's.

        If the real deal shows no difference between them, they are taken from an imagined deal. The
        list is empty if the move is no fault, or while that deal is still to be found.
        """
        index = self.move - 1
        real = self.analysis.lines.get(index)
        if not (real and self.judgement(self.move)) or self.awaits_illustration:
            return []
        before = self.record.game.after(index)
        if deal := self._imagined_deal:
            if index not in self._imagined_games:
                self._imagined_games[index] = deal.replay(before)
            before = self._imagined_games[index]
            return [
                Line(_("Imagined: after the move played"), before, deal.lines.played),
                Line(_("Imagined: after the better move"), before, deal.lines.better),
            ]
        followed = Line(_("What followed"), before, real.played)
        if not self._has_no_secrets:  # The better line would give away the pile and other hands.
            return [followed]
        return [followed, Line(_("After the better move"), before, real.better)]

    def frames(self) -> list[LineFrame]:
        """The positions of the `lines`, in the order in which they are played through."""
        frames = []
        moves_before_fault = self.move - 1
        for title, before, steps in self.lines():
            game = replace(before, steps=before.steps + steps)
            for number in range(1, len(steps) + 1):
                moves = moves_before_fault + number
                frames.append(LineFrame(title, number, len(steps), game, moves))
        return frames

    @property
    def awaits_illustration(self) -> bool:
        """Whether the fault on show needs an imagined deal that has not been looked for yet.

        `Analysis.illustrate` looks for it.
        """
        return self._has_no_secrets and self.analysis.awaits_illustration(self.move - 1)

    def difference(self, name: Namer = card_sign) -> str:
        """Sentences on what the better move would have gained over the fault on show.

        They tell first of the real deal, and then of an imagined deal if the coach needed one.
        """
        if not self._has_no_secrets:
            return _("What would have followed stays hidden, with the other hands.")
        real = difference(self.analysis.lines[self.move - 1], self.names, name)
        return " ".join([real, *self.imagined_sentences(name)])

    def imagined_sentences(self, name: Namer = card_sign) -> list[str]:
        """Two sentences on the deal that the coach imagined for the fault on show, if it did.

        The first says which hidden cards are supposed. The second says what the better move then
        gains.
        """
        deal = self._imagined_deal
        if not deal:
            return []
        return [deal.supposition(self.names, name), difference(deal.lines, self.names, name)]

    def odds(self) -> str:
        """A sentence on the subject's chance against these opponents when the game began.

        It is empty until the subject's first move is judged, and if the game began as a solved
        ending, where the opponents make no difference.
        """
        judged = self.analysis.judgements(self.subject)
        if not judged or judged[0].best.proved:
            return ""
        times_in_ten = round(10 * judged[0].best.chance)
        if times_in_ten == 0:
            return _("Against this opposition, an escape is rare.")
        if times_in_ten == 10:
            return _("Against this opposition, an escape is nearly sure.")
        return ngettext(
            "Against this opposition, expect to escape about {n} time in 10.",
            "Against this opposition, expect to escape about {n} times in 10.",
            times_in_ten,
        )

    def chance(self) -> str:
        """The subject's chance of escaping after the move on show, as text. Empty until known.

        It is a percentage such as "48%", or "61% → 48%" if the subject's own move lowered it. It
        supposes that everyone plays equally well.
        """
        judged = self.judgement(self.move)
        if judged and judged.seat == self.subject:
            return judged.change()
        chance = self.analysis.chance(self.subject, self.move)
        return "" if chance is None else percent(chance)

    def chances(self) -> list[float | None]:
        """The subject's chance between equals at the deal and after each move, if known."""
        return [self.analysis.chance(self.subject, moves) for moves in range(self.length + 1)]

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

    def mistakes(self, seat: int) -> list[Puzzle]:
        """Puzzles of a seat's mistakes, or of its inaccuracies if it made no mistake.

        This blocks, and raises `Refusal` if the seat made neither.
        """
        list(self.analysis.judge_all([seat]))  # The judging is done as the list fills.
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
        """Lines that sum up the game: the worst mistakes, the accuracies and the subject's habits.

        This is slow, as it first judges every move that is still unjudged.
        """
        analysis = self.analysis
        names = self.names
        seats = self.judged_seats
        list(analysis.judge_all(seats))  # The judging is done as the list fills.
        worst = analysis.costliest(seats)
        yield _("The costliest mistakes:") if worst else _("No move was a clear mistake.")
        for each in worst:
            told = _("Move {n}, {name}.", n=each.index + 1, name=names[each.seat])
            yield f"{told} {each.label()} ({each.change()})."
        for seat in seats:
            yield f"{names[seat]}: {analysis.summary(seat)}."
        if odds := self.odds():
            yield odds
        self.find_habits()
        yield from self.habit_sentences()

    @property
    def habits(self) -> Habits | None:
        """The habits of the person in the subject's seat. None until `find_habits` has run."""
        return self._habits.get(self.subject)

    def find_habits(self) -> None:
        """Find the subject's recurring mistakes in the History, and keep them for `habits`.

        The first call for a seat is slow.
        """
        seat = self.subject
        if seat in self._habits:
            return
        found = Habits()
        if seat in self.record.people:
            with suppress(Refusal):  # A History that cannot be read is no reason to stop a review.
                found = recent_habits(roster().of(self.record.players[seat]))
        self._habits[seat] = found

    def habit_sentences(self) -> list[str]:
        """Sentences on the subject's recurring mistakes.

        A habit that they have got rid of is praised first. Each one that remains comes with a tip.
        """
        habits = self.habits or Habits()
        sentences = [habits.praise()] if habits.mended else []
        for habit in habits.current:
            found = _("A habit to mend: {habit}.", habit=habit.words())
            sentences.append(f"{found} {habit.theme.tip()}")
        return sentences

    def lessons(self) -> list[Lesson]:
        """The lessons to recommend to the subject, one for each of their recurring mistakes.

        If they have none, it is the lesson on their costliest fault in this game.
        """
        themes = [habit.theme for habit in (self.habits or Habits()).current]
        if not themes and self.analysis.is_done(self.subject):
            points = self.analysis.turning_points(self.subject)
            themes = [each.why.theme for each in points[:1] if not each.grade.approved]
        return list(dict.fromkeys(theme.lesson for theme in themes))

    def deal_check(self) -> str:
        """A sentence that confirms that the cards were dealt as the deal's number prescribes.

        It is empty if they were not, and unless all hands are open.
        """
        if self.viewer is None and matches_its_number(self.record):
            return _("Checked: every card lies as deal {n} puts it.", n=self.record.deal)
        return ""

    def branch(self, moves: int) -> Record:
        """A new practice game that starts after the first `moves` moves of what is on show.

        Everyone keeps their seat. Raises `Refusal` if the deal is imagined or the game is over by
        then.
        """
        if self.is_imagined:
            raise Refusal(_("This deal is only imagined, so it cannot be played on."))
        if self.game.after(moves).over:
            raise Refusal(_("The game is already over."))
        return play_on(self._record_on_show(), moves)

    def _record_on_show(self) -> Record:
        """The record of the game up to the position on show.

        If that position is in the line after a better move, the coach made the line's moves. Those
        that it made in people's seats are marked as the computer's, so that nobody is graded for
        them.
        """
        game = self.game
        really_happened = game.moves == self.record.game.moves[: len(game.moves)]
        if really_happened:
            return self.record.after(len(game.moves))
        fault = self.move - 1
        before = self.record.after(fault)
        line = range(fault, len(game.steps))
        by_coach = {index for index in line if game.steps[index].turn.seat in before.people}
        return replace(before, game=game, stand_in_moves=before.stand_in_moves | by_coach)

    @property
    def _imagined_deal(self) -> ImaginedDeal | None:
        """The deal that the coach imagined for the fault on show, if there is one.

        It is None while any cards must stay hidden, because it could give them away.
        """
        return self.analysis.imagined.get(self.move - 1) if self._has_no_secrets else None

    @property
    def _has_no_secrets(self) -> bool:
        """Whether all cards may be shown: the game is over, or every hand is open anyway."""
        return self.record.game.over or self.viewer is None


def _first_viewer(record: Record, seats: Sequence[int]) -> int | None:
    """The seat whose cards are shown when the review opens. None shows all hands."""
    if record.game.state.loser in seats:  # Of several people at one screen, the loser is first.
        return record.game.state.loser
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
