"""The `mustamaija` command.

A subcommand is a module here with a `SUMMARY`, `add_arguments(parser)` and `run(args)`, named in
`parser.COMMANDS`. A launch imports only the one that was asked for.
"""

import gc
import sys
from collections.abc import Sequence

from mustamaija_tui import __version__

INTERRUPTED = 130
VERSION = f"mustamaija {__version__}"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = sys.argv[1:] if argv is None else list(argv)
    if words == ["--version"]:  # It needs no settings, language or parser.
        print(VERSION)
        return 0
    # Collect garbage less often. With the default, it takes a tenth of the time to start up.
    gc.set_threshold(10_000)
    try:
        # These imports are slow, so they are in here for Ctrl+C to be caught during them too.
        from mustamaija_tui.cli.running import run_command
        from mustamaija_tui.text.encoding import restart_in_locale_encoding

        if argv is None:  # Restart only when run as a command, not when called from Python.
            restart_in_locale_encoding()
        return run_command(words)
    except KeyboardInterrupt:
        return INTERRUPTED
