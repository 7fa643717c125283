"""How long the guest book takes to open with 10,000 games, all of them played in evenings.

`python -m tests.benchmarks.guest_book` prints seconds by the clock and of the processor, as
`opening` does, and also for the launch and for Continue, which has to know what is over.
"""

import os
import shutil
import tempfile
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random

from mustamaija_tui.storage.evenings import ledger_of_all
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.game_files import games_folder
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.storage.record_file import record_bytes
from mustamaija_tui.storage.settings_writer import save_settings
from tests.benchmarks.instant import MENU_READY
from tests.benchmarks.opening import AT_A_TABLE, Step, reset, time_command, time_steps
from tests.benchmarks.stored_games import FIRST_GAME
from tests.storage.evenings import game_lost_by
from tests.terminal import ENTER

GAMES = 10_000
PLAYERS = (Player("Player"), Player("Aino"), Player("Eero"), Player("Casual", "casual"))
BOOK = Step("h", "Musta Maija: ")
TIMINGS = {
    "launch": partial(time_command, [], MENU_READY),
    "continue": partial(time_steps, [Step("c", AT_A_TABLE)], plain=False),
    "guest book": partial(time_steps, [BOOK], plain=False),
    "guest book, plain": partial(time_steps, [BOOK._replace(keys=f"h{ENTER}")], plain=True),
}


def fill_with_evenings():
    folder = games_folder(finished=True)
    folder.mkdir(parents=True)
    rng = Random(1)
    last = None
    for number in range(GAMES):
        started = FIRST_GAME + timedelta(hours=number)
        game = game_lost_by(rng.randrange(4), seats=4)
        record = Record(game, PLAYERS, started, match=Match((0,) * 4, 2), game_id=f"{number:016x}")
        if last and last.goes_on:
            match_id = last.match_id or last.game_id
            record = replace(record, match=last.score, follows=last.game_id, match_id=match_id)
        name = f"{started:%Y%m%d-%H%M%S-%f}-{record.game_id}.json"
        (folder / name).write_bytes(record_bytes(record))
        last = record


def main():
    os.environ["LANG"] = "C.UTF-8"
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        os.environ["MUSTAMAIJA_HOME"] = folder
        save_settings(offer_tutorial=False)
        fill_with_evenings()
        print(len(ledger_of_all().finished_evenings), "evenings")
        shutil.copytree(cache_folder(), home / "first-cache")
        print(f"{'':20}{'cached':>16}{'uncached':>16}")
        for name, timing in TIMINGS.items():
            cells = []
            for cached in (True, False):
                reset(home, cached)
                cells.append(f"{timing():>16}")
            print(f"{name:20}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
