"""`mustamaija arena`: computer players against each other."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from statistics import median_high

from rich.console import Console
from rich.table import Column, Table

from mustamaija_tui.bots.arena import OUTSIDE, Arena, PlayedGame, Standing
from mustamaija_tui.bots.outside import BotFailure
from mustamaija_tui.bots.workers import outcomes
from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import progress_bar
from mustamaija_tui.engine.rules import PRESETS, default_rules
from mustamaija_tui.storage.record import Player, Record, with_default_names
from mustamaija_tui.storage.record_file import write_record
from mustamaija_tui.text.bots import bot_refusal
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import N_, _, decimal, ngettext, percent
from mustamaija_tui.text.safe import printable

SUMMARY = N_("play computer players against each other")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_seats(parser, "players")
    flags.add_number(
        parser, "--games", _("how many games to play"), least=1, most=10**8, default=100
    )
    flags.add_seed(parser)
    records = _("write each game into this folder")
    parser.add_argument("--records", type=Path, metavar="DIR", help=records)
    jobs = _("how many cores to use (default: all)")
    flags.add_number(parser, "--jobs", jobs, least=1, most=1024)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    if any(player.human for player in args.players):
        args.usage_error(_("The arena is for computer players only."))
    names = tuple(_arena_name(player) for player in args.players)
    rules = PRESETS[args.rules] if args.rules else default_rules(len(names))
    seed = SystemRandom().randrange(10**6) if args.seed is None else args.seed
    arena = Arena(names, rules, seed)
    _print_results(names, _play(arena, args), seed, args)


def _arena_name(player: Player) -> str:
    """The player as `Arena` names it: a level, or an outside bot's command with a prefix."""
    return OUTSIDE + player.command if player.command else player.kind


def _play(arena: Arena, args: Namespace) -> list[Standing]:
    """Play all the games, write their records if asked to, and return each player's standing."""
    standings = [Standing(player) for player in range(len(args.players))]
    try:
        games = outcomes(arena, args.games, args.jobs or _cores())
        with closing(games), progress_bar(_("Playing the games")) as report:
            report(0, args.games)
            for done, outcome in enumerate(games, 1):
                report(done, args.games)
                for standing in standings:
                    standing.add(outcome)
                if args.records:
                    _write_record(arena, outcome, args)
    except BotFailure as failure:
        raise bot_refusal(failure) from failure
    return standings


def _print_results(
    names: Sequence[str], standings: Sequence[Standing], seed: int, args: Namespace
) -> None:
    """Print the totals and each player's results, as JSON or as tables."""
    # Every finished game has exactly one loser.
    unfinished = args.games - sum(standing.losses for standing in standings)
    totals = {"games": args.games, "unfinished": unfinished, "seed": seed}
    moves = median_high(standings[0].lengths)  # Every standing has the lengths of all the games.
    if args.json:
        players = [_json_entry(names[standing.player], standing) for standing in standings]
        print(json.dumps({**totals, "median_moves": moves, "players": players}))
    else:
        print(_("Games: {games}. Unfinished: {unfinished}. Seed: {seed}.", **totals))
        _print_table(names, [_results_row(standing) for standing in standings])
        print()
        print(ngettext("The median game took {n} move.", "The median game took {n} moves.", moves))
        print(_("Style while there were cards to draw (hand and run are medians):"))
        _print_table(names, [_style_row(standing) for standing in standings])


def _cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _write_record(arena: Arena, outcome: PlayedGame, args: Namespace) -> None:
    """Write one game's record into the `--records` folder."""
    number = outcome.number
    players = with_default_names(args.players)
    # The players change seats between games. `seating` gives their indexes in seat order.
    seated = tuple(players[index] for index in arena.seating(number))
    game = arena.deal(number).play_all(outcome.moves)
    digits = len(str(args.games))  # Numbers are padded with zeros, so that the files sort in order.
    path: Path = args.records / f"game-{number + 1:0{digits}}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_record(path, Record(game, seated))
    except OSError as error:
        message = _("Cannot write the arena's record {path}: {why}.")
        raise Refusal(message.format(path=printable(str(path)), why=os_reason(error))) from error


def _json_entry(name: str, standing: Standing) -> dict[str, object]:
    """One player's entry in the output of `--json`."""
    return {
        "name": name,
        "losses": standing.losses,
        "loss_rate": standing.loss_rate,
        "ci95": standing.ci95,
        "seconds_per_move": standing.seconds_per_move,
        "largest_hand": median_high(standing.largest_hands),
        "longest_taking_run": median_high(standing.longest_runs),
        "pass_rate": standing.pass_rate,
    }


def _results_row(standing: Standing) -> dict[str, str]:
    """One player's row in the table of results, by column title."""
    return {
        _("Games lost"): str(standing.losses),
        _("Loss rate"): percent(standing.loss_rate, 1),
        _("95% interval"): "–".join(percent(end, 1) for end in standing.ci95),
        _("ms a move"): decimal(standing.seconds_per_move * 1000, 2),
    }


def _style_row(standing: Standing) -> dict[str, str]:
    """One player's row in the table of style, by column title."""
    return {
        _("Largest hand"): str(median_high(standing.largest_hands)),
        _("Longest run of taking"): str(median_high(standing.longest_runs)),
        _("Passes"): percent(standing.pass_rate, 1),
    }


def _print_table(names: Sequence[str], rows: Sequence[dict[str, str]]) -> None:
    """Print a table with a row for each named player. The keys of a row are the column titles."""
    columns = (Column(title, justify="right") for title in rows[0])
    table = Table(Column(_("Player"), overflow="fold"), *columns, box=None, pad_edge=False)
    for name, row in zip(names, rows, strict=True):
        table.add_row(printable(name), *row.values())
    Console(markup=False, emoji=False, highlight=False).print(table)
