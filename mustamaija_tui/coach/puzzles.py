"""Positions with a move to find: endings that can be won by force, and a player's own mistakes."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from mustamaija_tui.bots.endings import OutOfWork
from mustamaija_tui.bots.knowledge import is_open_ending
from mustamaija_tui.coach.chances import ORDINARY, choice_of, same_move, weigh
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
MOST_WORK = 6_000  # For the solver, so that the defence is quick.
_GRADES = {1: N_("easy"), 2: N_("medium"), 3: N_("hard")}


@dataclass(frozen=True, slots=True)
class Puzzle:
    """One from the collection has a `grade`, and one from a game has the move that was `played`.

    A forced win is played `to_the_end`, against `perfect_defence`. Otherwise one move is judged.
    """

    record: Record
    theme: Theme
    grade: int = 0
    played: Move | None = None
    to_the_end: bool = True
    advice: str = ORDINARY

    @staticmethod
    def of(grade: int, theme: str, trump: str, hand: str, defender: str) -> "Puzzle":
        start = Start((parse_cards(hand), parse_cards(defender)), (), None, parse_suit(trump), 0)
        players = with_default_names([Player(""), Player("", "master")])
        return Puzzle(Record(Game(PRESETS["traditional"], start), players), THEMES[theme], grade)

    @staticmethod
    def of_mistake(record: Record, index: int, theme: Theme, advice: str = ORDINARY) -> "Puzzle":
        game, turn = record.game.after(index), record.game.steps[index].turn
        view, names = game.view(turn.seat), player_names(record.players)
        players = list(record.players)
        players[turn.seat] = Player(names[turn.seat])  # The mistake may be a computer's.
        if not (ending := _small_forced_win(view)):
            return Puzzle(Record(game, tuple(players)), theme, 0, turn.move, False, advice)
        [rival] = rivals(view)
        animal = characters(record.players)[rival]
        other = Player(animal.name, animal.level) if animal else Player(names[rival], "master")
        return Puzzle(Record(ending, (players[turn.seat], other)), theme, played=turn.move)

    @property
    def view(self) -> View:
        return self.record.game.view(self.record.game.state.to_move)

    @property
    def id(self) -> str:
        """It spells out the position, so that progress outlives any change to the collection."""
        state = self.record.game.state
        groups = ("".join(map(str, cards)) for cards in (*state.hands, state.table) if cards)
        return "-".join([state.trump, *groups])

    def kind(self) -> str:
        return _(_GRADES[self.grade]) if self.grade else _("your own")

    def verdict(self, move: Move) -> tuple[str, Reason | None]:
        """On a try: untranslated words that name no other move, and why it is right if it is."""
        assert self.played is not None
        tried, played = (judge(self.view, each, self.advice) for each in (move, self.played))
        if tried.grade.approved and (played.grade.approved or tried.cost < played.cost):
            best, good = N_("Yes, the best move."), N_("Yes, a good move.")
            why = Reason.of(self.view, tried.played, [played.played])
            return best if tried.grade is Grade.BEST else good, why
        if same_move(move, self.played):
            return N_("That is the move that was played. Try another."), None
        if tried.played.outdoes(played.played):
            return N_("Better, but there is better still."), None
        return N_("That is no better. Try another."), None

    def solution(self, view: View) -> Reason | None:
        """The next move to make, and why. None if the win has slipped away."""
        if self.played is not None and not self.to_the_end:
            return judge(view, self.played, self.advice).why
        if (move := quickest_win(view)) is None:
            return None
        weighed = weigh(view, [move])
        return Reason.of(view, choice_of(move, weighed), weighed)

    def hint(self, view: View) -> str:
        """A nudge that stops short of the move. Empty if the win has slipped away."""
        if not self.to_the_end:
            return self.theme.tip()
        if (move := quickest_win(view)) is None:
            return ""
        if isinstance(move, Lead):
            return _nudge_to_lead(view, move)
        if len(move.pairs) == len(view.table):
            return _("You need the lead now. Think which cards you can spare.")
        return _("You do not need the lead yet. Think which cards you want to hold.")


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The easiest first."""
    return tuple(Puzzle.of(**entry) for entry in json.loads(PUZZLES.read_text(encoding="utf-8")))


def _small_forced_win(view: View) -> Game | None:
    """The ending as a game of its own, if the viewer's win can be worked out at once."""
    if view.trump and is_open_ending(view):
        hands = view.hand, joined(known_hand(view, rivals(view)[0]), view.table)
        rules = replace(view.rules, passing=False, trump_shown="deal")
        game = Game(rules, Start(hands, (), None, view.trump, leader=int(bool(view.table))))
        game = game.play(Lead(view.table)) if view.table else game
        with suppress(OutOfWork):
            if solver_for(game.view(0), MOST_WORK).moves_to_win(ending_of(game.view(0))):
                return game
    return None


def _nudge_to_lead(view: View, lead: Lead) -> str:
    suit = lead.cards[0].suit
    if MAIJA in lead.cards:
        return _("This is the moment for Maija.")
    if len(lead.cards) < sum(card.suit == suit for card in view.hand):
        return _("Look at your {suit}, but do not lead them all.", suit=suit_name(suit))
    return _("Look at your {suit}.", suit=suit_name(suit))
