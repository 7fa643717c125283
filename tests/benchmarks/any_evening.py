"""`any_evening STEPS [FIRST_SEED]`: the hosted evening's property test, for many more steps."""

import sys
import traceback
from collections import Counter

from tests.net.evening.evening import play_evening

STEPS_AN_EVENING = 500


def main(steps, first_seed=100):
    taken, faults = Counter(), 0
    for seed in range(first_seed, first_seed + steps // STEPS_AN_EVENING):
        try:
            taken += play_evening(seed, STEPS_AN_EVENING)
        except Exception:
            faults += 1
            traceback.print_exc()
    print(f"Faults: {faults}.", dict(taken.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
