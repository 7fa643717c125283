"""The game as it is installed, not as it lies in the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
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
def test_the_sdist_is_whole_and_builds_a_whole_game_with_no_compiler(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    litter = shutil.ignore_patterns(".*", "*.[sm]o", "*.egg-info", "__pycache__", "build", "dist")
    shutil.copytree(ROOT, source, ignore=litter)
    files = {path.relative_to(source) for path in source.rglob("*.*")}
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, env=os.environ | {"CC": "false"}, check=True, capture_output=True)
    (sdist,), (wheel,) = tmp_path.glob("*.tar.gz"), tmp_path.glob("*-cp311-abi3-*.whl")
    with tarfile.open(sdist) as archive:
        assert not files - {Path(*Path(name).parts[1:]) for name in archive.getnames()}
    zipfile.ZipFile(wheel).extractall(site)

    needed = {p for p in files if p.parts[0] == "mustamaija_tui" and p.suffix not in SOURCES}
    assert not [path for path in needed if not (site / path).exists()]
    played = subprocess.run(
        [sys.executable, "-c", OPEN_THE_MENU], cwd=site, capture_output=True, text=True, check=True
    )
    assert played.stdout.startswith(str(site))
    assert "Lopeta True" in played.stdout
    assert "TableScreen" in played.stdout
