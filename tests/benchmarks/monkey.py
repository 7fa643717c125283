"""The long monkey run: `python -m tests.benchmarks.monkey [EVENTS [FIRST_SEED [JOBS]]]`.

Each seed is an episode of its own, so a run can be split by giving each part its first seed.
The seed decides the input but not the timing, so a failure may take a few tries to repeat.
"""

import sys
import tempfile
import time
from collections import Counter
from multiprocessing import Pool

from tests.ui import monkey


def one_episode(seed):
    began = time.process_time()
    # The statistics may still be writing their cache, on a thread that nothing waits for.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        try:
            done = monkey.episode(seed, home)
        except Exception as error:
            print(f"\nSeed {seed} failed: {type(error).__name__}: {error}", flush=True)
            return Counter(failures=1), Counter(), 0
        return done.visited, done.searched, time.process_time() - began


def main(events=100_000, first_seed=1000, jobs=None):
    visited, searched, seconds = Counter(), Counter(), 0
    seeds = range(first_seed, first_seed + events // monkey.EPISODE)
    with Pool(jobs, maxtasksperchild=len(monkey.OPENINGS)) as pool:
        for done, (got, frames, took) in enumerate(pool.imap_unordered(one_episode, seeds), 1):
            visited, searched, seconds = visited + got, searched + frames, seconds + took
            print(f"\r{done} of {len(seeds)} episodes", end="", flush=True)
        pool.close()
        pool.join()
    failures = visited.pop("failures", 0)
    print(f"\nSeeds {seeds[0]} to {seeds[-1]}: {visited.total()} events in {seconds:.0f} s of CPU.")
    print(f"{failures} episodes crashed, froze or showed a hidden card.")
    for title, counts in (("Events", visited), ("Frames searched for hidden cards", searched)):
        print(f"{title}:", ", ".join(f"{screen} {n}" for screen, n in counts.most_common()))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
