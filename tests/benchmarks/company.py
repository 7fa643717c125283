"""How the characters behave: `python -m tests.benchmarks.company [trumps] [circles] [patience]`."""

import sys
from collections import Counter
from dataclasses import replace
from statistics import fmean

from mustamaija_tui.app.tour import stops
from mustamaija_tui.bots.arena import Arena
from mustamaija_tui.bots.leads import trumps_led_by_choice
from mustamaija_tui.bots.levels import LEVELS, level
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.text.players import CHARACTERS

SEED = 9100
UP_TO_STRONG = LEVELS[: LEVELS.index("expert")]


def games_between(bots, count, rules=None):
    """Finished games with the first bot's seat in each. Each has a new deal and the next seat."""
    seats = len(bots)
    arena = Arena(("",) * seats, rules or default_rules(seats), SEED)
    for number in range(0, count * (seats + 1), seats + 1):
        game = arena.deal(number).play_all(arena.play(number, bots).moves)
        yield game, arena.seating(number).index(0)


def bot_of(character):
    return level(character.level, character.temperament)


def leads_trumps(game, seat):
    """Whether the seat ever led two or more trumps by choice."""
    return any(
        trumps_led_by_choice(game.after(index).view(seat), step.turn.move) > 1
        for index, step in enumerate(game.steps)
        if step.turn.seat == seat and step.turn.move.cards
    )


def repeats_a_lead(game, fewest_playing=3):
    """Whether a seat led the same cards three times while so many were still playing."""
    leads = Counter(
        (step.turn.seat, frozenset(step.turn.move.cards))
        for step in game.steps
        if isinstance(step.turn.move, Lead)
        and len(step.state.hands) - len(step.state.out) >= fewest_playing
    )
    return max(leads.values(), default=0) >= 3


def trumps():
    """The share of games in which each character leads several trumps, against `casual`."""
    for character in CHARACTERS.values():
        count = 10 if character.level == "master" else 100
        duel = [level(character.level), level("casual")]
        four = [bot_of(character), *[level("casual")] * 3]
        shares = [
            fmean(leads_trumps(*played) for played in games_between(bots, count))
            for bots in (duel, four)
        ]
        print(f"{character.name:9} duel {shares[0]:.0%}, four seats {shares[1]:.0%}", flush=True)


def circles():
    """The share of games of three with a repeated lead, among equals and at the tour's stops."""
    for name in UP_TO_STRONG:
        _print_circles(name, [level(name)] * 3, 200)
    for stop in (stop for stop in stops() if len(stop.company) == 2):
        company = [bot_of(CHARACTERS[name]) for name in stop.company]
        count = 40 if "Owl" in stop.company else 200
        _print_circles(f"{stop.id}, with a patient `expert`", [level("expert"), *company], count)


def _print_circles(title, bots, count):
    games = [game for game, _seat in games_between(bots, count)]
    among_three = fmean(map(repeats_a_lead, games))
    to_the_end = fmean(repeats_a_lead(game, fewest_playing=2) for game in games)
    length = fmean(len(game.steps) for game in games)
    print(
        f"{title}: {among_three:.0%} of {count}, or {to_the_end:.0%} with the ending for two;",
        f"{length:.0f} moves",
        flush=True,
    )


def patience():
    """How often a player loses at a table of three if it always breaks a circle, or never does."""
    for name in ("beginner", "casual", "strong"):
        players = {
            "always": level(name),
            "never": replace(level(name), impatient=False),
            "the level above": level(LEVELS[LEVELS.index(name) + 1]),
        }
        for title, bot in players.items():
            games = games_between([bot, level(name), level(name)], 450)
            losses = fmean(game.state.loser == seat for game, seat in games)
            print(f"among {name}, {title}: loses {losses:.0%}", flush=True)


if __name__ == "__main__":
    for measure in (trumps, circles, patience):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
