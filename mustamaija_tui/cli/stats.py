"""`mustamaija stats`: finished games, by player and opponent."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from itertools import groupby

from mustamaija_tui.cli import flags
from mustamaija_tui.storage.stats import Row, statistics
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.text.players import KIND_NAMES, shown_name

SUMMARY = N_("statistics of finished games")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_json(parser)


def run(args: Namespace) -> None:
    found = statistics()
    for message in found.skipped:
        print("mustamaija:", _("A game was skipped. {why}", why=message), file=sys.stderr)
    if args.json:
        print(json.dumps(asdict(found)))
        return
    print(ngettext("{n} finished game.", "{n} finished games.", found.games))
    for (name, assisted), rows in groupby(found.rows, lambda row: (row.name, row.assisted)):
        shown = shown_name(name)
        heading = _("{name}, with undo, hints or a known deal", name=shown) if assisted else shown
        print(f"\n{heading}")
        for row in rows:
            print(*_lines(row), sep="\n")
    if found.rows:
        print("\n" + _("Recent games run from old to new: + escaped, - left with Maija."))


def _lines(row: Row) -> list[str]:
    opponent = _("People") if row.opponent == "human" else _(KIND_NAMES[row.opponent])
    totals = ngettext(
        "{opponent}, table of {seats}: lost {losses} of {n} game ({percent})",
        "{opponent}, table of {seats}: lost {losses} of {n} games ({percent})",
        row.games,
        opponent=opponent,
        seats=row.seats,
        losses=row.losses,
        percent=percent(row.losses / row.games),
    )
    form = _(
        "streak {streak}, best {best}, recent {chart}",
        streak=format(row.streak, "+"),
        best=row.best_streak,
        chart="".join("+" if escaped else "-" for escaped in row.recent),
    )
    return [f"  {totals}", f"    {form}"]
