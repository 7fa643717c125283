"""The examples in docs/bots.md."""

import doctest
import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mustamaija_tui import api
from mustamaija_tui.bots.outside import OutsideBot, request
from tests.bots.games import movers_view, played_out, python_command

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "bots.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_python_session():
    session = doctest.DocTestParser().get_doctest(block("pycon"), {}, "bots.md", None, 0)
    results = doctest.DocTestRunner().run(session)
    assert results.attempted
    assert not results.failed


def test_the_request_and_the_example_bots_reply():
    line = json.dumps(json.loads(block("json")))
    assert json.loads(line).keys() == request(movers_view(api.Game.dealt(1))).keys()
    bot = [sys.executable, DOCS / "example_bot.py"]
    assert subprocess.check_output(bot, input=line, text=True).strip() == "beat 6D:8D"


@pytest.mark.parametrize("rules", [api.PRESETS["duel"], api.Rules(lead_limit="defender_hand")])
def test_the_example_bot_plays_whole_games(rules):
    with closing(OutsideBot(python_command(DOCS / "example_bot.py"))) as bot:
        assert played_out(api.Game.dealt(1, 2, rules), bot).over


def test_every_public_name_is_documented():
    assert [name for name in api.__all__ if f"`{name}" not in PAGE] == []
