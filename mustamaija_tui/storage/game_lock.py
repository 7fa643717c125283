"""The lock that keeps a rated game open in one running copy of the program at a time."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

if TYPE_CHECKING:
    from filelock import BaseFileLock


class GameLock:
    """The lock on one game, found by the game's id, which all copies of its file share.

    The operating system releases the lock when its process dies. One process can take the same
    lock twice. That is needed when a game is reopened just before its previous table is closed.
    """

    def __init__(self, game_id: str) -> None:
        """Take the lock, or raise `Refusal` if the game is open elsewhere.

        Where no lock can be made, as in a read-only folder, the game opens without one.
        """
        from filelock import FileLock, Timeout  # Imported late, to keep the launch short.

        self.game_id = game_id
        self._lock: BaseFileLock | None = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self._path, timeout=0, thread_local=False, is_singleton=True)
            lock.acquire()
        except Timeout as error:
            message = _("This rated game is open in another window. Play it there, or close that.")
            raise Refusal(message, "rated_game") from error
        except OSError:
            return
        self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def discard(self) -> None:
        """Release the lock and delete its file. For a game that cannot be continued any more."""
        self.release()
        with suppress(OSError):
            self._path.unlink()

    @property
    def _path(self) -> Path:
        return data_folder() / "locks" / f"{self.game_id}.lock"
