"""The XDG variables on Windows, where earlier releases did not follow them."""

import sys

import pytest

from mustamaija_tui.storage.folders import cache_folder, config_folder, data_folder

pytestmark = pytest.mark.parametrize(
    ("variable", "folder", "linux_folder"),
    [
        ("XDG_DATA_HOME", data_folder, ".local/share"),
        ("XDG_CONFIG_HOME", config_folder, ".config"),
        ("XDG_CACHE_HOME", cache_folder, ".cache"),
    ],
)


@pytest.fixture
def chosen(variable, tmp_path, monkeypatch):
    monkeypatch.delenv("MUSTAMAIJA_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv(variable, str(tmp_path / "chosen"))
    return tmp_path / "chosen" / "mustamaija"


def folder_on(platform, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        return folder()


def test_windows_follows_the_variable(chosen, folder, linux_folder, tmp_path):
    (tmp_path / linux_folder / "another program").mkdir(parents=True)
    assert folder_on("win32", folder) == chosen


def test_only_windows_keeps_an_earlier_releases_folder(chosen, folder, linux_folder, tmp_path):
    earlier = tmp_path / linux_folder / "mustamaija"
    earlier.mkdir(parents=True)
    chosen.mkdir(parents=True)
    assert folder_on("win32", folder) == earlier
    assert folder_on("linux", folder) == chosen
    assert folder_on("darwin", folder) == chosen
