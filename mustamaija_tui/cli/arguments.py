"""What every command starts from: its arguments, the settings and the language."""

import io
import sys
from argparse import Namespace
from collections.abc import Sequence

from mustamaija_tui.cli.parser import asked_language, parse
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.language import locale_language, set_language


def read_arguments(argv: Sequence[str]) -> Namespace:
    """The parsed flags, with the `settings` and any `notices` about them."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    settings, settings_problem = load_settings()
    set_language(asked_language(argv) or settings.language or locale_language())
    if settings_problem:  # Worded before the language was known.
        settings, settings_problem = load_settings()
    args = parse(argv)
    args.settings, args.notices = settings, [settings_problem] if settings_problem else []
    return args
