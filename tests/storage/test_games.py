import errno
import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from mustamaija_tui.coach.overview import overview
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.games import (
    Autosave,
    continue_game,
    delete_game,
    export_game,
    keep_game,
    latest_unfinished,
    open_for_review,
    stored_games,
)
from mustamaija_tui.storage.record import Match, Player, new_game_id
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.table.dealing import next_game, play_on
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Notice
from mustamaija_tui.text.errors import Refusal
from tests.people import called
from tests.storage.records import failing, finished, unfinished


def history():
    return [read_record(path) for path in stored_games()]


def test_an_empty_history():
    assert (stored_games(), latest_unfinished(called())) == ([], (None, []))


def test_games_are_listed_newest_first_and_a_new_one_destroys_none():
    records = [unfinished("lead 2C"), finished(deal=2), unfinished("lead 3C"), finished(deal=4)]
    autosave = Autosave()
    for record in records:
        autosave.save(record)
        autosave.new_game()
    assert history() == records[::-1]
    assert read_record(latest_unfinished(called())[0]) == records[2]
    delete_game(latest_unfinished(called())[0])
    assert read_record(latest_unfinished(called())[0]) == records[0]


def test_a_result_that_has_been_saved_stands_whatever_is_saved_after_it():
    autosave, lost = Autosave(), finished(loser=0)
    autosave.save(lost)
    autosave.save(lost)
    autosave.save(undone := replace(lost, game=lost.game.after(0)))
    assert history() == [undone, lost]
    autosave.save(finished(loser=1))
    assert [row.recent for row in overview().rows] == [(False,)]


class Crash(BaseException):
    pass


@pytest.mark.parametrize("renames", range(3))
def test_a_crash_as_a_game_changes_folder_loses_and_doubles_nothing(monkeypatch, renames):
    over = finished()
    going = replace(over, game=over.game.after(0))
    autosave, rename, calls = Autosave(), Path.replace, count()
    autosave.save(going)

    def crashing(source, target):
        if next(calls) == renames:
            raise Crash
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", crashing)
        with pytest.raises(Crash):
            autosave.save(over)
            raise Crash
    assert history() in ([going], [over])
    assert (latest_unfinished(called())[0] is not None) == (history() == [going])


@pytest.mark.parametrize("renames", range(3))
def test_a_match_goes_on_from_its_latest_game_wherever_a_crash_comes(monkeypatch, renames):
    autosave, rename, calls = Autosave(), Path.replace, count()
    autosave.save(first := finished(match=Match((0, 0), 2), game_id=new_game_id()))

    def crashing(source, target):
        if next(calls) == renames:
            raise Crash
        return rename(source, target)

    autosave.new_game()
    with monkeypatch.context() as patch, suppress(Crash):
        patch.setattr(Path, "replace", crashing)
        autosave.save(next_game(first))
    record, autosave = continue_game(latest_unfinished(called())[0])
    second = next_game(record) if record.game.over else record
    autosave.save(second)
    autosave.save(replace(second, game=second.game.resign(1)))
    assert [each.score.losses for each in history()] == [(0, 2), (0, 1)]
    assert latest_unfinished(called())[0] is None


def test_a_practice_game_beside_a_match_leaves_it_waiting():
    autosave = Autosave()
    autosave.save(first := finished(match=Match((0, 0), 2), game_id=new_game_id()))
    autosave.new_game()
    autosave.save(replace(play_on(first, 0), game=finished(loser=0).game))
    assert read_record(latest_unfinished(called())[0]).score == Match((0, 1), 2)


@pytest.mark.parametrize("opened", ["the History's file", "a copy"])
def test_looking_into_a_running_game_marks_it_as_aided(tmp_path, opened):
    autosave, record = Autosave(), unfinished(game_id=new_game_id())
    autosave.save(record)
    open_for_review(export_game(record, tmp_path) if opened == "a copy" else autosave.path)
    for move in ("lead 2C", "take"):
        autosave.save(record := replace(record, game=record.game.play(parse_move(move))))
    assert history() == [replace(record, hints_used=True)]


def test_two_copies_that_continue_one_game_do_not_overwrite_each_other():
    first = Autosave()
    first.save(unfinished())
    record, second = continue_game(latest_unfinished(called())[0])
    assert (record, len(stored_games())) == (unfinished(), 1)
    first.save(unfinished("lead 2C"))
    second.save(unfinished("lead 3C"))
    assert history() == [unfinished("lead 3C"), unfinished("lead 2C")]


@pytest.mark.parametrize("content", [b"{", b'{"format": 2}'])
def test_a_damaged_or_newer_file_is_named_skipped_and_untouched(content):
    good, bad = keep_game(unfinished()), keep_game(unfinished())
    bad.write_bytes(content)
    path, [message] = latest_unfinished(called())
    assert path == good
    assert bad.name in message
    with pytest.raises(Refusal, match=bad.name):
        continue_game(bad)
    assert bad.read_bytes() == content


def test_the_launchs_quick_look_for_a_game_to_continue_skips_the_finished_ones(monkeypatch):
    keep_game(finished())
    path, listed, scandir = keep_game(unfinished()), [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda folder: listed.append(folder) or scandir(folder))
    assert latest_unfinished(called(), quick=True)[0] == path
    assert listed == [path.parent]


def test_a_file_put_there_by_a_person_comes_last():
    own = keep_game(unfinished())
    added = own.with_name("zebra.json")
    added.write_bytes(own.read_bytes())
    own.with_name("notes.txt").touch()
    own.with_name("folder.json").mkdir()
    assert stored_games() == [own, added]


def test_continuing_clears_away_old_half_written_files():
    path = keep_game(unfinished())
    old, fresh = path.with_name(".mustamaija-1.tmp"), path.with_name(".mustamaija-2.tmp")
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    continue_game(path)
    assert (old.exists(), fresh.exists()) == (False, True)


@pytest.mark.parametrize(("code", "why"), [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only")])
def test_a_game_that_cannot_be_saved_goes_on_says_so_once_and_catches_up(monkeypatch, code, why):
    path, heard = keep_game(unfinished()), []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing(code))
        record, autosave = continue_game(path)
        table = Table(record, [autosave])
        table.listeners.append(heard.append)
        table.open()
        table.play(0, parse_move("lead 2C"))
        [notice] = [update for update in heard if isinstance(update, Notice)]
        assert why in notice.words()
        assert history() == [unfinished()]
    table.play(1, parse_move("take"))
    assert history()[0] == unfinished("lead 2C", "take")


def test_an_export_overwrites_nothing_and_no_name_steers_it(tmp_path):
    record = finished(players=(Player("../../evil"), Player("/etc/x")))
    paths = [export_game(record, tmp_path / "out") for _ in range(3)]
    assert set(paths) == set((tmp_path / "out").iterdir())
    assert [read_record(path) for path in set(paths)] == [record] * 3
    assert not any("evil" in path.name for path in paths)
