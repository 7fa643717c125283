"""`mustamaija levels`: the computer's levels, weakest first."""

import json
from argparse import ArgumentParser, Namespace

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.cli import flags
from mustamaija_tui.text.language import N_
from mustamaija_tui.text.players import level_about

SUMMARY = N_("list the computer's levels")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_json(parser)


def run(args: Namespace) -> None:
    if args.json:
        levels = [
            {"name": name, "rating": rating(name), "about": level_about(name)} for name in LEVELS
        ]
        print(json.dumps({"levels": levels}))
        return
    width = max(map(len, LEVELS))
    for name in LEVELS:
        print(f"{name:{width}}  {rating(name):4}  {level_about(name)}")
