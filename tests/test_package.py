"""The game as it is installed, not as it lies in the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.platforms import posix_only

ROOT = Path(__file__).parent.parent
SOURCES = (".c", ".h", ".po")
OPEN_THE_MENU = """
import asyncio, mustamaija_tui
from mustamaija_tui.coach.puzzles import puzzles
from mustamaija_tui.text.language import _, set_language
from mustamaija_tui.ui.app import MustamaijaApp

async def main():
    set_language("fi")
    async with MustamaijaApp().run_test() as pilot:
        await pilot.press("2")
        print(mustamaija_tui.__file__, _("Quit"), len(puzzles()) >= 60, type(pilot.app.screen))

asyncio.run(main())
"""


@posix_only
def test_a_wheel_built_with_no_compiler_holds_a_whole_game(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    litter = shutil.ignore_patterns(".*", "*.[sm]o", "*.egg-info", "__pycache__", "build", "tests")
    shutil.copytree(ROOT, source, ignore=litter)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, env=os.environ | {"CC": "false"}, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(site)

    package = source / "mustamaija_tui"
    needed = {p.relative_to(source) for p in package.rglob("*.*") if p.suffix not in SOURCES}
    assert not [path for path in needed if not (site / path).exists()]
    played = subprocess.run(
        [sys.executable, "-c", OPEN_THE_MENU], cwd=site, capture_output=True, text=True, check=True
    )
    assert played.stdout.startswith(str(site))
    assert "Lopeta True" in played.stdout
    assert "TableScreen" in played.stdout
