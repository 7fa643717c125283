"""How long a rename takes with 10,000 games in the History, without and with the cache."""

import os
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from mustamaija_tui.app.people import People
from mustamaija_tui.storage.outcomes import finished_games
from tests.benchmarks.stored_games import fill_history
from tests.people import Launched, answer

GAMES = 10_000


def timed(label, work):
    began = perf_counter()
    used = process_time()
    work()
    print(f"{label}: {perf_counter() - began:.2f} s, {process_time() - used:.2f} s of processor")


def main():
    with TemporaryDirectory() as folder:
        os.environ["MUSTAMAIJA_HOME"] = folder
        fill_history(folder, GAMES)
        timed("making the people, at the first launch only", Launched)
        page = People(Launched())
        timed("rename with no cache", lambda: answer(page, "Edit", "Rename", "Aino"))
        finished_games()
        timed("rename", lambda: answer(page, "Edit", "Rename", "Anna"))


if __name__ == "__main__":
    main()
