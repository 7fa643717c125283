"""The manual's recipe for a new command is followed to the letter, in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_command_added_by_the_recipe_is_offered_in_all_three_front_ends(tmp_path):
    for folder in ("mustamaija_tui", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    manual = (ROOT / "docs" / "development.md").read_text("utf-8")
    [recipe] = re.findall(r"```python\nIN_PLAY = \{\n(.*?)    \.\.\.\n", manual, re.DOTALL)
    commands = tmp_path / "mustamaija_tui" / "sitting" / "commands.py"
    source = commands.read_text("utf-8")
    commands.write_text(source.replace("IN_PLAY = {\n", "IN_PLAY = {\n" + recipe), "utf-8")

    tried = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/sitting/trial_command.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "3 passed" in tried.stdout, tried.stdout
