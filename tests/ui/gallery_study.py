"""The coach's screens, as more scenes for the gallery."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from mustamaija_tui.app.review import Review
from mustamaija_tui.app.story import Story
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.outcomes import OutcomeCache, Study
from mustamaija_tui.storage.record import new_game_id
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from mustamaija_tui.ui.screens.analysis.story import StoryScreen
from tests.positions import position, record_of
from tests.sitting.behind import table_of
from tests.ui.driver import using
from tests.ui.gallery import SCENES

WON = position("2C / QS", "lead 2C")
LOST = position("QS / 2C", "lead 2C", leader=1)
# An ending, where the chances are exact and so the same on every machine.
THROWN_AWAY = record_of(
    position(
        "2C 3C 9D 3S QS / 5C 6C 4D",
        *("lead QS", "take", "lead 2C", "beat 2C:5C", "lead 4D", "beat 4D:9D"),
        *("lead 3C", "beat 3C:6C", "lead QS"),
    ),
    "human",
    "casual",
)


def store_habit(name=""):
    """Three games, each lost by holding Maija too long."""
    for low in ("3C", "4C", "5C"):
        game = position(f"{low} QS / 9C 2D", f"lead {low}", f"beat {low}:9C", "lead 2D")
        keep_game(record_of(game, f"human:{name}", "casual"))


def store_career(games, names=("Aino",)):
    """Someone who climbs the ladder, with every game analysed already."""
    rng, first = Random(3), datetime(2027, 1, 5, 18, 30, tzinfo=UTC)
    for number in range(games):
        level = LEVELS[1 + number * 5 // max(games, 8)]
        game, name = WON if rng.random() < 0.6 else LOST, names[(games - 1 - number) % len(names)]
        record = record_of(game, f"human:{name}", level)
        started = first + timedelta(hours=number)
        keep_game(replace(record, started=started, rated=True, game_id=new_game_id()))
    with OutcomeCache() as cache:
        for age, outcome in enumerate(list(cache.newest_first())):
            kinds = tuple(rng.choices(["trumps", "trumps", "taking"], k=2))
            accuracy = rng.uniform(75, 95) - 30 * age / games
            cache.add_studies(outcome, (Study(0, accuracy, kinds),))


def scene(name, keys="", first=None, prepare=lambda: None):
    """Each key waits for the work that the one before it began."""

    @asynccontextmanager
    async def steps(**options):
        prepare()
        async with using(first, **options) as person:
            await idle(person)
            for key in keys.split():
                await person.press(key)
                await idle(person)
            yield person

    SCENES[name] = steps


def story_of(record):
    return StoryScreen(Story(Review(record, (), ORDINARY)))


async def idle(person):
    await person.wait_until(lambda: all(each.name == "_keep_going" for each in person.app.workers))
    sitting = getattr(person.app.screen, "sitting", None)
    await person.wait_until(lambda: not (sitting and table_of(sitting).computer_to_move))


scene("statistics_of_nobody", "s")
scene("statistics_of_three_games", "s", prepare=lambda: store_career(3, ["[b]Äijä"]))
scene("statistics", "s", prepare=lambda: store_career(60, ("Aino", "Aino", "Eero")))
scene("results", "s right", prepare=lambda: store_career(30))
scene("lessons", "t")
scene("lesson", "a a b")
scene("puzzles", "p", prepare=lambda: keep_game(THROWN_AWAY))
scene("puzzle", "p enter !")
scene("analysis", "n", lambda: AnalysisScreen(THROWN_AWAY, [0]))
scene("story", "", lambda: story_of(THROWN_AWAY))
scene("story_answer", "enter", lambda: story_of(THROWN_AWAY))
scene("mistakes", "m a enter", lambda: AnalysisScreen(THROWN_AWAY))
