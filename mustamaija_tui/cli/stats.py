"""`mustamaija stats`: finished games by player and opponent, and each player's progress."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import cache

from mustamaija_tui.app.guest_book import BookEntry
from mustamaija_tui.app.statistics import report
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
from mustamaija_tui.coach.overview import Overview, overview, with_latest_studied
from mustamaija_tui.storage.evenings import ledger_of_all
from mustamaija_tui.storage.people import roster
from mustamaija_tui.text.language import N_, _

SUMMARY = N_("statistics of finished games")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_json(parser)


def run(args: Namespace) -> None:
    with progress_bar(_("Reading the games…")) as progress:
        found = overview(progress)
    for message in found.skipped:
        print("mustamaija:", _("A game was skipped. {why}", why=message), file=sys.stderr)
    if args.json:
        _print_json(found)
    else:
        _print_report(found)


def _print_report(found: Overview) -> None:
    """Print the statistics. Games are analysed only if the report calls `studied`."""

    @cache
    def studied() -> Overview:
        with progress_bar(_("Reviewing the moves")) as progress:
            return with_latest_studied(found, progress)

    for line in report(found, studied):
        print(line, flush=True)


def _print_json(found: Overview) -> None:
    ratings = [
        {"name": person.name, "rating": person.rating, "games": person.games}
        for person in sorted(found.people, key=lambda person: person.name.casefold())
        if person.games
    ]
    rows = [asdict(row) for row in found.rows]
    fields = {"games": found.games, "rows": rows, "skipped": found.skipped, "ratings": ratings}
    people = roster()
    entries = (BookEntry(evening, people) for evening in ledger_of_all().finished_evenings)
    fields["evenings"] = [_evening_as_json(entry) for entry in entries]
    print(json.dumps(fields))


def _evening_as_json(entry: BookEntry) -> dict[str, object]:
    names = [player.name for player in entry.players]
    return {
        "started": entry.started.isoformat() if entry.started else None,
        "players": names,
        "losses": entry.evening.latest.score.losses,
        "loser": names[entry.evening.loser],
    }
