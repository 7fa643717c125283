"""A game stays its player's while the computer plays for them, but the moves do not."""

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.hosted_tables import saved_tables
from mustamaija_tui.storage.record_file import read_record
from tests.net.tables import play_out, token_of, until
from tests.positions import position

GAME = position("4C 9C 3D 7S QS / 5C 2H KD 4D 8S")


def moves_of(record, seat):
    return {index for index, step in enumerate(record.game.steps) if step.turn.seat == seat}


async def test_the_history_and_the_guests_get_the_game_as_the_absent_persons(net):
    _server, leaver, stayer = await net.playing(GAME)
    leaver.send(parse_move("lead 4C"))
    await until(lambda: stayer.view.history)
    leaver.request("step_out")
    await play_out(stayer)
    await until(lambda: leaver.finished_record and stayer.finished_record)
    kept = [read_record(path) for path in stored_games()]
    for record in (*kept, leaver.finished_record, stayer.finished_record):
        assert record.people == [0, 1]
        assert record.stand_in_moves == moves_of(record, 0) - {0} != set()


async def test_a_reopened_table_still_knows_that_the_computer_stands_in(net):
    server, leaver, stayer = await net.playing(GAME)
    leaver.request("step_out")
    await until(lambda: stayer.view.history)
    await server.close()
    [file], _skipped = saved_tables()
    file.hosted.port = 0
    stayer = await net.guest(await net.table(file=file), token=token_of(1))
    await play_out(stayer)
    await until(lambda: stayer.finished_record)
    record = stayer.finished_record
    assert record.people == [0, 1]
    assert record.stand_in_moves == moves_of(record, 0)
