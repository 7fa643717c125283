"""Positions with a move to find: endings that can be won by force, and a player's own mistakes."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mustamaija_tui.bots.endings import OutOfWork
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.coach.chances import ORDINARY, Candidate, choice_of, same_move, weigh
from mustamaija_tui.coach.counting import ending_of, known_hand, quickest_win, rivals, solver_for
from mustamaija_tui.coach.judgement import Grade, judge
from mustamaija_tui.coach.lessons import THEMES, Theme
from mustamaija_tui.coach.reasons import Reason
from mustamaija_tui.engine.cards import MAIJA, joined
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.notation import parse_cards, parse_suit
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.text.cards import suit_name
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import characters, player_names

PUZZLES = Path(__file__).with_name("puzzles.json")
MOST_WORK = 6_000  # The most search that a puzzle may need, so that its opponent replies quickly.
_GRADES = {1: N_("easy"), 2: N_("medium"), 3: N_("hard")}


class TryVerdict(NamedTuple):
    """What the coach says of a try at a puzzle. It never reveals the solution."""

    words: str  # Untranslated.
    is_right: bool = False


def verdict_on_try(
    tried: Candidate, best: Candidate, mistake: Candidate, was_played: bool
) -> TryVerdict:
    """The coach's reply to the move that the player `tried` in a one-move puzzle.

    The try is right if it is nearly as good as the `best` move, and improves on the `mistake`.
    `was_played` says whether the player really made that mistake in their game.
    """
    grade = Grade.between(best, tried)
    # Weighed again, the mistake may turn out to be good enough. A try then need not score higher.
    mistake_is_good_enough = Grade.between(best, mistake).approved
    improves = tried.worth > mistake.worth
    if grade.approved and (improves or mistake_is_good_enough):
        words = N_("Yes, the best move.") if grade is Grade.BEST else N_("Yes, a good move.")
        return TryVerdict(words, is_right=True)
    if was_played and same_move(tried.move, mistake.move):
        return TryVerdict(N_("That is the move that was played. Try another."))
    if not was_played:
        return TryVerdict(N_("There is a better move. Try another."))
    if tried.outdoes(mistake):
        return TryVerdict(N_("Better, but there is better still."))
    return TryVerdict(N_("That is no better. Try another."))


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position with a move to find, from the collection or from a mistake in a game."""

    record: Record
    theme: Theme
    grade: int = 0  # From 1 to 3 in the collection, and 0 for a mistake.
    played: Move | None = None  # The mistake itself.
    # A forced win is played to the end, against `perfect_defence`. Otherwise one move is judged.
    to_the_end: bool = True
    advice: str = ORDINARY
    was_played: bool = True  # False if the player avoided the mistake in the game.

    @staticmethod
    def of(grade: int, theme: str, trump: str, hand: str, defender: str) -> "Puzzle":
        """A puzzle of the collection, from its entry in puzzles.json."""
        hands = (parse_cards(hand), parse_cards(defender))
        start = Start(hands, stock=(), turned=None, trump=parse_suit(trump), leader=0)
        players = with_default_names([Player(""), Player("", "master")])
        return Puzzle(Record(Game(PRESETS["traditional"], start), players), THEMES[theme], grade)

    @staticmethod
    def of_mistake(record: Record, index: int, theme: Theme, advice: str = ORDINARY) -> "Puzzle":
        """The puzzle of finding a better move than the one at `index` in the record.

        If the position is a small ending that can be won by force, it becomes a game for two that
        is played to the end. Otherwise the puzzle asks for a single move.
        """
        game = record.game.after(index)
        turn = record.game.steps[index].turn
        view = game.view(turn.seat)
        names = player_names(record.players)
        players = list(record.players)
        # A person solves the puzzle, so the seat is made human even if a computer played it.
        players[turn.seat] = Player(names[turn.seat])
        ending = _small_forced_win(view)
        if ending is None:
            position = Record(game, tuple(players))
            return Puzzle(position, theme, played=turn.move, to_the_end=False, advice=advice)
        [rival] = rivals(view)
        # The computer plays the opponent. If that was a computer character, it stays the same one.
        animal = characters(record.players)[rival]
        other = Player(animal.name, animal.level) if animal else Player(names[rival], "master")
        return Puzzle(Record(ending, (players[turn.seat], other)), theme, played=turn.move)

    @property
    def view(self) -> View:
        return self.record.game.view(self.record.game.state.to_move)

    @property
    def id(self) -> str:
        """An id that is made of the puzzle's cards.

        Saved progress refers to it, so it must stay the same when the collection is reordered.
        """
        state = self.record.game.state
        groups = ("".join(map(str, cards)) for cards in (*state.hands, state.table) if cards)
        return "-".join([state.trump, *groups])

    def kind(self) -> str:
        """A word for how hard the puzzle is, or that it comes from the player's own game."""
        return _(_GRADES[self.grade]) if self.grade else _("your own")

    def verdict(self, move: Move) -> tuple[str, Reason | None]:
        """Judge the player's try at a one-move puzzle.

        Returns the coach's reply, untranslated, and the reason why the move is right. The reason is
        None if the move is wrong.
        """
        assert self.played is not None
        weighed = weigh(self.view, [move, self.played], self.advice)
        tried = choice_of(move, weighed)
        mistake = choice_of(self.played, weighed)
        verdict = verdict_on_try(tried, weighed[0], mistake, self.was_played)
        if not verdict.is_right:
            return verdict.words, None
        # The reason compares the try with the mistake, unless they are the same move.
        others = weighed if tried is mistake else [mistake]
        return verdict.words, Reason.of(self.view, tried, others)

    def solution(self, view: View) -> Reason | None:
        """The right move in this position, as a `Reason` that holds the move and explains it.

        It is None if the puzzle is played to the end and a win can no longer be forced.
        """
        if self.played is not None and not self.to_the_end:
            # The reason in the judgement of a mistake argues for the better move.
            return judge(view, self.played, self.advice).why
        move = quickest_win(view)
        if move is None:
            return None
        weighed = weigh(view, [move])
        return Reason.of(view, choice_of(move, weighed), weighed)

    def hint(self, view: View) -> str:
        """A hint that does not reveal the move. Empty if a win can no longer be forced."""
        if not self.to_the_end:
            return self.theme.tip()
        move = quickest_win(view)
        if move is None:
            return ""
        if isinstance(move, Lead):
            return _nudge_to_lead(view, move)
        beats_all = len(move.pairs) == len(view.table)  # Beating every card wins the lead.
        if beats_all:
            return _("You need the lead now. Think which cards you can spare.")
        return _("You do not need the lead yet. Think which cards you want to hold.")


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The collection of endings, with the easiest first."""
    return tuple(Puzzle.of(**entry) for entry in json.loads(PUZZLES.read_text(encoding="utf-8")))


def _small_forced_win(view: View) -> Game | None:
    """The position as a new game for two, if the viewer has a forced win that is quick to find.

    Otherwise the result is None. In the new game the viewer has seat 0.
    """
    if not (view.trump and is_open_ending(view)):
        return None
    # A game cannot start with cards on the table. So any such cards are put back in the rival's
    # hand, and the rival leads them as the first move.
    rivals_hand = joined(known_hand(view, rivals(view)[0]), view.table)
    leader = 1 if view.table else 0
    rules = replace(view.rules, passing=False, trump_shown="deal")
    start = Start((view.hand, rivals_hand), stock=(), turned=None, trump=view.trump, leader=leader)
    game = Game(rules, start)
    if view.table:
        game = game.play(Lead(view.table))
    own_view = game.view(0)
    with suppress(OutOfWork):
        if solver_for(own_view, MOST_WORK).moves_to_win(ending_of(own_view)):
            return game
    return None


def _nudge_to_lead(view: View, lead: Lead) -> str:
    """A hint at the winning lead. It names Maija or the suit to lead, but no other card."""
    suit = lead.cards[0].suit
    if MAIJA in lead.cards:
        return _("This is the moment for Maija.")
    if len(lead.cards) < sum(card.suit == suit for card in view.hand):
        return _("Look at your {suit}, but do not lead them all.", suit=suit_name(suit))
    return _("Look at your {suit}.", suit=suit_name(suit))
