"""Choosing a move with the C library.

A neural network rates the moves. An "open ending", where two players know every card, is solved
exactly. Late in a game, the network's favourite moves may be "raced": compared by playouts, which
play on from each move in "worlds", random guesses at the hidden cards.
"""

from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from mustamaija_tui.bots import library as c
from mustamaija_tui.bots.endings import OpenEnding, OutOfWork, Solver
from mustamaija_tui.bots.knowledge import as_remembered, deal_world, is_open_ending, knowledge_of
from mustamaija_tui.bots.leads import poorest_lead, squanders_trumps
from mustamaija_tui.bots.masks import NOTHING, Play, move_of, play_of
from mustamaija_tui.engine.cards import SUITS
from mustamaija_tui.engine.deal import below
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View

LAST_DRAWS = 8  # With this few cards left to draw, odd combinations may pay.
RACE_FROM = 16  # With more cards left to draw, playouts do no better than the network.
RACERS = 6  # The most moves in a race.
HOPELESS = 0.3  # A move that is this far behind the network's favourite is not raced.
SETTLED = 0.005  # Once every gap is known this well, more playouts would tell nothing.
TURNS = 8  # How many of the player's own turns a playout lasts.
SEEDS = 2**53  # As many as one call of `random()` can tell apart.
POSSIBLE_TRUMPS = range(3)  # The numbers of the suits other than spades.
NO_TRUMP = len(SUITS)  # The number of no suit.
NETWORK_WEIGHT = 60  # The network's own chance counts for as much as this many playouts.


class Estimate(NamedTuple):
    """A move's chance of escaping Maija, and the standard error of its gap to the first move's."""

    chance: float
    error: float


class Solution(NamedTuple):
    """What the solver found out about an open ending."""

    won: bool | None  # None if the work ran out.
    play: Play = NOTHING  # A winning move, where one was asked for.


def by_thumb(view: View) -> Move:
    """A move by rules of thumb, with no looking ahead: shed rubbish and Maija, and save trumps."""
    world = deal_world(knowledge_of(view))
    if not view.trump:
        world.trump = NO_TRUMP
    move = c.library().casual_move(world)
    chosen = move_of((move.cards, move.beaten), view)
    return poorest_lead(view) if squanders_trumps(view, chosen) else chosen


class Core:
    """The C library's thinking about one position, for the player to move.

    Moves that are passed in must be legal.
    """

    def __init__(self, view: View, ordinary: bool = True, rivals: int = c.ANYBODY) -> None:
        """Set up the library for the position in `view`.

        An `ordinary` player considers only moves that people make, and so does not hoard cards.
        native/moves.h lists those limits. `rivals` is how the opponents are assumed to play.
        """
        self._view = view
        self._player = c.Player(c.networks(), ordinary, rivals)
        self._world = deal_world(knowledge_of(view))

    def plays(self, every: bool) -> list[Play]:
        """The moves worth considering. With `every`, all the distinct moves, up to 64 of them."""
        listed = c.MoveList()
        # Which moves an ordinary player considers depends on trump. While trump is hidden, a
        # player with no such limits is used instead.
        player = self._player if self._view.trump else c.Player()
        c.library().list_choices(player, self._world, every, listed)
        return [(move.cards, move.beaten) for move in listed.moves[: listed.count]]

    def judge(self, plays: list[Play]) -> list[float]:
        """For each move, the network's estimate of the chance of not being left with Maija.

        While trump is hidden, this is the average over the three suits that trump may be.
        """
        if self._view.trump:
            worlds = [self._world]
        else:
            worlds = [self._with_trump(suit) for suit in POSSIBLE_TRUMPS]
        judge_move = c.library().judge_move
        chances = []
        for play in plays:
            scores = [judge_move(self._player, world, c.Move(*play)) for world in worlds]
            chances.append(fmean(scores) / c.CERTAIN)  # A score runs from 0 to `CERTAIN`.
        return chances

    def play_out(self, plays: list[Play], worlds: int, turns: int, rng: Random) -> list[Estimate]:
        """Estimate each move's chance by playing on from it in `worlds` random deals.

        All moves get the same deals of the hidden cards. A playout lasts `turns` of the player's
        turns.
        """
        listed = c.MoveList(tuple(plays), len(plays))
        tallies = (c.Tally * len(plays))()
        seed = below(SEEDS, rng)
        # Late in the game, the library also uses the moves so far to guess at the hidden cards.
        is_late = self._view.left_to_draw <= RACE_FROM
        knowledge = knowledge_of(self._view, with_history=is_late)
        c.library().play_out(self._player, knowledge, listed, worlds, turns, seed, tallies)
        estimates = []
        for tally in tallies:
            # Over all the worlds, `sum` adds up this move's scores, from 0 to `CERTAIN`, and
            # `squares` adds up the squares of their differences from the first move's scores.
            mean_gap = (tally.sum - tallies[0].sum) / worlds
            gap_variance = max(0.0, tally.squares / worlds - mean_gap * mean_gap)
            variance_of_mean = gap_variance / max(1, worlds - 1)
            chance = tally.sum / worlds / c.CERTAIN
            estimates.append(Estimate(chance, error=variance_of_mean**0.5 / c.CERTAIN))
        return estimates

    def read_rivals(self, rng: Random) -> int:
        """Guess how the opponents play from their moves. Returns a kind, such as `c.EQUALS`."""
        knowledge = knowledge_of(self._view, with_history=True)
        return int(c.library().read_rivals(self._player, knowledge, below(SEEDS, rng)))

    def solve(self, work: int, after: Play | None = None) -> Solution:
        """Solve an open ending, visiting at most `work` positions.

        If `after` is given, tell only whether the player wins after making that move.
        """
        world = self._world
        own = world.hands[world.to_move]
        rival = sum(world.hands) - own  # All the other hands are empty.
        ending = OpenEnding(own, rival, world.table, heros_turn=True)
        solver = Solver(self._view.rules, SUITS[world.trump], work)
        try:
            if after:
                return Solution(solver.wins(ending.after(after)))
            play = solver.winning_play(ending)
        except OutOfWork:
            return Solution(None)
        return Solution(play is not None, play or NOTHING)

    def _with_trump(self, suit: int) -> c.Position:
        """A world in which the hidden trump is this suit."""
        knowledge = knowledge_of(self._view)
        knowledge.seen.trump = suit
        return deal_world(knowledge)


