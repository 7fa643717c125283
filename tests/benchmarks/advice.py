"""`advice SEED [COUNT]`: hints and moments in the words of the screen, to be read one by one.

Each comes with its position. Nothing is picked for its quality: the hints are from random turns,
and the moments are all those of each game. Every other game is told in Finnish.
"""

import sys
from itertools import count, cycle, islice
from random import Random

from mustamaija_tui.app.recap import recap_of
from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.coach.counting import known_hand, rivals
from mustamaija_tui.coach.hints import suggestions
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.text.cards import card_list
from mustamaija_tui.text.language import speaking
from mustamaija_tui.training.calibration import games_of

SAMPLES = 50  # Of hints, and of moments.
HINTS_A_GAME = 3
TABLES = [("casual", 2), ("playful", 4), ("playful", 2), ("casual", 4), ("casual", 3)]
RIVALS = ("Fox", "Owl", "Bear")


def records(first_seed):
    """Finished games without end, in which a weak level has played as Aino against `strong`."""
    for seed, (level, seats) in zip(count(first_seed), cycle(TABLES)):
        for game, levels in games_of([level] + ["strong"] * (seats - 1), 1, seed):
            names = iter(RIVALS)
            players = (
                Player("Aino") if each == level else Player(next(names), each) for each in levels
            )
            yield Record(game, tuple(players))


def position(record, index):
    """All that the player could see before this move."""
    view = record.game.after(index).view(record.people[0])
    others = (
        f"{record.players[seat].name} has {view.hand_sizes[seat]}"
        f" (known: {card_list(known_hand(view, seat)) or '-'})"
        for seat in rivals(view)
    )
    turned = f", the last {card_list((view.turned,))}" if view.turned else ""
    task = f"must answer {card_list(view.table)}" if view.table else "leads"
    return (
        f"Trump {view.trump}. {view.left_to_draw} to draw{turned}."
        f" Aino holds {card_list(view.hand)} and {task}. In turn: {', '.join(others)}."
    )


def hints_of(record, rng):
    seat = record.people[0]
    turns = [index for index, step in enumerate(record.game.steps) if step.turn.seat == seat]
    for index in rng.sample(turns, min(HINTS_A_GAME, len(turns))):
        hint = suggestions(record.game.after(index).view(seat))[0]
        yield position(record, index), f"{hint.line()} {hint.outlook()}"


def moments_of(record, _rng):
    story = Story(Review(record, record.people, ORDINARY))
    story.find_points()
    story.illustrate()
    for point in recap_of(story).points:
        yield position(record, point.number - 1), point.question, point.answer, point.evidence


def told(tell, seed):
    """What `tell` says of one game after another, in each language by turns."""
    rng = Random(seed)
    for record, language in zip(records(seed), cycle(("en", "fi"))):
        with speaking(language):
            samples = list(tell(record, rng))
        yield from samples


def main(seed, samples=SAMPLES):
    for letter, tell in (("H", hints_of), ("M", moments_of)):
        for number, lines in enumerate(islice(told(tell, seed), samples), 1):
            print(f"{letter}{number}.", "\n    ".join(lines), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
