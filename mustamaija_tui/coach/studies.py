"""Studying stored games for their accuracy and mistakes, and making puzzles of the mistakes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from mustamaija_tui.coach.habits import RECENT_GAMES, Habits
from mustamaija_tui.coach.judgement import accuracy, judge
from mustamaija_tui.coach.lessons import THEMES
from mustamaija_tui.coach.progress import GAMES_IN_FORM
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.storage.evenings import ledger_of_all
from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache, Progress, Study
from mustamaija_tui.storage.people import Person, roster
from mustamaija_tui.storage.record_file import read_record

LONGEST_STUDIED = 300  # Moves. A longer game would keep the statistics waiting.
GAMES_SEARCHED = 30  # How many of the latest games are searched for mistakes to make puzzles of.


def awaits_study(game: Outcome) -> bool:
    """Whether the game has not been studied yet, and is short enough to study."""
    return not game.studies and game.moves <= LONGEST_STUDIED


def study(game: Outcome) -> tuple[Study, ...]:
    """Work out the accuracy and the mistakes of each person in the game, and cache them.

    This is slow, and raises `Refusal`.
    """
    record = read_record(Path(game.path))
    played = record.game
    studies = []
    for seat in game.people:
        judged = [
            judge(played.after(index).view(seat), step.turn.move)
            for index, step in enumerate(played.steps)
            if step.turn.seat == seat and index not in record.stand_in_moves
        ]
        mistakes = [each for each in judged if each.mistake]
        themes = tuple(each.why.theme.id for each in mistakes)
        indexes = tuple(each.index for each in mistakes)
        studies.append(Study(seat, accuracy(judged), mistakes=themes, moves=indexes))
    with OutcomeCache() as cache:
        cache.add_studies(game, tuple(studies))
    return tuple(studies)


def study_some(games: Sequence[Outcome], progress: Progress | None = None) -> None:
    """Study the first `GAMES_IN_FORM` of the games. More would keep the player waiting."""
    few = games[:GAMES_IN_FORM]
    for done, game in enumerate(few):
        if progress:
            progress(done, len(few))
        study(game)


def latest_games(person: Person) -> list[Outcome]:
    """The person's finished games to search for mistakes, newest first. Raises `Refusal`."""
    people = roster()
    newest_first = reversed(ledger_of_all().games)
    own = (game for game in newest_first if people.sits_among(person, game.seats))
    finished = (game for game in own if game.over)
    return list(islice(finished, GAMES_SEARCHED))


def recent_habits(person: Person) -> Habits:
    """The habits in the person's latest unaided games. Slow, and raises `Refusal`."""
    recent = _unaided_games(person)[:RECENT_GAMES]
    study_some([game for game in recent if awaits_study(game)])
    people = roster()
    # The games are listed again, so that they include the studies that were just made.
    studies = [
        each
        for game in reversed(_unaided_games(person))
        for each in game.studies
        if each.accuracy is not None and people.of(game.seats[each.seat]).id == person.id
    ]
    return Habits.of(studies)


def _unaided_games(person: Person) -> list[Outcome]:
    """The person's latest games without hints or undo, newest first. Copies count once."""
    unaided = {game.identity: game for game in latest_games(person) if not game.assisted}
    return list(unaided.values())


def own_puzzles(person: Person, most_studied: int = GAMES_SEARCHED) -> Iterator[list[Puzzle]]:
    """Yield a list of puzzles for each recent game where the person erred, newest game first.

    Games that have not been studied yet are studied now, but at most `most_studied` of them. Raises
    `Refusal`.
    """
    people = roster()
    games = latest_games(person)
    to_study = [game for game in games if awaits_study(game)][:most_studied]
    seen: set[str] = set()  # The same deal may have been played again, with the same mistake.
    for game in games:
        studies = study(game) if game in to_study else game.studies
        own = [each for each in studies if people.of(game.seats[each.seat]).id == person.id]
        if found := _puzzles_of(game, own):
            new = {puzzle.id: puzzle for puzzle in found if puzzle.id not in seen}
            seen.update(new)
            yield list(new.values())


def _puzzles_of(game: Outcome, studies: Sequence[Study]) -> list[Puzzle]:
    """A puzzle for each mistake that the studies of the game found."""
    # Each pair is the index of a move and the theme of the mistake in it.
    mistakes = [pair for each in studies for pair in zip(each.moves, each.mistakes, strict=False)]
    if not mistakes:
        return []
    record = read_record(Path(game.path))
    return [Puzzle.of_mistake(record, index, THEMES[theme]) for index, theme in mistakes]
