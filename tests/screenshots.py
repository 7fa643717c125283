"""Remakes screenshots/ from the running app: `python -m tests.screenshots`.

Needs the DejaVu Sans Mono font. With a folder as argument, writes every screen in every theme and
at both sizes there instead, for looking over.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from PIL import Image

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.ui.drawing.colours import THEMES
from tests.pictures import picture
from tests.positions import position
from tests.ui.driver import sitting_at
from tests.ui.gallery import SCENES

FOLDER = Path(__file__).parent.parent / "screenshots"
SMALL, LARGE = (80, 24), (120, 40)
PICTURES = {
    "menu": {"size": SMALL},
    "answer": {"size": LARGE},
    "lesson": {"size": SMALL, "language": "fi"},
    "fifty_cards": {"size": SMALL, "theme": "contrast", "deck": "four_colour"},
    "challenge": {"size": SMALL, "theme": "light", "deck": "four_colour"},
    "replay": {"size": SMALL},
    "statistics": {"size": SMALL},
    "game_over": {"size": SMALL},
}
FRAME_MS = 40
REST = "2D 4D 5D 6D 8D 9D 10D JD QD AD 3H 4H 5H 6H 8H 9H JH QH KH AH 2C 3C 6C 7C 10C KC"


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as home:
        os.environ["MUSTAMAIJA_HOME"] = home
        yield


async def still(name, path, **options):
    with empty_home():
        async with SCENES[name](**options) as person:
            picture(person.app).quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


async def animated_bout(path):
    """The opponent's moves are scripted, so that the picture is the same every time."""
    game = position(
        "4C 9C QC 7D 3D / 5C JC 2H KD QS",
        stock=f"9S AC 8C 6S 10H 4S {REST}",
        turned="7H",
        rules="duel",
    )
    frames, durations = [], []
    options = {"size": (100, 30), "speed": "normal", "seats": [1]}
    async with sitting_at(game, "human:Opponent", "human", **options) as (person, table):
        app = person.app

        def keep_frame():
            frames.append(picture(app))
            durations.append(FRAME_MS)

        async def hold(ms):
            await person.wait_until(lambda: not app.screen.flights.busy)
            keep_frame()
            durations[-1] = ms

        await hold(900)
        app.post_display_hook = keep_frame
        for step in ("lead 4C 9C QC", "a", "b", "d", "enter", "c", "+", "enter", "beat 6S:9S"):
            if " " in step:
                app.call_later(table.play, 0, parse_move(step))
                await person.settle()
            else:
                await person.press(step)
            await hold(700 if len(step) == 1 else 1500)
        app.post_display_hook = lambda: None
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


async def main(proofs=None):
    os.environ |= {"COLORTERM": "truecolor", "TERM": "xterm-256color"}
    os.environ.pop("NO_COLOR", None)
    folder = Path(proofs or FOLDER)
    folder.mkdir(exist_ok=True)
    if proofs:
        for name, theme, size in product(SCENES, THEMES, (SMALL, LARGE)):
            await still(name, folder / f"{theme}-{size[0]}-{name}.png", size=size, theme=theme)
        return
    for name, options in PICTURES.items():
        await still(name, folder / f"{name}.png", **options)
    with empty_home():
        await animated_bout(folder / "bout.gif")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
