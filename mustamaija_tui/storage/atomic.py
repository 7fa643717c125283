"""Writing so that a crash or a power cut harms nothing."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

_ABANDONED_SECONDS = 3600


def write_atomic(path: Path, data: bytes, private: bool = False) -> None:
    """Write a file so that it has its old contents or the new, never a mixture.

    The data goes to a temporary draft, which is then renamed over the file. Only its owner can
    read a `private` file. Missing folders are created, and a symbolic link is followed. A device
    or a pipe cannot be replaced, so it is written to directly.
    """
    old_mode = None  # Stays None if the file does not exist yet.
    with suppress(FileNotFoundError):
        old_mode = path.stat().st_mode
    if old_mode is not None and not stat.S_ISREG(old_mode):
        with open(path, "wb", opener=_without_waiting) as device:
            device.write(data)
        return
    if old_mode is not None and not os.access(path, os.W_OK):
        # Renaming the draft over a read-only file would succeed, so it is refused here.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".mustamaija-{os.urandom(6).hex()}.tmp")
    opener = partial(os.open, mode=_permissions(old_mode, private))
    try:
        with open(draft, "xb", opener=opener) as file:
            file.write(data)
            file.flush()
            _flush_to_disk(file.fileno())
        rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def _permissions(old_mode: int | None, private: bool) -> int:
    """The permissions to write a file with. `old_mode` is None if the file is new."""
    if private:
        return 0o600
    if old_mode is None:
        return 0o666
    return stat.S_IMODE(old_mode)


def write_new(wanted: Path, data: bytes, private: bool = False) -> Path:
    """Write a new file and return its path. If `wanted` exists, a number is added to the name."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # This claims the name, or fails if it is taken.
            break
    try:
        write_atomic(path, data, private)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path


def rename(source: Path, target: Path) -> None:
    """Rename a file, replacing the target.

    Windows refuses while a reader or a virus scanner has the file open, so there it is retried.
    """
    if sys.platform == "win32":
        for _attempt in range(10):
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(0.02)
    source.replace(target)


def remove_abandoned_drafts(folder: Path) -> None:
    """Delete old temporary files, which `write_atomic` leaves behind if the program is killed."""
    with suppress(OSError):
        for draft in folder.glob(".mustamaija-*.tmp"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _without_waiting(name: str, flags: int) -> int:
    """An `opener` for `open` that fails, instead of hanging, on a pipe that has no reader."""
    flags &= ~os.O_CREAT  # The pipe or device exists already. If it has gone, that is an error.
    if sys.platform == "win32":
        return os.open(name, flags)
    descriptor = os.open(name, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # On macOS, fsync does not flush the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives do not have the full flush.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Flush the folder to the disk, so that a rename in it survives a power cut."""
    with suppress(OSError):  # Windows and some network drives cannot do this.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)
