"""The `mustamaija` command.

A subcommand is a module here with a `SUMMARY`, `add_arguments(parser)` and `run(args)`. Every
launch loads them all, so each imports the screens, the network and the like only when it runs.
"""

import sys
from collections.abc import Sequence

from mustamaija_tui import __version__

INTERRUPTED = 130
VERSION = f"mustamaija {__version__}"


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if list(argv) == ["--version"]:  # It needs no settings, language or parser.
        print(VERSION)
        return 0
    try:
        from mustamaija_tui.cli.running import run_command

        return run_command(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
