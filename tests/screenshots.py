"""Remakes screenshots/ from the running app: `python -m tests.screenshots`.

Needs the DejaVu Sans Mono font. With a folder as argument, writes every screen in every theme and
at both sizes there instead, for looking over.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch

from PIL import Image

from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.game import Game
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.record import Match
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.training.calibration import games_of
from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen
from mustamaija_tui.ui.screens.learning import PuzzleList
from mustamaija_tui.ui.screens.table import TableScreen
from tests.pictures import picture
from tests.positions import record_of
from tests.ui.driver import sitting_at
from tests.ui.gallery_study import SCENES, scene

FOLDER = Path(__file__).parent.parent / "screenshots"
SMALL, LARGE = (80, 24), (120, 40)
PICTURES = {
    "menu": {"size": SMALL},
    "welcome": {"size": SMALL},
    "tour": {"size": SMALL},
    "table": {"size": SMALL},
    "answering": {"size": SMALL},
    "campfire": {"size": SMALL},
    "mid_evening": {"size": SMALL},
    "evening_over": {"size": SMALL},
    "evening_lost": {"size": SMALL},
    "lesson": {"size": SMALL, "language": "fi"},
    "fifty_cards": {"size": SMALL, "theme": "light", "deck": "four_colour"},
    "game_over": {"size": SMALL},
    "analysis": {"size": LARGE},
    "line": {"size": SMALL},
    "hint": {"size": SMALL},
    "puzzles": {"size": SMALL},
    "puzzle": {"size": SMALL},
    "statistics": {"size": LARGE},
    "people": {"size": SMALL, "name": "Eero"},
    "guest_book": {"size": SMALL},
}
FRAME_MS = 40
DEAL, KEYS = 391, ("a", "c", "enter", "e", "enter", "+", "enter")


def lost_game(moves=None):
    game, _levels = next(games_of(["learner", "casual", "casual"], 1, seed=7))
    return record_of(game.after(moves) if moves else game, "human:Aino", "casual", "casual")


def in_an_evening(deal, moves):
    game = Game.dealt(deal, 4)
    for _move in range(moves):
        game = game.play(level("casual")(game.view(game.state.to_move), Random(0)))
    record = record_of(game, "human:Aino", "casual", "strong", "playful")
    return TableScreen(
        Sitting.at(LocalClient(Table(replace(record, match=Match((0, 1, 0, 1), 2)))))
    )


# In both, Maija has just changed hands and somebody has a word to say about it.
scene("table", "", lambda: in_an_evening(19, 10))
scene("answering", "+", lambda: in_an_evening(61, 19))
# The coach is pictured in a whole game. The snapshots cannot be, as its figures vary by machine.
scene("analysis", "n n n n", lambda: AnalysisScreen(lost_game(), [0]))
scene("line", "n n n n * space pagedown", lambda: AnalysisScreen(lost_game(), [0]))
scene("hint", "!", lambda: TableScreen(Sitting.at(LocalClient(Table(lost_game(21))))))
scene("puzzles", "right", PuzzleList, lambda: keep_game(lost_game()))
scene("puzzle", "right down down down enter", PuzzleList, lambda: keep_game(lost_game()))


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as home:
        os.environ["MUSTAMAIJA_HOME"] = home
        yield


async def still(name, path, /, **options):
    with empty_home():
        async with SCENES[name](**options) as person:
            picture(person.app).quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


async def animated_round(path):
    """A round of four, with each computer's move made once the last has been pictured."""
    frames, durations = [], []
    kinds = "human:Aino", "casual", "strong", "beginner"
    with patch.dict(PAUSES, normal=3600):
        game = Game.dealt(DEAL, 4)
        async with sitting_at(game, *kinds, size=LARGE, speed="normal") as (person, table):
            app = person.app

            def keep_frame():
                frames.append(picture(app))
                durations.append(FRAME_MS)

            async def hold(ms):
                await person.wait_until(lambda: not app.screen.board.felt.moving)
                keep_frame()
                durations[-1] = ms

            await hold(900)
            app.post_display_hook = keep_frame
            for key in KEYS:
                while table.computer_to_move:
                    app.call_later(table.play, table.game.state.to_move, table.thinker()())
                    await person.settle()
                    await hold(1400)
                await person.press(key)
                await hold(1400 if key == "enter" else 700)
            app.post_display_hook = lambda: None
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


async def main(proofs=None):
    os.environ |= {"COLORTERM": "truecolor", "TERM": "xterm-256color"}
    os.environ.pop("NO_COLOR", None)
    folder = Path(proofs or FOLDER)
    folder.mkdir(exist_ok=True)
    if proofs:
        for name, theme, size in product(SCENES, ("felt", "light", "contrast"), (SMALL, LARGE)):
            await still(name, folder / f"{theme}-{size[0]}-{name}.png", size=size, theme=theme)
        return
    for name, options in PICTURES.items():
        await still(name, folder / f"{name}.png", **options)
    with empty_home():
        await animated_round(folder / "table.gif")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
