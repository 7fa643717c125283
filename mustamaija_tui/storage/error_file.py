"""The file that has the details of the last unexpected error."""

import sys
import traceback

from mustamaija_tui import __version__
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable


def write_down(error: Exception) -> str:
    """Write the error's details to the file, and return a sentence that says where they are."""
    path = cache_folder() / "last-error.txt"
    heading = f"mustamaija {__version__}\n{sys.platform}, {sys.version}\n\n"
    # A plain traceback has no variables in it, so the file gives away no hand or invitation.
    details = "".join(traceback.format_exception(error))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(heading + details, encoding="utf-8", errors="replace")
    except OSError:
        return _("The error was: {error}", error=printable(f"{type(error).__name__}: {error}"))
    return _("The details are in {file}", file=printable(str(path), 1000))
