"""The files of hosted tables and of guests' tickets."""

import json
import shutil
from pathlib import Path

import pytest

from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.hosted_tables import (
    KEPT_TABLES,
    Holder,
    retire_old_tables,
    saved_tables,
)
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.tickets import KEPT_TICKETS, Ticket, held_ticket, new_ticket
from tests.net.tables import table_file
from tests.platforms import posix_only
from tests.positions import position

SAMPLES = Path(__file__).with_name("samples")
GAME = position("4C 9C / QS")


def saved(**options):
    file = table_file(**options)
    file.save(file.record)
    return file


def place_sample(name, folder):
    folder.mkdir(parents=True)
    return Path(shutil.copy(SAMPLES / name, folder))


def test_a_table_of_format_1_opens(home):
    place_sample("table-1.json", home / "tables")
    (file,), skipped = saved_tables()
    hosted = file.hosted
    assert (hosted.invitation, hosted.port, skipped) == ("k7m2-x9qp-4tfw-8hcd", 5212, [])
    assert (hosted.rules, hosted.holders[1]) == (PRESETS["traditional"], Holder("b" * 22, "Äijä"))
    assert file.record.game == position("4C 9C / QS", "lead 4C")


def test_a_ticket_of_format_1_opens(home):
    place_sample("ticket-1.json", home / "tickets")
    file = held_ticket("k7m2-x9qp-4tfw-8hcd", "Äijä")
    assert (file.ticket.token, file.ticket.kept) == ("b" * 22, 2)
    assert held_ticket("k7m2-x9qp-4tfw-8hcd", "Äijä") is None
    file.release()


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"format": 1, "table"', '"format": 99, "table"'),
        ('"1": {', '"5": {'),
        ('"human"', '"wizard"'),
        ("lead 4C", "lead QS"),
        ("}", ""),
    ],
)
def test_a_damaged_table_is_named_and_left_alone(home, good, bad):
    path = place_sample("table-1.json", home / "tables")
    damaged = path.read_text(encoding="utf-8").replace(good, bad, 1)
    path.write_text(damaged, encoding="utf-8")
    for _ in range(KEPT_TABLES):
        saved()
    retire_old_tables()
    tables, (message,) = saved_tables()
    assert tables and "table-1.json" in message
    assert path.read_text(encoding="utf-8") == damaged


def test_a_bots_command_is_neither_written_nor_read(home):
    saved(players=[Player(""), Player("", "exec", "my-bot")])
    (path,) = (home / "tables").glob("*.json")
    stored = json.loads(path.read_bytes())
    assert "my-bot" not in str(stored)
    stored["table"]["players"][1]["command"] = "my-bot"
    path.write_text(json.dumps(stored))
    assert saved_tables()[0][0].hosted.players[1].command == ""


@posix_only
def test_invitations_and_tokens_are_private(home):
    saved()
    new_ticket(Ticket("")).save()
    assert [path.stat().st_mode & 0o777 for path in home.glob("*/*.json")] == [0o600] * 2


def test_a_game_reaches_the_history_when_it_is_over_and_only_once():
    saved(game=GAME)
    assert stored_games() == []
    over = saved(game=position("4C / QS", "lead 4C"))
    for file in saved_tables()[0]:
        file.save(file.record)
    assert [read_record(path) for path in stored_games()] == [over.record]


def test_only_tables_with_nothing_left_to_play_make_room():
    unfinished = [saved(game=GAME) for _ in range(KEPT_TABLES + 1)]
    for _ in range(KEPT_TABLES + 1):
        saved()
    retire_old_tables()
    paths = [file.path for file in saved_tables()[0]]
    assert set(paths[: len(unfinished)]) == {file.path for file in unfinished}
    assert len(paths) == len(unfinished) + KEPT_TABLES - 1


def test_tickets_do_not_pile_up(home):
    for _ in range(KEPT_TICKETS + 2):
        file = new_ticket(Ticket(""))
        file.save()
        file.release()
    assert len(list(home.glob("tickets/*.json"))) == KEPT_TICKETS
