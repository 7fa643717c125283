"""The History of stored games in plain mode, a page at a time.

Its guest book has the players' standings, and an entry for each finished evening of games.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from mustamaija_tui.app.guest_book import BookEntry, standing_in_words
from mustamaija_tui.app.history import NO_GAMES, WHAT_AIDED_MEANS, History, read_history
from mustamaija_tui.app.stored_games import HistoryRow, StoredMatch
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.playing import review_and_play_on
from mustamaija_tui.plain.progress import spoken_progress
from mustamaija_tui.plain.questions import KeyedList, choose, confirm
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.storage.person import Person
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.threads import off_thread

T = TypeVar("T")

_ENTRIES_ON_A_PAGE = 3
_ROWS_ON_A_PAGE = 9
_BACK = "0"
_KEYS = {"continue": "c", "review": "r", "export": "e", "delete": "d"}


class _Pages(Generic[T]):
    """A long list, newest first, that is read out a page at a time and remembers its page."""

    def __init__(self, console: Console, size: int, describe: Callable[[T], str]) -> None:
        """`size` is how many items a page has, and `describe` gives an item's label."""
        self._console = console
        self._size = size
        self._describe = describe
        self._first = 0  # The index of the item at the top of the page.

    async def ask(self, heading: str, items: Sequence[T], extras: Mapping[str, str]) -> T | str:
        """Let the player page through the `items`, and return the one that they choose.

        `extras` are more choices for every page, as labels by key. Choosing one of them, or Back,
        returns its key instead of an item.
        """
        while True:
            if self._first >= len(items):  # The last page's only item was deleted.
                self._first = 0
            end = self._first + self._size
            page = {str(n): item for n, item in enumerate(items[self._first : end], 1)}
            labels = {key: self._describe(item) for key, item in page.items()}
            if end < len(items):
                labels["o"] = _("Older")
            if self._first:
                labels["n"] = _("Newer")
            labels |= {**extras, _BACK: _("Back")}
            key = await KeyedList(self._console, heading, labels.copy, _BACK).answer()
            if key == "o":
                self._first += self._size
            elif key == "n":
                self._first -= self._size
            else:
                return page.get(key, key)


async def browse_history(console: Console) -> None:
    """Open the guest book, or the list of games while the book has no entry."""
    history = await _read_history(console)
    if history.warning:
        console.say(history.warning)
    if history.book.entries:
        await _browse_book(console, history)
    elif history.rows():
        await _browse_games(console, history)
    else:
        raise Refusal(_(NO_GAMES))


async def _read_history(console: Console) -> History:
    progress = spoken_progress(console, _("Reading the games…"))
    return await off_thread(partial(read_history, playing(console.settings), progress))


async def _browse_book(console: Console, history: History) -> None:
    """Read out the guest book's standings, and let the player page through its evenings."""
    console.say("", _("Standings"), *map(standing_in_words, history.book.standings))
    pages = _Pages(console, _ENTRIES_ON_A_PAGE, _entry_in_words)
    while True:
        extras = {"a": _("All games"), **_one_person_choice(history)}
        chosen = await pages.ask(history.book.heading, history.book.entries, extras)
        if isinstance(chosen, BookEntry):
            await _open_row(console, history.row_of(chosen.evening))
        elif chosen == "a":
            await _browse_games(console, history)
        elif chosen == "p":
            await _browse_one_person(console, history)
        else:
            return
        history = await _read_history(console)


async def _browse_games(console: Console, history: History, person: Person | None = None) -> None:
    """Let the player page through a person's matches and games. With None, everyone's."""
    pages = _Pages(console, _ROWS_ON_A_PAGE, _row_in_words)
    console.say(_(WHAT_AIDED_MEANS))
    while rows := history.rows(person):
        extras = {} if person else _one_person_choice(history)
        chosen = await pages.ask(history.heading(person), rows, extras)
        if isinstance(chosen, HistoryRow):
            await _open_row(console, chosen)
        elif chosen == "p":
            await _browse_one_person(console, history)
        else:
            return
        history = await _read_history(console)
    console.say(_(NO_GAMES))


def _one_person_choice(history: History) -> dict[str, str]:
    """The list's choice "One person's games", by its key. Empty if only one person plays."""
    return {"p": _("One person's games")} if len(history.people) > 1 else {}


async def _browse_one_person(console: Console, history: History) -> None:
    """Ask whose games to list, and list them."""
    names = {index: shown_name(person.name) for index, person in enumerate(history.people)}
    person = history.people[await choose(console, _("Whose games?"), names, default=0)]
    if about := history.about(person):
        console.say(about)
    await _browse_games(console, history, person)


def _entry_in_words(entry: BookEntry) -> str:
    return f"{entry.day_and_place}. {entry.verdict}. {entry.score} {entry.moment}".strip()


def _row_in_words(row: HistoryRow) -> str:
    """A game or a match in one line, with its date last. A damaged one tells what is wrong."""
    when, *rest = row.summary()
    return row.damage or "; ".join(filter(None, [*rest, when]))


async def _open_row(console: Console, row: HistoryRow) -> None:
    """Ask what to do with a stored game or match, and do it. A match also lists its games."""
    inside = row.games if isinstance(row, StoredMatch) else []
    games = {str(number): game for number, game in enumerate(inside, 1)}
    labels = {key: _row_in_words(game) for key, game in games.items()}
    labels |= {_KEYS[command]: label for command, label in row.offers.items()}
    labels[_BACK] = _("Back")
    refused = {key: row.why_not(command) for command, key in _KEYS.items()}
    choices = KeyedList(console, _row_in_words(row), labels.copy, default=_BACK, refused=refused)
    match await choices.answer():
        case "c":
            await go_to(console, row.resume())
        case "r":
            await review_and_play_on(console, row.open())
        case "e":
            console.say(row.export())
        case "d" if await confirm(console, row.whether_to_delete):
            row.delete()
        case key if key in games:
            await _open_row(console, games[key])
