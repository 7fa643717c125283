"""Playing a deal that was chosen by its number, which is fair only the first time."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mustamaija_tui.storage.deal_notes import is_noted_as_seen, note_as_seen, shares_a_viewer
from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.text.errors import Refusal


def begin_chosen_deal(record: Record) -> Record:
    """The new game, marked as practice if one of its human players has seen the deal before.

    Call this just before the cards are shown, because it notes the deal as seen. Any unfinished
    game of the same deal is marked as practice too.
    """
    earlier = _earlier_games(record)
    for game in earlier:
        is_unfinished = game.loser is None
        if is_unfinished and not game.practice:
            _mark_as_practice(Path(game.path))  # The new game will reveal cards of the old one.
    seen_before = bool(earlier) or is_noted_as_seen(record)
    note_as_seen(record)
    return replace(record, practice=record.practice or seen_before)


def _earlier_games(record: Record) -> list[Outcome]:
    """The History's games of the same deal that one of the record's people has seen."""
    try:
        with OutcomeCache() as cache:
            # A search of the files' JSON text saves reading most of the games.
            candidates = cache.mentioning(f'"deal": {record.deal},')
            same_deal = [game for game in candidates if game.deal == record.deal]
    except Refusal:  # A History that cannot be listed is no reason to refuse a game.
        return []
    people = roster()
    return [
        game
        for game in same_deal
        if shares_a_viewer(record, [game.seats[seat] for seat in game.people], people)
    ]


def _mark_as_practice(path: Path) -> None:
    """Rewrite a stored game as a practice game. A file that cannot be changed is left alone."""
    with suppress(OSError, Refusal):
        write_record(path, replace(read_record(path), practice=True))
