"""An evening is one thing, and no copying of files changes what has been played."""

import json
import shutil
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

import pytest

from mustamaija_tui.app.history import read_history
from mustamaija_tui.app.tour import stops
from mustamaija_tui.cli import main
from mustamaija_tui.coach.overview import overview
from mustamaija_tui.coach.rating import rating_news
from mustamaija_tui.engine.rules import default_rules
from mustamaija_tui.storage import games
from mustamaija_tui.storage.evenings import ledger_of_all
from mustamaija_tui.storage.game_files import games_folder
from mustamaija_tui.storage.hosted_tables import HostedTable, TableFile, saved_tables
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.table import dealing
from mustamaija_tui.text.errors import Refusal
from tests.storage.evenings import FAMILY, lost_by, play_evening, play_on
from tests.storage.records import PLAYERS, SAMPLES, rated


def aino():
    return roster().called("Aino")


def to_continue():
    return games.latest_unfinished(aino())[0]


def evenings():
    return [
        (len(evening.games), evening.latest.score.losses)
        for evening in ledger_of_all().finished_evenings
    ]


@pytest.fixture
def stats(capsys):
    def printed():
        assert main(["stats", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return printed


def copy_games(source, target):
    if (source / "games").exists():
        shutil.copytree(source / "games", target / "games", dirs_exist_ok=True)


def test_stats_lists_the_finished_evenings_oldest_first(stats):
    first = play_evening([1, 0, 1], started=datetime.fromisoformat("2026-07-01T19:00:00+03:00"))
    play_evening([2, 2])
    play_evening([0])
    play_evening([0, 0], PLAYERS)  # A duel is a match, but no evening.
    older, newer = stats()["evenings"]
    assert older == {
        "started": "2026-07-01T19:00:00+03:00",
        "players": [player.name for player in first.players],
        "losses": [1, 2, 0],
        "loser": "Eero",
    }
    assert newer["loser"] == "Fox"


def test_nothing_continues_a_finished_evening():
    play_evening([0, 1, 0])
    [evening] = read_history(aino()).rows()
    assert {row.why_not("continue") for row in (evening, *evening.games)} == {
        "That evening is over."
    }
    for path in games.stored_games():
        with pytest.raises(Refusal, match="evening is over"):
            games.continue_game(path)


def test_an_unfinished_evening_goes_on_only_from_its_latest_game():
    play_evening([0, 1])
    [evening] = read_history(aino()).rows()
    first, second = evening.games
    assert ("continue" in first.offers, "continue" in second.offers) == (False, True)
    with pytest.raises(Refusal, match="already over"):
        first.resume()
    record, _autosave = evening.resume()
    assert record.score.losses == (1, 1, 0)


@pytest.mark.parametrize("cached", [False, True])
@pytest.mark.parametrize("mid_game", [False, True])
def test_an_evening_finished_in_a_copied_folder_is_over(
    home, tmp_path_factory, monkeypatch, cached, mid_game
):
    stop = next(stop for stop in stops() if stop.rated)
    first = play_on(stop.sit_down(aino())[0], [0])
    if mid_game:
        second = games.Autosave()
        second.save(dealing.next_game(first))
        second.release()
    other = tmp_path_factory.mktemp("other")
    copy_games(home, other)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("MUSTAMAIJA_HOME", str(other))
        record, autosave = games.continue_game(to_continue())
        play_on(record, [1, 0], autosave)
    copy_games(other, home)
    if cached:
        ledger_of_all()
    assert to_continue() is None
    assert sum(stop.sit_down(aino())[0].score.losses) == 0
    assert [count for count, _losses in evenings()] == [3]


def test_a_restored_hosted_table_does_not_continue_a_finished_evening(home):
    address = {"invitation": "x", "own_token": "x", "bind": "127.0.0.1", "port": 0}
    table = TableFile(HostedTable(players=list(FAMILY), rules=default_rules(3), **address))
    table.new_game()
    table.save(first := lost_by(dealing.new_game(FAMILY, target=2), 0))
    backup = table.path.read_bytes()
    assert saved_tables()[0][0].unfinished
    table.new_game()
    table.save(lost_by(dealing.next_game(first), 0))
    table.path.write_bytes(backup)
    [restored], _skipped = saved_tables()
    assert (restored.unfinished, restored.record.score.losses) == (False, (2, 0, 0))


@pytest.mark.parametrize("without", [["match_id"], ["match_id", "follows", "game_id"]])
def test_an_earlier_releases_games_make_up_their_evenings(without):
    play_evening([0, 1, 0])
    play_evening([0, 0])
    play_evening([0, 2])
    for minute, path in enumerate(reversed(games.stored_games())):
        old = replace(read_record(path), ended=None, started=datetime(2026, 7, 1, 19, minute))
        write_record(path, replace(old, **dict.fromkeys(without)))
    assert evenings() == [(3, (2, 1, 0)), (2, (2, 0, 0))]
    record, autosave = games.continue_game(to_continue())
    play_on(record, [2], autosave)
    assert (evenings()[-1], to_continue()) == ((3, (1, 0, 2)), None)


def test_an_evening_holds_together_without_a_game_in_its_middle():
    play_evening([0, 1, 0])
    games.delete_game(games.stored_games()[1])
    assert len(read_history(aino()).rows()) == 1


def test_links_edited_into_a_circle_do_no_harm():
    last = play_evening([0, 0])
    first = games.stored_games()[-1]
    write_record(first, replace(read_record(first), follows=last.game_id))
    assert [losses for _count, losses in evenings()] == [(2, 0, 0)]


def test_conflict_copies_of_games_without_ids_count_once(home, stats):
    copy_games(SAMPLES / "first-release", home)
    before = stats()
    for path in games.stored_games():
        shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    assert stats() == before
    assert read_history(aino()).heading() == "History: 3 games"


def test_the_news_and_the_statistics_agree_after_the_clock_is_set_back():
    now = dealing.now()
    for loser in (1, 0, 0):
        games.keep_game(rated(loser, ended=now))
    before = overview().people[0].rating
    games.keep_game(fourth := rated(ended=now - timedelta(hours=1)))
    [news] = rating_news(fourth)
    assert (news.games, news.before, news.after) == (4, before, overview().people[0].rating)


def test_tables_left_without_a_move_leave_no_clutter():
    for number in (1, 2, 3):
        games.Autosave().save(dealing.new_game(PLAYERS, number=number))
    assert read_history(aino()).rows() == []
    assert [record.deal for _path, record in games.games_going_on([])] == [3]


@pytest.mark.parametrize("kind", ["rated", "daily", "moved in"])
def test_a_game_that_stands_is_no_clutter(kind):
    dealt = dealing.new_game(PLAYERS)
    record = {
        "rated": dealing.rated_game(PLAYERS),
        "daily": replace(dealt, day=dealing.now().date()),
        "moved in": replace(dealt, game=lost_by(dealt, 0).game.after(4)),
    }[kind]
    games.keep_game(record)
    games.keep_game(dealing.new_game(PLAYERS))
    assert len(read_history(aino()).rows()) == 1
    assert record in [going_on for _path, going_on in games.games_going_on([])]


def play_a_little(rng):
    """Go on with an unfinished game or begin one, and stop anywhere. Returns the ids that ended."""
    if (path := to_continue()) and rng.random() < 0.8:
        record, autosave = games.continue_game(path)
    else:
        players = rng.choice([FAMILY, PLAYERS, (*PLAYERS, Player("", "strong"))])
        is_rated = dealing.can_be_rated(players) and not games.waiting_rated_game("Aino")
        deal = dealing.rated_game if is_rated else dealing.new_game
        record, autosave = deal(players, target=rng.choice([None, 2, 2])), games.Autosave()
    ended = set()
    for _game in range(rng.randint(1, 3)):
        if record.game.over:
            if not record.goes_on or games.waiting_rated_game("Aino"):
                break
            record = dealing.next_game(record)
            autosave.new_game()
        record = lost_by(record, rng.randrange(len(record.players)))
        if rng.random() < 0.25:
            autosave.save(replace(record, game=record.game.after(rng.randint(4, 8))))
            break
        autosave.save(record)
        ended.add(record.game_id)
    autosave.release()
    return ended


@pytest.mark.parametrize("seed", range(3))
def test_copying_folders_in_any_order_gives_the_same_results(
    seed, tmp_path_factory, monkeypatch, stats
):
    rng = Random(seed)
    monkeypatch.setattr(dealing, "SystemRandom", lambda: rng)
    homes = [tmp_path_factory.mktemp("home") for _ in range(3)]
    ended = set()
    for _step in range(24):
        home, other = rng.sample(homes, 2)
        monkeypatch.setenv("MUSTAMAIJA_HOME", str(home))
        if rng.random() < 0.4:
            copy_games(other, home)
        else:
            ended |= play_a_little(rng)
        ledger = ledger_of_all()
        over = {game.identity for match in ledger.matches if match.is_over for game in match.stored}
        assert over.isdisjoint(record.game_id for _path, record in games.games_going_on([]))

    results = []
    for home in homes:
        for other in rng.sample([each for each in homes if each != home], 2):
            copy_games(other, home)
        monkeypatch.setenv("MUSTAMAIJA_HOME", str(home))
        results.append(stats())
    # The last folder's files get other names, all in one folder, with a conflict copy of each.
    for path in games.stored_games():
        for _copy in range(2):
            shutil.copy(path, games_folder(finished=True) / f"{rng.random()}.json")
        path.unlink()
    results.append(stats())
    assert results[0]["games"] == len(ended)
    assert all(result == results[0] for result in results)
