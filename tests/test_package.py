"""The game as it is installed, not as it lies in the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.platforms import posix_only

ROOT = Path(__file__).parent.parent
SOURCES = (".c", ".h", ".po")
OPEN_THE_MENU = """
import asyncio, random, mustamaija_tui
from mustamaija_tui.api import Game, level
from mustamaija_tui.coach.puzzles import puzzles
from mustamaija_tui.text.language import _, set_language
from mustamaija_tui.ui.app import MustamaijaApp

async def main():
    set_language("fi")
    async with MustamaijaApp().run_test() as pilot:
        await pilot.press("escape", "2")
        print(mustamaija_tui.__file__, _("Quit"), len(puzzles()) >= 60, type(pilot.app.screen))

asyncio.run(main())
game = Game.dealt(1)
game.play(level("master")(game.view(game.state.to_move), random.Random(0)))
"""


@pytest.fixture
def source(tmp_path):
    litter = ".*", "*.[sm]o", "*.dll", "*.egg-info", "__pycache__", "build", "dist"
    return shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(*litter))


@posix_only
def test_the_sdist_is_whole_and_builds_a_whole_game(source, tmp_path):
    site = tmp_path / "site"
    files = {path.relative_to(source) for path in source.rglob("*.*")}
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    (sdist,), (wheel,) = tmp_path.glob("*.tar.gz"), tmp_path.glob("*-py3-none-*.whl")
    with tarfile.open(sdist) as archive:
        assert not files - {Path(*Path(name).parts[1:]) for name in archive.getnames()}
    zipfile.ZipFile(wheel).extractall(site)

    needed = {p for p in files if p.parts[0] == "mustamaija_tui" and p.suffix not in SOURCES}
    left_out = {path.parts[1] for path in needed if not (site / path).exists()}
    assert left_out == {"training"}
    assert not wheel.name.endswith("-any.whl")
    played = subprocess.run(
        [sys.executable, "-c", OPEN_THE_MENU], cwd=site, capture_output=True, text=True, check=True
    )
    assert played.stdout.startswith(str(site))
    assert "Lopeta True" in played.stdout
    assert "TableScreen" in played.stdout


ASK_FOR_BUILD_TOOLS = """
from setuptools.build_meta import get_requires_for_build_wheel
print(get_requires_for_build_wheel())
"""


@posix_only
@pytest.mark.parametrize("compiler", ["true", "false", "no-such-program"])
def test_zig_is_fetched_only_where_no_compiler_works(compiler, source):
    command, settings = [sys.executable, "-c", ASK_FOR_BUILD_TOOLS], os.environ | {"CC": compiler}
    asked = subprocess.run(
        command, cwd=source, env=settings, capture_output=True, text=True, check=True
    )
    assert ("ziglang" in asked.stdout.splitlines()[-1]) == (compiler != "true")