@dataclass(frozen=True, slots=True)
class Searcher:
    """A `Bot` that plays the network's favourite move, unless solving or playouts find better.

    Its thinking is limited by an amount of work and not by time, so that a seed repeats a game.
    """

    ordinary: bool = True  # Whether it plays as people do. If not, it may hoard cards.
    memory: float = 1.0  # The share of the cards seen that it recalls.
    solver_work: int = 0  # How many positions of an open ending it may visit.
    playouts: int = 0  # How many playouts it may spend on choosing one move.

    def __call__(self, view: View, rng: Random) -> Move:
        if self.memory < 1:
            view = as_remembered(view, self.memory, rng)
        if self.solver_work and is_open_ending(view):
            win = self._forced_win(view)
            if win is not None:
                return move_of(win, view)
        core = Core(view, self.ordinary)
        rivals = core.read_rivals(rng) if self.playouts else c.ANYBODY
        chances = favourites(Core(view, self.ordinary, rivals), view)
        if view.phase == "lead" and view.left_to_draw:
            chances = _without_squandering(chances, view)
        if self.playouts and view.left_to_draw <= RACE_FROM:
            return move_of(self._race(core, chances, rng), view)
        favourite = next(iter(chances))
        return move_of(favourite, view)

    def _forced_win(self, view: View) -> Play | None:
        """A move that wins an open ending, or None.

        The rule-of-thumb move is preferred if it wins. If no win is forced, look for a move that
        wins as long as the opponent never passes.
        """
        thumb_move = play_of(by_thumb(view))
        views = [view, without_passing(view)] if view.rules.passing else [view]
        for variant in views:
            core = Core(variant)
            solution = core.solve(self.solver_work)
            if solution.won:
                thumb_move_wins = core.solve(self.solver_work, after=thumb_move).won
                return thumb_move if thumb_move_wins else solution.play
        return None

    def _race(self, core: Core, chances: dict[Play, float], rng: Random) -> Play:
        """Pick the best of the network's favourites by a knockout of playouts.

        Each round plays out every remaining move, and then drops the worse half of the moves.
        `chances` has the network's estimates, which are the starting scores.
        """
        cutoff = max(chances.values()) - HOPELESS
        plays = [play for play, chance in chances.items() if chance > cutoff][:RACERS]
        scores = {play: NETWORK_WEIGHT * chances[play] for play in plays}
        rounds = (len(plays) - 1).bit_length()  # How many halvings leave one move.
        while len(plays) > 1:
            # The playouts are shared equally between the rounds, and between a round's moves.
            worlds = max(1, self.playouts // (rounds * len(plays)))
            estimates = core.play_out(plays, worlds, TURNS, rng)
            for play, estimate in zip(plays, estimates, strict=True):
                scores[play] += estimate.chance * worlds
            best_first = sorted(plays, key=lambda play: -scores[play])
            plays = best_first[: (len(plays) + 1) // 2]
            is_precise_enough = all(estimate.error < SETTLED for estimate in estimates)
            if is_precise_enough:
                break
        return plays[0]


def favourites(core: Core, view: View) -> dict[Play, float]:
    """The moves worth considering with the network's chance for each, the best first."""
    plays = core.plays(every=view.left_to_draw <= LAST_DRAWS)
    judged = zip(plays, core.judge(plays), strict=True)
    return dict(sorted(judged, key=lambda pair: -pair[1]))


def _without_squandering(chances: dict[Play, float], view: View) -> dict[Play, float]:
    """Drop from `chances` the leads that waste trumps, unless that would leave no lead at all."""
    sensible = {
        play: chance
        for play, chance in chances.items()
        if not squanders_trumps(view, move_of(play, view))
    }
    return sensible or chances


def without_passing(view: View) -> View:
    return replace(view, rules=replace(view.rules, passing=False))
