import asyncio
import errno
import re
import threading
from dataclasses import replace

import pytest

from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.events import Drew
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.games import Autosave, stored_games
from mustamaija_tui.storage.record import Match
from mustamaija_tui.storage.record_file import RecordFile, read_record
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.pacing import pause_share
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Moved, Notice
from mustamaija_tui.text.errors import Refusal
from tests.positions import position, record_of

HANDS = "2C 3C 4D QS / 5C 6C 7D"


def sit(game, *kinds, **options):
    table, heard = Table(record_of(game, *kinds), **options), []
    client = LocalClient(table)
    client.table, client.listener = table, heard.append
    return client, heard


def test_undo_steps_back_over_the_computers_moves_and_redo_returns():
    game = position(HANDS, "lead 2C", "beat 2C:5C", "lead 7D")
    client, _heard = sit(game, "human", "casual")
    client.request("undo")
    assert client.table.game.moves == ()
    assert client.table.record.undo_used
    client.request("redo")
    assert client.table.game == game


def test_a_new_move_ends_the_chance_to_redo():
    client, _heard = sit(position(HANDS, "lead 2C", "take"), "human", "casual")
    client.request("undo")
    client.send(parse_move("lead 3C"))
    with pytest.raises(Refusal, match="Nothing to redo"):
        client.request("redo")


def test_undo_is_refused_until_a_person_has_moved():
    client, _heard = sit(position(HANDS, "lead 5C", leader=1), "human", "casual")
    with pytest.raises(Refusal, match="Nothing to undo"):
        client.request("undo")
    assert not client.table.record.undo_used


def test_nobody_moves_for_another_seat():
    client, _heard = sit(position(HANDS, leader=1), "human", "casual")
    with pytest.raises(IllegalMove):
        client.send(parse_move("lead 5C"))


def test_the_curtain_falls_before_the_next_person_can_be_told_anything():
    client, heard = sit(position(HANDS, stock="9D 10D"))
    assert (client.viewer, client.curtain, client.view.hand) == (None, 0, ())
    client.lift_curtain()
    client.send(parse_move("lead 2C"))
    assert (client.viewer, client.curtain) == (None, 1)
    assert Drew(0, 2, (), None) in heard[-1].events


def test_a_move_is_saved_before_anyone_hears_of_it():
    class Witness:
        def save(self, record):
            heard.append(len(record.game.moves))

    client, heard = sit(position(HANDS), "human", "casual", savers=[Witness()])
    client.send(parse_move("lead 2C"))
    assert heard[0] == 1
    assert isinstance(heard[1], Moved)


def test_a_full_disk_is_mentioned_once_and_the_game_goes_on():
    class FullDisk:
        def save(self, record):
            raise OSError(errno.ENOSPC, "")

    client, heard = sit(position(HANDS), savers=[FullDisk()])
    for move in ("lead 2C", "take", "lead 3C"):
        client.lift_curtain()
        client.send(parse_move(move))
    notices = [update.words() for update in heard if isinstance(update, Notice)]
    assert notices == ["This game is not being saved: the disk is full."]
    assert len(client.table.game.moves) == 3


class Disk:
    full = False

    def save(self, record):
        if self.full:
            raise OSError(errno.ENOSPC, "")

    def new_game(self):
        pass


def notices_in(heard):
    return [update.words() for update in heard if isinstance(update, Notice)]


def test_a_disk_that_fills_again_is_mentioned_again():
    disk = Disk()
    client, heard = sit(position(HANDS, rules="duel"), savers=[disk])
    warnings = []
    for disk.full in (True, True, False, True, True):
        client.lift_curtain()
        client.send(parse_move("pass"))
        warnings.append(len(notices_in(heard)))
    assert warnings == [1, 1, 1, 2, 2]


