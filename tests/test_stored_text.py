"""Text from the player's files never reaches the terminal as a command, and is not rewritten."""

import io
import sys
from dataclasses import replace

import pytest

from mustamaija_tui.app.menu_entries import ENTRIES
from mustamaija_tui.cli import main
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.games import Autosave, keep_game
from mustamaija_tui.storage.hosted_tables import Holder, HostedTable, TableFile
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import TableSetup, load_settings
from mustamaija_tui.storage.settings_writer import save_settings
from mustamaija_tui.storage.tickets import Ticket, new_ticket
from tests.storage.records import finished, unfinished
from tests.ui.driver import using

SETS_THE_TITLE = "\x1b]0;X\x07"
PLAYERS = (Player(SETS_THE_TITLE), Player(f"B{SETS_THE_TITLE}", "beginner"))
LAST_TABLE = TableSetup(PLAYERS, Rules())
SHOWING_A_NAME = [*"129cghjmn", "h r", "h v"]


@pytest.fixture
def files():
    """Every kind of file, with the command in each name and address."""
    save_settings(name=SETS_THE_TITLE, last_table=LAST_TABLE, offer_tutorial=False)
    keep_game(finished(players=PLAYERS))
    Autosave().save(replace(unfinished(), players=PLAYERS))
    ticket = new_ticket(Ticket(SETS_THE_TITLE, SETS_THE_TITLE))
    ticket.save()
    ticket.release()
    hosted = HostedTable(
        invitation="abc",
        own_token="own",
        bind="127.0.0.1",
        port=0,
        players=list(PLAYERS),
        rules=Rules(),
        holders={0: Holder("guest", SETS_THE_TITLE)},
    )
    table = TableFile(hosted)
    table.save(None)
    table.release()
    assert load_settings()[0].last_table == LAST_TABLE


def is_harmless(text):
    return "\x1b" not in text and "\x07" not in text


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("keys", [*ENTRIES, "h r", "h v", "2 ?", "2 =", "9 e", "9 e r"])
async def test_no_screen_passes_it_on(keys):
    async with using(name=SETS_THE_TITLE, last_table=LAST_TABLE) as person:
        await person.press(*keys.split())
        if keys in SHOWING_A_NAME:
            await person.wait_for("]0;X")
        assert is_harmless(person.text)


@pytest.mark.usefixtures("files")
async def test_the_table_of_results_does_not_pass_it_on():
    async with using() as person:
        await person.press("s")
        await person.wait_for("Results")
        await person.press("tab")
        await person.wait_for("]0;X")
        assert is_harmless(person.text)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("key", ENTRIES)
def test_plain_mode_does_not_pass_it_on(key, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{key}\n"))
    assert main(["--plain"]) == 0
    assert is_harmless(capsys.readouterr().out)


@pytest.mark.parametrize("name", [SETS_THE_TITLE, "Aino " * 20 + "A", "👩‍🌾 Äijä"])
class TestOpeningAFormKeepsTheStoredName:
    async def test_in_the_settings(self, name):
        async with using(name=name) as person:
            await person.press("o", "f2", "f2", "escape")
            assert person.app.settings.name == name

    async def test_at_a_custom_table(self, name):
        async with using(name=name) as person:
            await person.press("m", "ctrl+s")
        assert load_settings()[0].last_table.players[0].name == name

    async def test_at_the_first_launch(self, name):
        async with using(name=name, offer_tutorial=True) as person:
            assert is_harmless(person.text)
            await person.press("escape")
        assert load_settings()[0].name == name


async def test_a_name_that_is_edited_is_stored_as_it_is_shown():
    async with using(name=SETS_THE_TITLE) as person:
        await person.press("m")
        await person.click("]0;X")
        await person.press("end", "y", "ctrl+s")
    assert load_settings()[0].last_table.players[0].name == "?]0;X?y"
