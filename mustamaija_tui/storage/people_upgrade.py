"""Upgrading a data folder from a release that had no people, only names in the games.

Such a release kept one progress.json for everybody. Its contents are copied to the new people.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.game_files import history_folder
from mustamaija_tui.storage.games import stored_games
from mustamaija_tui.storage.people import Person, change_person, roster
from mustamaija_tui.storage.person_file import people_folder
from mustamaija_tui.storage.progress import Solved
from mustamaija_tui.storage.record_format import StoredPlayer
from mustamaija_tui.storage.shared_progress import read_shared_progress
from mustamaija_tui.storage.text_file import MOST_BYTES, read_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


class _WhoAndWhere(msgspec.Struct):
    """The only fields of a record that matter here. Reading whole records would be slow."""

    players: list[StoredPlayer] = []
    stop: str | None = None


def upgrade(name: str, stops_passed: Callable[[Person], set[str]]) -> list[str]:
    """Create the people of an old data folder, and copy the shared progress to them, once.

    `name` is the player's name in the settings. If progress.json is damaged, `stops_passed(person)`
    recovers the tour's stops from the History, and the returned list has a message for the player.
    Raises `Refusal`.
    """
    path = data_folder() / "progress.json"
    with naming(path):
        if not path.exists():
            # There is no progress to copy, but old games may still need their people.
            if history_folder().exists() and not people_folder().exists():
                _store_people(name)
            return []
        receipt = _receipt_for(path)
        if receipt.exists():  # This progress.json has been copied already.
            return []
        solved, is_undamaged = read_shared_progress(path)
    for person in _store_people(name):
        passed = set() if is_undamaged else stops_passed(person)
        change_person(person, earned=Solved(solved.ids | passed, solved.failed).entries())
    with naming(receipt):
        write_atomic(receipt, b"")
    if is_undamaged:
        return []
    return [_("{file} is damaged. What could be recovered is in use.", file=shown_path(path))]


def _receipt_for(path: Path) -> Path:
    """The path of an empty marker file, which exists once this progress.json has been copied.

    The marker's name has a hash of the contents, so a changed progress.json is copied again.
    """
    with path.open("rb") as file:
        digest = hashlib.sha256(file.read(MOST_BYTES)).hexdigest()
    return people_folder() / f"inherited-{digest[:16]}"


def _store_people(name: str) -> list[Person]:
    """Store the people of the old games, and return those to whom the old progress goes.

    It goes to the person named in the settings, and to everyone who has played on the tour.
    """
    heirs = [change_person(roster().called(name))]
    distinct_players = dict.fromkeys(_lone_players())  # Unlike a set, this keeps the order.
    for seat_name, on_tour in distinct_players:
        # If the settings have no name, a name in a game off the tour was typed on the command
        # line. That person is not stored, because `resume` offers a stored person's games only
        # to them.
        if on_tour or name:
            person = change_person(roster().of(StoredPlayer(seat_name)))
            if on_tour:
                heirs.append(person)
    return heirs


def _lone_players() -> Iterator[tuple[str, bool]]:
    """Yield (player's name, whether on the tour) for each old game with one human player.

    A game is old if its player has no person id.
    """
    for path in stored_games():
        with suppress(OSError, Refusal, RecursionError, msgspec.MsgspecError):
            game = msgspec.json.decode(read_text(path), type=_WhoAndWhere)
            humans = [player for player in game.players if player.kind == "human"]
            if len(humans) == 1 and not humans[0].person:
                yield humans[0].name, bool(game.stop)
