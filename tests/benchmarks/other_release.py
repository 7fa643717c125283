"""Games across releases: `python -m tests.benchmarks.other_release FOLDER [SAMPLE]`.

FOLDER is a checkout of the first release. Its guest plays at today's host, against every level, and
today's guest at its host. With SAMPLE, what that release says in one game is recorded there.
"""

import asyncio
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.net.address import Address
from tests.net.processes import PROJECT, Processes
from tests.net.tables import LOOPBACK, Network, until

GAMES = 3


def play(host_project, guest_project, levels):
    """Whether the guest came away with the host's games, move for move."""
    with TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        flags = "--port", 0, "--players", "human", *levels
        _host, address = processes.host(*flags, project=host_project)
        status = processes.robot("guest", address, GAMES, project=guest_project).wait()
        hosts, guests = ([r.game for r in processes.history(name)] for name in ("host", "guest"))
    moves = sum(len(game.steps) for game in guests)
    print(f"  against {' '.join(levels)}: {len(guests)} games, {moves} moves")
    return status == 0 and len(guests) == GAMES and hosts == guests


async def refusal(released):
    async with Network() as net:
        server = await net.table(rules=Rules(most_led=5))
        command = [sys.executable, "-m", "tests.net.robot", str(server.own_address), "1"]
        with TemporaryDirectory() as home:
            options = {"cwd": released, "env": {"MUSTAMAIJA_HOME": home}, "capture_output": True}
            done = await asyncio.to_thread(subprocess.run, command, **options)
    return done.stderr.decode().splitlines()[-1].partition(": ")[2]


async def record(released, sample):
    said = []

    async def carry(source, target, who):
        async for message in source:
            said.append({who: json.loads(message)})
            await target.send(message)

    async def overhear(guest):
        async with connect(table.socket_url, proxy=None) as host:
            reports = asyncio.create_task(carry(host, guest, "host"))
            await asyncio.gather(carry(guest, host, "guest"), return_exceptions=True)
            reports.cancel()

    with TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        _host, table = processes.host("--port", 0, "--players", "human", "casual", project=released)
        async with serve(overhear, LOOPBACK, 0) as relay:
            address = Address(LOOPBACK, relay.sockets[0].getsockname()[1], table.invitation)
            robot = processes.robot("guest", address, 1, project=released)
            await until(lambda: robot.poll() is not None)
    sample.write_text("".join(f"{json.dumps(line)}\n" for line in said))


def main(released, sample=None):
    print("the released guest at today's host")
    agreed = [
        play(PROJECT, released, LEVELS[first : first + 5]) for first in range(0, len(LEVELS), 5)
    ]
    print("  with most_led:", asyncio.run(refusal(released)))
    print("today's guest at the released host")
    agreed.append(play(released, PROJECT, ("beginner", "master")))
    if sample:
        asyncio.run(record(released, sample))
    print("every game is the same at both ends:", all(agreed))
    return not all(agreed)


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
