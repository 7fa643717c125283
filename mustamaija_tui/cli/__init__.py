"""The `mustamaija` command. Each subcommand is a module here, imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mustamaija_tui import __version__
from mustamaija_tui.cli.importing import importing

INTERRUPTED = 130
VERSION = f"mustamaija {__version__}"


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if list(argv) == ["--version"]:  # It needs no settings, language or parser.
        print(VERSION)
        return 0
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(argv: Sequence[str]) -> int:
    with importing():
        import json

        from mustamaija_tui.cli.arguments import read_arguments
        from mustamaija_tui.text.errors import Refusal

        args = read_arguments(argv)
        command = import_module(f"{__name__}.{args.command or 'menu'}")
    try:
        command.run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"mustamaija: {refusal}", file=sys.stderr)
        if getattr(args, "json", False):
            error = {"code": refusal.code, "move": refusal.move, "message": str(refusal)}
            print(json.dumps({"error": error}))
        return 1
    except BrokenPipeError:  # The reader has left, as `head` does; silence the final flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
