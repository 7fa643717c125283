"""Making people out of a data folder from a release that knew only names."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.file_faults import naming, shown_path
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.game_files import games_folder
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
    """The only fields of a record that matter here. Playing each game through would be slow."""

    players: list[StoredPlayer] = []
    stop: str | None = None


def upgrade(name: str, stops_passed: Callable[[Person], set[str]]) -> list[str]:
    """Hand the old shared progress to its people, unless that has been done. Raises `Refusal`.

    `name` is the one in the settings. If progress.json is damaged, `stops_passed` gives the stops
    that the History shows a person to have passed, and a message for the player is returned.
    """
    path = data_folder() / "progress.json"
    with naming(path):
        if not path.exists():
            has_games = games_folder(finished=True).parent.exists()
            if has_games and not people_folder().exists():
                _store_people(name)
            return []
        receipt = _receipt_for(path)
        if receipt.exists():
            return []
        solved, whole = read_shared_progress(path)
    for heir in _store_people(name):
        passed = set() if whole else stops_passed(heir)
        change_person(heir, earned=Solved(solved.ids | passed, solved.failed).entries())
    with naming(receipt):
        write_atomic(receipt, b"")
    if whole:
        return []
    return [_("{file} is damaged. What could be recovered is in use.", file=shown_path(path))]


def _receipt_for(path: Path) -> Path:
    """The empty file which says that this very progress.json has been handed out."""
    with path.open("rb") as file:
        digest = hashlib.sha256(file.read(MOST_BYTES)).hexdigest()
    return people_folder() / f"inherited-{digest[:16]}"


def _store_people(name: str) -> list[Person]:
    """Store the people of the old games, and return those to whom the old progress goes.

    It goes to the person named in the settings, and to everyone who has played on the tour.
    """
    heirs = [change_person(roster().called(name))]
    for seat_name, on_tour in dict.fromkeys(_lone_players()):
        # If the settings have no name, the other names were typed on the command line. Those
        # people stay guests, so that `resume` still finds their games.
        if on_tour or name:
            person = change_person(roster().of(StoredPlayer(seat_name)))
            if on_tour:
                heirs.append(person)
    return heirs


def _lone_players() -> Iterator[tuple[str, bool]]:
    """For each old game of one person against computers: the name, and whether it is on tour."""
    for path in stored_games():
        with suppress(OSError, Refusal, RecursionError, msgspec.MsgspecError):
            game = msgspec.json.decode(read_text(path), type=_WhoAndWhere)
            humans = [player for player in game.players if player.kind == "human"]
            if len(humans) == 1 and not humans[0].person:
                yield humans[0].name, bool(game.stop)
