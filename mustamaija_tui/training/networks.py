"""Train the networks from nothing: `python -m mustamaija_tui.training.networks`.

The work is done by league.c and learning.c. They are compiled here, for this very processor.
"""

import argparse
import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from mustamaija_tui.bots import library

GAMES = 15_000_000
FLAGS = ["-std=c11", "-O3", "-march=native", "-ffast-math", "-flto", "-lm"]


def train(games: int, output: Path) -> None:
    """Compile and run the trainer, which plays `games` games and writes networks to `output`."""
    sources = sorted([*Path(__file__).parent.glob("*.c"), *library.FILE.parent.glob("*.c")])
    compiler = shlex.split(os.environ.get("CC", "cc"))
    with TemporaryDirectory() as folder:
        program = Path(folder, "train")
        subprocess.run([*compiler, *sources, *FLAGS, "-o", program], check=True)
        subprocess.run([program, str(games), output], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--output", type=Path, default=library.NETWORKS_FILE)
    args = parser.parse_args()
    train(args.games, args.output)
