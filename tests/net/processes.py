"""The real `host --headless` and robot guests, each a process with a home of its own."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from mustamaija_tui.net.address import parse_address
from mustamaija_tui.storage.record_file import read_record
from tests.net.robot import digest
from tests.net.tables import LOOPBACK

PROJECT = Path(__file__).parents[2]


class Processes(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def host(self, *flags, project=PROJECT):
        """The process, and the address that it printed."""
        command = ["host", "--headless", "--bind", LOOPBACK, "--speed", "instant", *flags]
        process = self._start(
            "host", "mustamaija_tui", *command, stdout=subprocess.PIPE, project=project
        )
        address = parse_address(process.stdout.readline().decode())
        if "--web" in flags:
            link = process.stdout.readline().decode().strip()
            address = replace(address, page_code=link.rpartition("/")[2])
        return process, address

    def robot(self, name, address, *limits, project=PROJECT):
        with (self.folder / f"{name}.log").open("ab") as log:
            return self._start(
                name, "tests.net.robot", address, *limits, stdout=log, project=project
            )

    def notes(self, name):
        lines = (self.folder / f"{name}.log").read_text().splitlines(keepends=True)
        return [json.loads(line) for line in lines if line.endswith("\n")]

    def history(self, name):
        """Finished games, in the order of play."""
        records = map(read_record, (self.folder / name / "games" / "finished").glob("*.json"))
        return sorted(records, key=lambda record: sum(record.score.losses))

    def faults(self, name):
        """Each way in which what the robot saw, did and kept differs from the host's records."""
        records, notes = self.history("host"), self.notes(name)
        if self.history(name) != records:
            yield "History differs"
        seats = {note["joined"] for note in notes if "joined" in note}
        if len(seats) != 1:
            yield f"sat in seats {seats}"
        (seat, *_others), decided = seats, {}
        for note in notes:
            if "move" in note:
                decided[note["game"], note["moves"]] = note["move"]
            elif "view" in note and note["game"] < len(records):
                game = records[note["game"]].game.after(note["moves"])
                if note["view"] != digest(game.view(seat)):
                    yield f"view differs: {note}"
        # A robot decides once in each position, so a lost move stops the game for good.
        for number, record in enumerate(records):
            for moves, step in enumerate(record.game.steps):
                if step.turn.seat == seat and decided.pop((number, moves), 0) != str(
                    step.turn.move
                ):
                    yield f"game {number}, move {moves + 1} is not the robot's"
        yield from (f"move lost: {place}" for place in decided if place[0] < len(records))

    def _start(self, name, module, *arguments, project, stdout):
        process = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=project,
            env=os.environ
            | {
                "MUSTAMAIJA_HOME": str(self.folder / name),
                "LANGUAGE": "en",
                "PYTHONPATH": str(project),
            },
            stdout=stdout,
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process
