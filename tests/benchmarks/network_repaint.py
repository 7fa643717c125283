"""From a move to a guest's repaint: `python -m tests.benchmarks.network_repaint [ROUNDS [OTHER]]`.

A local game, a host and a guest each run in a pseudo-terminal, and take turns to be timed. Every
time runs from the key press to the last byte of the repaint. A move's time includes saving it.
OTHER is the `mustamaija` command of another release, which then takes turns with this one.
"""

import re
import sys
from collections import defaultdict
from contextlib import ExitStack
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.net.tables import LOOPBACK
from tests.terminal import ENTER, MUSTAMAIJA, Terminal

BOUTS = 8  # In each the leader plays one card and the defender takes it.
QUIET = 0.15


def repaint_time(pressing, keys, watched, text):
    for terminal in {pressing, watched}:
        terminal.drain(QUIET)
    pressed = perf_counter()
    pressing.send(keys)
    watched.read(10)
    last = perf_counter()
    while watched.read(QUIET):
        last = perf_counter()
    assert re.search(text, watched.text), watched.text
    return last - pressed


def play_round(times, stack, program):
    def terminal(*arguments):
        home = stack.enter_context(TemporaryDirectory())
        command = [*program, *arguments, "--speed", "instant", "--lang", "en"]
        return stack.enter_context(Terminal(command, env={"MUSTAMAIJA_HOME": home}))

    local = terminal("play", "--players", "human", "human")
    host = terminal("host", "--bind", LOOPBACK, "--port", "0")
    host.wait_for("Only this machine")
    guest = terminal("join", re.search(r"join (\S+)", host.text)[1])
    guest.wait_for("Waiting")
    host.wait_for("at the table")
    host.send(ENTER)
    for started in (local, host, guest):
        started.wait_for("Memory")
    leader, defender = (host, guest) if "Your lead" in host.text else (guest, host)
    to_defender, to_leader = ("host to guest", "guest to host")[:: 1 if leader is host else -1]

    for _bout in range(BOUTS):
        repaint_time(local, " ", local, "Pick one")
        times["local key: pick a card"].append(repaint_time(local, "a", local, "You will lead"))
        times["local key: send a move"].append(repaint_time(local, ENTER, local, "to answer"))
        repaint_time(local, " ", local, "Take all")
        times["local key: send a move"].append(repaint_time(local, "-", local, "to lead"))

        repaint_time(leader, "a", leader, "You will lead")
        times[to_defender].append(repaint_time(leader, ENTER, defender, "Your answer"))
        times[to_leader].append(repaint_time(defender, "-", leader, "Your lead"))


def main(rounds, others):
    programs = [MUSTAMAIJA, *([other] for other in others)]
    results = [defaultdict(list) for _program in programs]
    for _round in range(rounds):
        for program, times in zip(programs, results, strict=True):
            with ExitStack() as stack:
                play_round(times, stack, program)
    for program, times in zip(programs, results, strict=True):
        print(" ".join(program))
        for name, seconds in times.items():
            middle, slow = median(seconds), quantiles(seconds, n=20)[-1]
            print(
                f"  {name:24} median {middle * 1000:5.1f} ms, 95th percentile {slow * 1000:4.0f} ms"
            )
    ours, *theirs = (median(each["host to guest"] + each["guest to host"]) for each in results)
    for other in theirs:
        print(f"to the other screen: {ours / other:.2f} times the other release's time")


if __name__ == "__main__":
    main(int((*sys.argv, 6)[1]), sys.argv[2:])
