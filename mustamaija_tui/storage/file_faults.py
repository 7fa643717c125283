"""Naming the file in a message about what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable


@contextmanager
def naming(path: Path, code: str = "bad_input") -> Iterator[None]:
    """Turn an error in the `with` block into a `Refusal` that begins with the file's path.

    `code` is the refusal's error code, which `--json` prints.
    """
    try:
        yield
    except OSError as error:
        raise Refusal(f"{shown_path(path)}: {os_reason(error)}.", code) from error
    except RecursionError as error:
        raise Refusal(f"{shown_path(path)}: " + _("The nesting is too deep."), code) from error
    except Refusal as error:
        if error.move:  # A fault in one of a record's moves has a more exact code.
            code = error.code
        raise Refusal(f"{shown_path(path)}: {error}", code, error.move) from error


def shown_path(path: Path) -> str:
    """The path in a form that is safe to show in a message."""
    return printable(str(path), 400)
