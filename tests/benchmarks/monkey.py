"""The long monkey run, on every core: `python -m tests.benchmarks.monkey [EVENTS]`."""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from multiprocessing import Pool

from tests.ui import monkey

FIRST_SEED = 1000


def one_episode(seed):
    # The statistics may still be writing their cache, on a thread that nothing waits for.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["MUSTAMAIJA_HOME"] = home
        try:
            return asyncio.run(monkey.episode(seed))
        except Exception as error:
            print(f"\nSeed {seed} failed: {type(error).__name__}: {error}", flush=True)
            return Counter(FAILED=1)


def main(events=100_000):
    visited = Counter()
    with Pool(maxtasksperchild=10) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + events // monkey.EPISODE)
        for counts in pool.imap_unordered(one_episode, seeds):
            visited += counts
            print(f"\r{visited.total()} events", end="", flush=True)
    failed = visited.pop("FAILED", 0)
    print(f"\r{visited.total()} events; {failed} episodes crashed, stuck or showed a hidden card.")
    print(", ".join(f"{screen} {count}" for screen, count in visited.most_common()))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
