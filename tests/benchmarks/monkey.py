"""The long monkey run: `python -m tests.benchmarks.monkey [EVENTS [FIRST_SEED]]`."""

import asyncio
import os
import sys
import tempfile
from collections import Counter

from tests.ui import monkey


def main(events=100_000, first_seed=1000):
    visited = Counter()
    for seed in range(first_seed, first_seed + events // monkey.EPISODE):
        print(f"\rseed {seed}, {visited.total()} events", end="", flush=True)
        with tempfile.TemporaryDirectory() as home:
            os.environ["MUSTAMAIJA_HOME"] = home
            visited += asyncio.run(monkey.run([seed]))
    print(f"\r{visited.total()} events: no crash, nothing stuck, no hidden card shown.")
    print(", ".join(f"{screen} {count}" for screen, count in visited.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
