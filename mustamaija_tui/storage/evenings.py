"""Putting the stored games together into evenings and other matches.

Data folders get copied, synced and restored, so a game may be in several files, at different
stages. Everything here follows from what the files contain. Their names, folders and times, and
the order in which they arrived, make no difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache, Progress, once_each

# Who sat at a match, the losses that end it, and each seat's losses at some point of it.
_Situation = tuple[tuple[str, ...], int | None, tuple[int, ...]]


class PlayedMatch:
    """An evening or a duel to a number of losses, with those of its games that are stored.

    Two copies of a data folder can each play the match on differently. Then it has the games of
    both, and the result that was reached first stands.
    """

    def __init__(self, id: str, games: Sequence[Outcome]) -> None:
        """`games` has each game once, oldest first."""
        self.id = id
        self.stored = games  # With any unfinished game that was left behind in another copy.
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
        """Whether there is more to play, and this is the file to play on from."""
        if match := self.match_of(file):
            return not match.is_over and match.latest.path == file.path
        return not file.over and self._by_identity[file.identity].path == file.path


def ledger_of_all(progress: Progress | None = None) -> Ledger:
    """The ledger of the whole History. `progress` hears of uncached files. Raises `Refusal`."""
    with OutcomeCache() as cache:
        return Ledger(cache.newest_first(progress))


def ledger_around(games: Sequence[Outcome]) -> Ledger:
    """A ledger with these games, their stored copies and the rest of their matches.

    Unrelated games are in it only if they are cached, so it is quick even with a long History.
    Raises `Refusal` if the History cannot be listed.
    """
    words = _words_to_find(games)
    given = {game.path for game in games}
    with OutcomeCache() as cache:
        while True:
            ledger = Ledger([*games, *cache.mentioning(*words, except_paths=given)])
            # A game that was found may lead on to further games of its match.
            matches = filter(None, map(ledger.match_of, games))
            leads = _words_to_find(game for match in matches for game in match.stored)
            if leads <= words or not cache.count_unread():
                return ledger
            words |= leads


def _words_to_find(games: Iterable[Outcome]) -> set[str]:
    """Words to search files for. A copy of one of these games, or its neighbour, has one."""
    words: set[str] = set()
    for game in games:
        words.update(filter(None, (game.identity, game.follows, game.match_id)))
        if game.target and not game.game_id:  # Without ids, any similar match may be its own.
            words.add(f'"target": {game.target}')
    return words


def _progress(game: Outcome) -> tuple[int, bool, int]:
    """How far its match has come in this game, as a key for sorting."""
    return game.number_in_match, game.over, game.moves


def _by_match(games: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """The games by the id of their match, which is that of its earliest known game."""
    links = _links_to_earlier_games(games)
    grouped = defaultdict(list)
    for game in games:
        grouped[_earliest(game.identity, links)].append(game)
    return grouped


def _links_to_earlier_games(games: Sequence[Outcome]) -> dict[str, str]:
    """For each game but a match's first, the id of an earlier game of the same match.

    The first releases wrote no ids. A game of theirs is taken to follow the latest game that left
    the same players with the score that it starts from.
    """
    links = {}
    latest_to_reach: dict[_Situation, str] = {}
    for game in games:
        earlier = game.match_id or game.follows
        if not earlier and game.number_in_match > 1:
            earlier = latest_to_reach.get(_situation(game, game.losses_before))
        if earlier:
            links[game.identity] = earlier
        if game.over and not game.game_id:
            latest_to_reach[_situation(game, game.score.losses)] = game.identity
    return links


def _situation(game: Outcome, losses: tuple[int, ...]) -> _Situation:
    return tuple(seat.name for seat in game.seats), game.target, losses


def _earliest(identity: str, links: dict[str, str]) -> str:
    """Follow the links back from a game as far as they go. Edited files may make a circle."""
    passed = set()
    while identity in links and identity not in passed:
        passed.add(identity)
        identity = links[identity]
    return identity
