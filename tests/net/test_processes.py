"""Whole games between separate processes, some of which are killed."""

import pytest

from tests.net.processes import Processes
from tests.net.tables import until


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


async def finish(*robots):
    await until(lambda: all(robot.poll() is not None for robot in robots))
    assert {robot.returncode for robot in robots} == {0}


def moves_made(processes, name):
    return sum("move" in note for note in processes.notes(name))


async def test_six_guests_see_what_the_host_has_after_every_move(processes):
    _host, address = processes.host("--port", 0, "--players", *["human"] * 6)
    await finish(*[processes.robot(name, address, 1) for name in "abcdef"])

    (record,) = processes.history("host")
    assert len(record.players) == 6
    for name in "abcdef":
        assert list(processes.faults(name)) == []
        views = [note for note in processes.notes(name) if "view" in note]
        assert views[0]["moves"] < views[-1]["moves"]


async def test_a_killed_guest_and_a_killed_host_both_carry_on(processes):
    host, address = processes.host("--port", 0, "--players", "human", "human", "casual")
    steady, doomed = processes.robot("a", address, 2), processes.robot("b", address, 2, 1)
    await until(lambda: moves_made(processes, "b") == 1)
    for process in (doomed, host):
        process.kill()
        process.wait()

    _host, reopened = processes.host("--resume")
    assert reopened == address
    await finish(steady, processes.robot("b", address, 2))

    assert len(processes.history("host")) == 2
    assert [*processes.faults("a"), *processes.faults("b")] == []
