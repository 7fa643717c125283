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
        stats = overview(progress)
    for message in stats.skipped:
        print("mustamaija:", _("A game was skipped. {why}", why=message), file=sys.stderr)
    if args.json:
        _print_json(stats)
    else:
        _print_report(stats)


def _print_report(stats: Overview) -> None:
    """Print the statistics as text.

    Analysing the latest games is slow, so `report` gets a function to call only if it needs that.
    """

    @cache
    def with_analysis() -> Overview:
        with progress_bar(_("Reviewing the moves")) as progress:
            return with_latest_studied(stats, progress)

    for line in report(stats, with_analysis):
        print(line, flush=True)


def _print_json(stats: Overview) -> None:
    """Print the statistics as JSON: the totals, each person's rating and the finished evenings."""
    ratings = [
        {"name": person.name, "rating": person.rating, "games": person.games}
        for person in sorted(stats.people, key=lambda person: person.name.casefold())
        if person.games
    ]
    rows = [asdict(row) for row in stats.rows]
    fields = {"games": stats.games, "rows": rows, "skipped": stats.skipped, "ratings": ratings}
    people = roster()
    entries = (BookEntry(evening, people) for evening in ledger_of_all().finished_evenings)
    fields["evenings"] = [_evening_as_json(entry) for entry in entries]
    print(json.dumps(fields))


def _evening_as_json(entry: BookEntry) -> dict[str, object]:
    """One finished evening (a match of three or more players) as `--json` prints it."""
    names = [player.name for player in entry.players]
    return {
        "started": entry.started.isoformat() if entry.started else None,
        "players": names,
        "losses": entry.evening.latest.score.losses,
        "loser": names[entry.evening.loser],
    }
