"""What surrounds every command: signals, the standard streams, the language and refusals."""

import io
import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import NoReturn

from mustamaija_tui.cli.crashes import apology, background_errors_raised
from mustamaija_tui.cli.parser import asked_language, parse
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.encoding import fit_streams_to_locale
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _, current_language, locale_language, set_language
from mustamaija_tui.text.safe import printable


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Exit by an exception, whose cleanup ends outside bots. An ignored signal stays ignored."""

    def leave(number: int, _frame: object) -> NoReturn:
        raise SystemExit(128 + number)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as restoring:
        for number in known:
            if signal.getsignal(number) == signal.SIG_DFL:
                restoring.callback(signal.signal, number, signal.signal(number, leave))
        yield


@_exit_on_signals()
def run_command(argv: Sequence[str]) -> int:
    # A stream that the shell has closed is None. Writing to stdout should then fail, not vanish.
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or io.StringIO()
    fit_streams_to_locale()
    try:
        try:
            return _obey(argv)
        finally:
            sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # The reader has left, as `head` does.
            _complain(_("Reading or writing failed: {why}.", why=os_reason(error)))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        return 1


def _obey(argv: Sequence[str]) -> int:
    args = _arguments(argv)
    try:
        with background_errors_raised():
            args.run(args)
        return 0
    except OSError:
        raise
    except Exception as error:
        refusal = error if isinstance(error, Refusal) else apology(error, _way_back(args))
    _complain(str(refusal))
    if args.json:
        fields = {"code": refusal.code, "move": refusal.move, "message": str(refusal)}
        print(json.dumps({"error": fields}))
    return 1


def _arguments(argv: Sequence[str]) -> Namespace:
    """The parsed flags, with the `settings` and any `notices` about them."""
    settings, problem = load_settings()
    set_language(asked_language(argv) or settings.language or locale_language())
    if problem:  # Read them again, to have the problem worded in the player's language.
        settings, problem = load_settings()
    args = parse(argv)
    args.settings = replace(
        settings, language=current_language(), speed=args.speed or settings.speed
    )
    args.notices = [problem] if problem else []
    return args


def _way_back(args: Namespace) -> str:
    """The command that returns to the game which this one was playing."""
    again = "host --resume" if args.command == "host" else "resume"
    if args.command == "join":
        again = f"join {printable(args.address)}"
    return f"mustamaija {again}{' --plain' * args.plain}"


def _complain(message: str) -> None:
    with suppress(OSError):
        print(f"mustamaija: {message}", file=sys.stderr)
