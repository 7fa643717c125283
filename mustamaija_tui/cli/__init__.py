"""The `mustamaija` command. Each subcommand is a module here, imported only when it is run."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mustamaija_tui import __version__

INTERRUPTED = 130
VERSION = f"mustamaija {__version__}"


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if list(argv) == ["--version"]:  # It needs no settings, language or parser.
        print(VERSION)
        return 0
    # Importing makes many objects and no garbage, so the collector rests until a command runs.
    gc.disable()
    try:
        return _run(argv)
    finally:
        gc.enable()


def _run(argv: Sequence[str]) -> int:
    import json

    from mustamaija_tui.cli.parser import asked_language, parse
    from mustamaija_tui.storage.settings import load_settings
    from mustamaija_tui.text.errors import Refusal
    from mustamaija_tui.text.language import locale_language, set_language

    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    settings, settings_problem = load_settings()
    set_language(asked_language(argv) or settings.language or locale_language())
    if settings_problem:  # Worded before the language was known.
        settings, settings_problem = load_settings()
    args = parse(argv)
    args.settings, args.notices = settings, [settings_problem] if settings_problem else []
    try:
        command = import_module(f"{__name__}.{args.command or 'menu'}")
        gc.freeze()
        gc.enable()
        command.run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"mustamaija: {refusal}", file=sys.stderr)
        if getattr(args, "json", False):
            error = {"code": refusal.code, "move": refusal.move, "message": str(refusal)}
            print(json.dumps({"error": error}))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader has left, as `head` does; silence the final flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
