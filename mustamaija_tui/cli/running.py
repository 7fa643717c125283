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
    """Turn SIGTERM and SIGHUP into `SystemExit` during the block.

    The program then cleans up as it exits, which stops the processes of outside bots. A signal that
    was being ignored stays ignored.
    """

    def leave(number: int, _frame: object) -> NoReturn:
        raise SystemExit(128 + number)  # This is the shell's usual status for death by a signal.

    # Windows has no SIGHUP.
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as restoring:
        for number in known:
            if signal.getsignal(number) == signal.SIG_DFL:
                previous = signal.signal(number, leave)
                restoring.callback(signal.signal, number, previous)
        yield


@_exit_on_signals()
def run_command(argv: Sequence[str]) -> int:
    """Run the command that these words ask for, and return its exit status."""
    _replace_closed_streams()
    fit_streams_to_locale()
    try:
        try:
            return _run_and_report(argv)
        finally:
            sys.stdout.flush()
    except OSError as error:
        # A broken pipe needs no message: the reader, such as `head`, has had enough.
        if not isinstance(error, BrokenPipeError):
            _complain(_("Reading or writing failed: {why}.", why=os_reason(error)))
        # Python flushes stdout once more at exit. Pointing it at the null device lets that succeed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _replace_closed_streams() -> None:
    """Stand in for the standard streams that the shell has closed, which Python leaves as None."""
    sys.stdin = sys.stdin or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    # The stand-in for stdout is read-only, so that printing raises an error instead of vanishing.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")


def _run_and_report(argv: Sequence[str]) -> int:
    """Run the command, and tell of a refusal or an unexpected error. Returns the exit status."""
    args = _arguments(argv)
    try:
        with background_errors_raised():
            args.run(args)
        return 0
    except OSError:
        raise  # `run_command` reports these.
    except Exception as error:
        refusal = error if isinstance(error, Refusal) else apology(error, _resume_command(args))
    _complain(str(refusal))
    if args.json:
        fields = {"code": refusal.code, "move": refusal.move, "message": str(refusal)}
        print(json.dumps({"error": fields}))
    return 1


def _arguments(argv: Sequence[str]) -> Namespace:
    """Load the settings, choose the language, and parse the command line.

    The result also has `settings`, and `notices`: a list of messages to show the player at launch.
    """
    settings, problem = load_settings()
    set_language(asked_language(argv) or settings.language or locale_language())
    if problem:
        # The problem was worded before the language was known. Loading again translates it.
        settings, problem = load_settings()
    args = parse(argv)
    args.settings = replace(
        settings, language=current_language(), speed=args.speed or settings.speed
    )
    args.notices = [problem] if problem else []
    return args


def _resume_command(args: Namespace) -> str:
    """The shell command that continues the game after a crash."""
    if args.command == "host":
        command = "mustamaija host --resume"
    elif args.command == "join":
        command = f"mustamaija join {printable(args.address)}"
    else:
        command = "mustamaija resume"
    return f"{command} --plain" if args.plain else command


def _complain(message: str) -> None:
    """Print an error message to standard error, or nothing if that cannot be written."""
    with suppress(OSError):
        print(f"mustamaija: {message}", file=sys.stderr)
