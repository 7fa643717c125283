import os
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import cache_folder, config_folder, data_folder
from tests.platforms import posix_only
from tests.storage.records import failing


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_and_no_litter(home, monkeypatch, step):
    write_atomic(home / "file", b"old")
    monkeypatch.setattr(Path if step == "replace" else os, step, failing())
    with pytest.raises(OSError, match="ENOSPC"):
        write_atomic(home / "file", b"new")
    assert [(path.name, path.read_bytes()) for path in home.iterdir()] == [("file", b"old")]


@posix_only
def test_a_private_file_is_its_owners_and_stays_so(home):
    write_atomic(home / "file", b"open")
    write_atomic(home / "file", b"secret", private=True)
    write_atomic(home / "file", b"again")
    assert stat.S_IMODE((home / "file").stat().st_mode) == 0o600


@posix_only
def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    write_atomic(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "target").read_bytes() == b"new"


@posix_only
def test_a_pipe_is_written_to_but_never_replaced_or_waited_for(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="pipe"):
        write_atomic(pipe, b"unheard")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomic(pipe, b"heard")
        assert reader.read() == b"heard"
    assert pipe.is_fifo()


def test_one_home_holds_every_folder(home):
    assert all(f().is_relative_to(home) for f in (data_folder, config_folder, cache_folder))


def test_xdg_variables_are_respected(tmp_path, monkeypatch):
    monkeypatch.delenv("MUSTAMAIJA_HOME")
    for kind, folder in {
        "DATA": data_folder,
        "CONFIG": config_folder,
        "CACHE": cache_folder,
    }.items():
        monkeypatch.delenv(f"XDG_{kind}_HOME", raising=False)
        assert folder().is_absolute()
        assert "mustamaija" in folder().parts
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))
        assert folder() == tmp_path / kind / "mustamaija"


def test_macos_is_asked_to_empty_the_drives_own_memory(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _file, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    write_atomic(tmp_path / "game.json", b"{}")
    assert 51 in asked
