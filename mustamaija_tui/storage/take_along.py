"""Taking one's games along to a new name."""

from dataclasses import replace
from pathlib import Path

from mustamaija_tui.storage.file_faults import naming
from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache
from mustamaija_tui.storage.record import Player, person_key, with_default_names
from mustamaija_tui.storage.record_file import read_record, write_record


def games_to_take_along(old: str, new: str) -> int:
    """How many games of the History `take_games_along` would move. Raises `Refusal`."""
    moving = (game for game in _games() if _people(game, old) and not _people(game, new))
    return len({game.game_id or game.path for game in moving})


def take_games_along(old: str, new: str) -> int:
    """Put the new name in the old name's games, and say how many they were. Raises `Refusal`.

    If this is cut short, every game is under one name or the other, and it can be done again.
    """
    moved = games_to_take_along(old, new)
    if not moved:
        return 0
    [person] = with_default_names([Player(new)])
    for game in _games():
        # A game in which both names sit was played by two people, so the old name stays there.
        # Other spellings of the new name are made the same, so that all the games are rated as one.
        seats = _people(game, new) or _people(game, old)
        if any(game.seats[seat].name != person.name for seat in seats):
            path = Path(game.path)
            record = read_record(path)
            players = tuple(person if n in seats else each for n, each in enumerate(record.players))
            with naming(path):
                write_record(path, replace(record, players=players))
    return moved


def _games() -> list[Outcome]:
    with OutcomeCache() as cache:
        return list(cache.newest_first())


def _people(game: Outcome, name: str) -> list[int]:
    """The seats where a person of this name sits."""
    return [seat for seat in game.people if person_key(game.seats[seat].name) == person_key(name)]
