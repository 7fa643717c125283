"""Grouping the stored games into matches. An evening is a match of three or more players.

Data folders get copied, synced and restored, so a game may be in several files, at different
stages. Everything here follows from what the files contain. Their names, folders and times, and the
order in which they arrived, make no difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache, Progress, once_each


class _Situation(NamedTuple):
    """The state of a match between two of its games."""

    names: tuple[str, ...]  # Of the players, by seat.
    target: int | None  # The number of losses that ends the match.
    losses: tuple[int, ...]  # By seat.


class PlayedMatch:
    """A match that is played to a number of losses, with those of its games that are stored.

    If a data folder is copied, the two copies may continue the same match differently. The match
    then has the games of both, and the result that was reached first is the one that counts.
    """

    def __init__(self, id: str, games: Sequence[Outcome]) -> None:
        """`games` has each game once, oldest first."""
        self.id = id
        # Unlike `games`, this includes unfinished games that were abandoned in a copied folder.
        self.stored = games
        deciding = [game for game in games if game.score.decided]
        self.is_over = bool(deciding)
        # The game that ended the match, or else the one that the match goes on from.
        self.latest = deciding[0] if deciding else max(games, key=_progress)

    @property
    def games(self) -> list[Outcome]:
        """The finished games and the one that is being played, in the order of the match."""
        played = (game for game in self.stored if game.over or game is self.latest)
        return sorted(played, key=lambda game: game.number_in_match)

    @property
    def loser(self) -> int:
        """The seat with the most losses. Once an evening is over, this is its Musta Maija."""
        losses = self.latest.score.losses
        return losses.index(max(losses))

    @property
    def is_evening(self) -> bool:
        return self.latest.score.is_evening


class Ledger:
    """The games in some of the History's files, each once, and the matches that they make up."""

    def __init__(self, files: Iterable[Outcome]) -> None:
        """Group the outcomes of `files`. Only a game with a `target` is part of a match."""
        self.files = list(files)
        self.games = once_each(self.files)  # Oldest first.
        self._by_identity = {game.identity: game for game in self.games}
        grouped = _by_match([game for game in self.games if game.target])
        self.matches = [PlayedMatch(id, games) for id, games in grouped.items()]
        self._match_by_game = {
            game.identity: match for match in self.matches for game in match.stored
        }

    @property
    def finished_evenings(self) -> list[PlayedMatch]:
        """The evenings that are over, in the order in which they ended."""
        evenings = (match for match in self.matches if match.is_over and match.is_evening)
        return sorted(evenings, key=lambda evening: (evening.latest.time, evening.id))

    def match_of(self, game: Outcome) -> PlayedMatch | None:
        """The match that this game is part of. None for a single game."""
        return self._match_by_game.get(game.identity)

    def copies_of(self, game: Outcome) -> list[Outcome]:
        """Every file that holds this game, at whatever stage."""
        return [file for file in self.files if file.identity == game.identity]

    def has_ended(self, game: Outcome) -> bool:
        """Whether the game or its match has ended, in this file or in any other."""
        match = self.match_of(game)
        if match and match.is_over:
            return True
        return self._by_identity[game.identity].over

    def is_continued_from(self, file: Outcome) -> bool:
        """Whether play should be resumed from this file.

        That is so if the game or its match is not over, and no other file has come further.
        """
        if match := self.match_of(file):
            return not match.is_over and match.latest.path == file.path
        return not file.over and self._by_identity[file.identity].path == file.path


def ledger_of_all(progress: Progress | None = None) -> Ledger:
    """The ledger of the whole History. Raises `Refusal` if the History cannot be listed.

    `progress(done, total)` is called after reading each file that was not in the cache.
    """
    with OutcomeCache() as cache:
        return Ledger(cache.newest_first(progress))


def ledger_around(games: Sequence[Outcome]) -> Ledger:
    """A ledger with these games, their stored copies and the rest of their matches.

    To be quick even with a long History, it reads an uncached file only if the file's text
    mentions a related game. Raises `Refusal` if the History cannot be listed.
    """
    words = _words_to_find(games)
    given_paths = {game.path for game in games}
    with OutcomeCache() as cache:
        # A game that is found may name further games of its match, so the search is repeated
        # until it turns up no new word, or every file has been read.
        while True:
            found = cache.mentioning(*words, except_paths=given_paths)
            ledger = Ledger([*games, *found])
            matches = filter(None, map(ledger.match_of, games))
            related_games = [game for match in matches for game in match.stored]
            new_words = _words_to_find(related_games) - words
            if not new_words or not cache.count_unread():
                return ledger
            words |= new_words


def _words_to_find(games: Iterable[Outcome]) -> set[str]:
    """Strings to search files for, to find copies of these games and the rest of their matches.

    They are mostly ids: the game's own, the previous game's and the match's.
    """
    words: set[str] = set()
    for game in games:
        words.update(filter(None, (game.identity, game.follows, game.match_id)))
        if game.target and not game.game_id:
            # Early releases wrote no ids, so any file with the same target may be of this match.
            words.add(f'"target": {game.target}')
    return words


def _progress(game: Outcome) -> tuple[int, bool, int]:
    """A sort key that is larger the further the match has come in this game."""
    return game.number_in_match, game.over, game.moves


def _by_match(games: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """Group the games by match. A match's id is the id of its earliest known game."""
    links = _links_to_earlier_games(games)
    grouped = defaultdict(list)
    for game in games:
        grouped[_earliest(game.identity, links)].append(game)
    return grouped


def _links_to_earlier_games(games: Sequence[Outcome]) -> dict[str, str]:
    """Map each game's id to the id of an earlier game of the same match, if there is one.

    The first releases did not record which game came before. Such a game is linked to the latest
    game that had the same players and ended with the score that this game starts from.
    """
    links = {}
    last_game_ending_in: dict[_Situation, str] = {}
    for game in games:
        earlier = game.match_id or game.follows
        if not earlier and game.number_in_match > 1:
            earlier = last_game_ending_in.get(_situation(game, game.losses_before))
        if earlier:
            links[game.identity] = earlier
        if game.over and not game.game_id:
            last_game_ending_in[_situation(game, game.score.losses)] = game.identity
    return links


def _situation(game: Outcome, losses: tuple[int, ...]) -> _Situation:
    names = tuple(seat.name for seat in game.seats)
    return _Situation(names, game.target, losses)


def _earliest(identity: str, links: dict[str, str]) -> str:
    """The id of a match's earliest game, found by following `links` back from a game's id."""
    visited = set()
    # Files that were edited by hand may link in a circle, so stop at a game already visited.
    while identity in links and identity not in visited:
        visited.add(identity)
        identity = links[identity]
    return identity
