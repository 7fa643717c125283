"""Games over a bad network: `python -m tests.benchmarks.cut_guests [GAMES]`.

A headless host and three guests are separate processes. Each guest's line breaks at random, also
in the middle of a message, and now and then a guest is killed and joins again.
"""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.net.processes import Processes
from tests.net.relay import Relay

GUESTS = "abc"
CUT_CHANCE = 0.02
MEAN_LIFE_SECONDS = 8
rng = Random(6)


def sometimes_cut(data, _to_host):
    return data[: rng.randrange(len(data))] if rng.random() < CUT_CHANCE else data


async def live_and_die(processes, name, address, games):
    """Returns how often the guest was killed."""
    kills = 0
    while True:
        robot = processes.robot(name, address, games)
        try:
            life = rng.expovariate(1 / MEAN_LIFE_SECONDS)
            if await asyncio.wait_for(asyncio.to_thread(robot.wait), life) == 0:
                return kills
        except TimeoutError:
            robot.kill()
            robot.wait()
            kills += 1


async def main(games):
    with TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        host, address = processes.host("--port", 0, "--players", *["human"] * len(GUESTS), "casual")
        reading = asyncio.create_task(asyncio.to_thread(host.stdout.read))
        async with AsyncExitStack() as stack:
            relays = [
                await stack.enter_async_context(Relay(address, sometimes_cut)) for _ in GUESTS
            ]
            lives = zip(GUESTS, relays, strict=True)
            kills = await asyncio.gather(
                *(live_and_die(processes, name, relay.address, games) for name, relay in lives)
            )
        host.kill()
        await reading
        records = processes.history("host")
        faults = [f"{name}: {fault}" for name in GUESTS for fault in processes.faults(name)]
        views = sum("view" in note for name in GUESTS for note in processes.notes(name))
    print(f"games finished   {len(records)} of {games}")
    print(f"moves            {sum(len(record.game.steps) for record in records)}")
    print(f"lines cut        {sum(relay.cuts for relay in relays)}")
    print(f"guests killed    {sum(kills)}")
    print(f"views compared   {views}")
    print(f"faults           {len(faults)}", *faults, sep="\n")
    return bool(faults) or len(records) != games


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int((*sys.argv, 100)[1]))))