def rated_match_with_a_copy(disk, path):
    record = replace(record_of(position(HANDS), "human", "casual"), rated=True)
    client = LocalClient(Table(replace(record, match=Match((0, 0), 2)), [disk, RecordFile(path)]))
    heard = []
    client.listener = heard.append
    client.send(parse_move("lead 2C"))
    return client, heard


def test_a_copy_gets_each_game_of_a_rated_match_only_when_it_has_ended(tmp_path):
    path = tmp_path / "copy.json"
    client, _heard = rated_match_with_a_copy(Disk(), path)
    assert not path.exists()
    assert client.copies == ()
    client.request("resign")
    first = client.finished_record
    client.request("again")
    assert read_record(path) == first
    client.request("resign")
    assert read_record(path) == client.finished_record != first


def test_a_rated_game_is_said_to_be_in_its_copy_only_while_it_is(tmp_path):
    disk = Disk()
    disk.full = True
    client, heard = rated_match_with_a_copy(disk, tmp_path / "copy.json")
    client.request("resign")
    client.request("again")
    during, ended, next_game = notices_in(heard)
    assert during == next_game == "This game is not being saved: the disk is full."
    assert "kept only in" in ended


async def play_out(client):
    over = asyncio.Event()
    client.listener = lambda _update: client.table.game.over and over.set()
    running = asyncio.create_task(client.run(lambda: 0))
    await over.wait()
    running.cancel()
    return client.table.game


async def test_a_deal_number_repeats_the_computers_play():
    first, second = [await play_out(sit(Game.dealt(7), "beginner", "casual")[0]) for _ in range(2)]
    assert first == second


async def test_a_move_thought_out_before_an_undo_is_dropped():
    asked, may_answer = asyncio.Queue(), threading.Semaphore(0)
    loop = asyncio.get_running_loop()

    def slow_bot(view, _rng):
        loop.call_soon_threadsafe(asked.put_nowait, view)
        may_answer.acquire()
        return parse_move("take")

    game = position(HANDS, "lead 2C")
    client, _heard = sit(game, "human", "casual", computers=Computers(slow_bot))
    running = asyncio.create_task(client.run(lambda: 0))
    await asked.get()
    client.request("undo")
    client.send(parse_move("lead 3C"))
    may_answer.release()
    assert str((await asked.get()).table) == "(3C,)"
    assert list(map(str, client.table.game.moves)) == ["lead 3C"]
    running.cancel()
    may_answer.release()


@pytest.mark.parametrize(
    ("blocked", "told"),
    [
        ("copy", "Cannot keep a record in {copy}: a file is in the way of the folder."),
        ("home", "The History cannot be written: a file .*. This game is kept only in {copy}."),
    ],
)
def test_the_player_is_told_where_the_game_is_and_where_not(tmp_path, blocked, told):
    copy = tmp_path / "copy" / "game.json"
    (tmp_path / blocked).write_text("in the way")
    client, heard = sit(position(HANDS), savers=[Autosave(), RecordFile(copy)])
    client.table.open()
    (notice,) = heard
    assert re.fullmatch(told.format(copy=re.escape(str(copy))), notice.words())
    assert (client.in_history, list(client.copies)) == (
        (True, []) if blocked == "copy" else (False, [copy])
    )


def test_undo_after_the_end_leaves_the_result_and_the_match_as_they_were():
    record = replace(record_of(position("2C QS / 9C", leader=1)), match=Match((0, 0), 2))
    table = Table(record, [Autosave()])
    table.play(1, parse_move("lead 9C"))
    table.grant("undo", [1])
    table.play(1, parse_move("lead 9C"))
    again, shown = map(read_record, stored_games())
    assert (shown.score, shown.assisted, shown.goes_on) == (Match((1, 0), 2), False, True)
    assert (again.match, again.assisted) == (None, True)


@pytest.mark.parametrize("computers", range(1, 6))
def test_even_a_round_in_which_all_beat_and_lead_is_under_five_seconds(computers):
    pause = PAUSES["normal"] * pause_share(computers)
    assert 0.45 < pause <= 5 / (2 * computers)
