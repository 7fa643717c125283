"""The History: the guest book in front, and behind it every evening and game."""

from functools import cached_property
from pathlib import Path

from mustamaija_tui.app.guest_book import GuestBook
from mustamaija_tui.app.stored_games import DamagedFile, HistoryRow, StoredGame, StoredMatch
from mustamaija_tui.storage.evenings import Ledger, PlayedMatch
from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache, Progress
from mustamaija_tui.storage.people import Person, roster
from mustamaija_tui.text.language import N_, _, ngettext

WHAT_AIDED_MEANS = N_("Aided games had undo, hints, a deal seen before or a stand-in.")
NO_GAMES = N_("No games yet. Every game that you play is kept here.")
_FEW_FILES = 100  # This many uncached files can be read in a quarter of a second.


class History:
    """A snapshot of the stored games and people. The `reader` is the person who is browsing it."""

    def __init__(
        self, cache: OutcomeCache, reader: Person, progress: Progress | None = None
    ) -> None:
        self._reader = reader
        self._ledger = Ledger(cache.newest_first(progress))
        self._damaged = [DamagedFile(Path(path), why) for path, why in cache.skipped.items()]
        self._people = roster()
        self.book = GuestBook(self._ledger.finished_evenings, self._people)

    @cached_property
    def people(self) -> list[Person]:
        """Everyone who has a game and is not hidden. Whoever played last comes first."""
        # Many games have the same players, so each line-up is looked at only once.
        line_ups = dict.fromkeys(game.seats for game in reversed(self._listed_games))
        human_seats = (seat for line_up in line_ups for seat in line_up if seat.kind == "human")
        by_id = {person.id: person for person in map(self._people.of, human_seats)}
        return [person for person in by_id.values() if not person.hidden]

    def rows(self, person: Person | None = None) -> list[HistoryRow]:
        """The matches and single games of one person, or of everyone if None, newest first.

        Damaged files belong to nobody, so they are listed only with everyone's games, at the end.
        """
        rows: list[HistoryRow] = []
        matches_listed = set()
        for game in reversed(self._games_of(person)):
            match = self._ledger.match_of(game)
            if match is None:
                rows.append(StoredGame(game, self._ledger, self._people, self._reader))
            elif match.id not in matches_listed:
                matches_listed.add(match.id)
                rows.append(self.row_of(match))
        if person is None:
            rows += self._damaged
        return rows

    def row_of(self, match: PlayedMatch) -> StoredMatch:
        return StoredMatch(match, self._ledger, self._people, self._reader)

    def is_guest(self, person: Person) -> bool:
        """Whether the person is a guest: a name in stored games that is no stored person's."""
        return person.id != self._reader.id and not self._people.is_stored(person)

    def about(self, person: Person) -> str:
        """A summary of the person's evenings. For a guest, it adds how to claim their games."""
        told = self.book.about(person)
        if self.is_guest(person):
            told += " " + _("If this guest is you, link them in the menu's People, under Edit.")
        return told.strip()

    def heading(self, person: Person | None = None) -> str:
        count = len(self._games_of(person))
        return ngettext("History: {n} game", "History: {n} games", count)

    @property
    def warning(self) -> str:
        """A message about the damaged files. Empty if there are none."""
        if not self._damaged:
            return ""
        count = ngettext("{n} file was skipped.", "{n} files were skipped.", len(self._damaged))
        return f"{count} {self._damaged[0].damage}"

    @cached_property
    def _listed_games(self) -> list[Outcome]:
        """The games to list, oldest first."""
        return [game for game in self._ledger.games if self._is_listed(game)]

    def _is_listed(self, game: Outcome) -> bool:
        """Whether the History lists the game.

        A finished game is always listed. An unfinished one is listed if it can be continued, unless
        its players left without making a move.
        """
        if game.over:
            return True
        return self._ledger.is_continued_from(game) and not game.is_clutter

    def _games_of(self, person: Person | None) -> list[Outcome]:
        if person is None:
            return self._listed_games
        return [game for game in self._listed_games if self._people.sits_among(person, game.seats)]


def read_history(reader: Person, progress: Progress | None = None) -> History:
    """Read the History. Raises `Refusal`.

    `progress` is called for each file that has to be read because it is not in the cache.
    """
    with OutcomeCache() as cache:
        return History(cache, reader, progress)


def history_if_quick(reader: Person) -> History | None:
    """Read the History if that takes only a moment, or else return None. Raises `Refusal`."""
    with OutcomeCache() as cache:
        return History(cache, reader) if cache.count_unread() <= _FEW_FILES else None
