"""`mustamaija review`: every move of a record, judged."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from mustamaija_tui.cli import flags
from mustamaija_tui.cli.progress import with_progress
from mustamaija_tui.coach.review import Judgement, costliest, review
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.numbers import percent
from mustamaija_tui.text.players import shown_names

SUMMARY = N_("judge every move of a recorded game")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_file(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    record = read_record(args.file)
    lazily = review(record.game, range(len(record.players)))
    judgements = list(with_progress(lazily, len(record.game.steps), _("Reviewing the moves")))
    if args.json:
        worst = [judgement.index + 1 for judgement in costliest(judgements)]
        print(json.dumps({"moves": [_fields(each) for each in judgements], "costliest": worst}))
    else:
        _print(judgements, shown_names(player.name for player in record.players))


def _fields(judgement: Judgement) -> dict[str, object]:
    return {
        "number": judgement.index + 1,
        "seat": judgement.seat,
        "move": str(judgement.move),
        "chance": round(judgement.chance, 3),
        "best": str(judgement.best),
        "best_chance": round(judgement.best_chance, 3),
        "mistake": judgement.mistake,
    }


def _print(judgements: Sequence[Judgement], names: Sequence[str]) -> None:
    print(_("Each move, with its player's chance of escaping Maija:"))
    for judgement in judgements:
        print(_line(judgement, names))
    worst = costliest(judgements)
    print()
    print(_("The costliest mistakes:") if worst else _("No move was a clear mistake."))
    for judgement in worst:
        print(_line(judgement, names))


def _line(judgement: Judgement, names: Sequence[str]) -> str:
    played = f"{names[judgement.seat]}: {move_text(judgement.move)}"
    line = f"{judgement.index + 1:>4}. {percent(judgement.chance):>{len(percent(1))}}  {played}"
    if not judgement.mistake:
        return line
    best, chance = move_text(judgement.best), percent(judgement.best_chance)
    return line + "  " + _("(a mistake; better: {move}, {chance})", move=best, chance=chance)
