"""The `mustamaija` command. Each subcommand is a module here, imported only when it is run."""

import io
import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mustamaija_tui.cli.parser import asked_language, parse
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import locale_language, set_language

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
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
        import_module(f"{__name__}.{args.command or 'menu'}").run(args)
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
