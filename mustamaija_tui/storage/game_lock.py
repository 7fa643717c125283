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
    """Holds one game by its id, which is the same in every copy of the game's file.

    The system lets go of the lock when its process dies. Holders in one process share it, since
    there a game is opened just before the table that it replaces is closed.
    """

    def __init__(self, game_id: str) -> None:
        """Raises `Refusal` if the game is open elsewhere. Where no lock can be made, it is not."""
        from filelock import FileLock, Timeout  # The menu has no use for it, and it loads slowly.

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
        """Let go of a game that nobody can continue any more, and leave no file behind."""
        self.release()
        with suppress(OSError):
            self._path.unlink()

    @property
    def _path(self) -> Path:
        return data_folder() / "locks" / f"{self.game_id}.lock"
