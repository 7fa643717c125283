"""What the stored games tell of each person: their progress, and the mistakes to practise."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from statistics import fmean

from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.coach.judgement import accuracy, judge
from mustamaija_tui.coach.lessons import THEMES, Theme
from mustamaija_tui.coach.puzzles import Puzzle
from mustamaija_tui.coach.rating import (
    PROVISIONAL_BELOW,
    Result,
    ratings_through,
    results_by_person,
)
from mustamaija_tui.storage.outcomes import Outcome, OutcomeCache, Progress, Study, finished_games
from mustamaija_tui.storage.record import person_key
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.stats import Row, latest_spellings, rows_of
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.players import KIND_NAMES, level_name, shown_name

GAMES_STUDIED = 20  # Of each name's latest. What was studied earlier is still shown.
LONGEST_STUDIED = 300  # Moves. A longer game would keep the statistics waiting.
GAMES_IN_FORM = 5
LATELY = 10  # Games.
GAMES_SEARCHED = 30  # For mistakes to make puzzles of.


@dataclass(frozen=True, slots=True)
class Rung:
    """One level of the ladder, and a person's rated results against it."""

    level: str
    wins: int = 0
    losses: int = 0

    @property
    def name(self) -> str:
        return level_name(self.level)

    @property
    def rating(self) -> int:
        return rating(self.level)

    @property
    def beaten(self) -> bool:
        return self.wins > 0

    @property
    def score(self) -> str:
        return f"{self.wins}–{self.losses}" if self.wins or self.losses else ""


@dataclass(frozen=True, slots=True)
class PlayerProgress:
    """One person's statistics, under the latest spelling of their name.

    The series run from old to new, and the ladder from weak to strong.

    `ratings` is empty without a rated game, and otherwise begins with the rating before the first.
    """

    name: str = ""
    games: int = 0
    ratings: tuple[int, ...] = ()
    ladder: tuple[Rung, ...] = tuple(map(Rung, LEVELS))
    studies: tuple[Study, ...] = ()

    @property
    def rating(self) -> int | None:
        return self.ratings[-1] if self.ratings else None

    @property
    def accuracies(self) -> list[float]:
        """From 0 to 100, a game each."""
        return [study.accuracy for study in self.studies]

    @property
    def weakness(self) -> Theme | None:
        """The commonest kind of mistake in the latest games."""
        kinds = self._mistakes()
        return THEMES[kinds.most_common(1)[0][0]] if kinds else None

    def rating_line(self) -> str:
        if self.rating is None:
            return _("No rating yet: play a rated game to get one.")
        own = self.rating
        values = {"rating": own, "level": min(self.ladder, key=lambda r: abs(r.rating - own)).name}
        if self.games < PROVISIONAL_BELOW:
            return ngettext(
                "Rating {rating}, provisional after {n} game",
                "Rating {rating}, provisional after {n} games",
                self.games,
                **values,
            )
        return _("Rating {rating} after {n} games, nearest to {level}", n=self.games, **values)

    def accuracy_line(self) -> str:
        latest = self.accuracies[-GAMES_IN_FORM:]
        if not latest:
            return _("Accuracy shows here after a game without hints or undo.")
        return ngettext(
            "Accuracy {percent} in the last game",
            "Accuracy {percent} in the last {n} games",
            len(latest),
            percent=percent(fmean(latest) / 100),
        )

    def ladder_line(self) -> str:
        beaten = sum(rung.beaten for rung in self.ladder)
        return _("Levels beaten: {n} of {total}", n=beaten, total=len(self.ladder))

    def weakness_lines(self) -> tuple[str, str]:
        """The commonest mistake, and what to do about it."""
        if weakness := self.weakness:
            kinds = self._mistakes()
            found = _(
                "Commonest mistake: {kind} ({n} of {total})",
                kind=weakness.habit(),
                n=kinds[weakness.id],
                total=kinds.total(),
            )
            return found, weakness.tip()
        if self.studies:
            return _("No clear mistakes in the latest games."), ""
        return _("Your commonest kind of mistake will show here."), ""

    def _mistakes(self) -> Counter[str]:
        return Counter(kind for study in self.studies[-GAMES_STUDIED:] for kind in study.mistakes)


@dataclass(frozen=True, slots=True)
class Overview:
    """All of the statistics. `people` begins with whoever played last, and is never empty.

    `unstudied` are the games that `study` should look at, the newest first.
    """

    games: int
    rows: tuple[Row, ...]
    skipped: tuple[str, ...]
    people: tuple[PlayerProgress, ...]
    unstudied: tuple[Outcome, ...]


def overview(progress: Progress | None = None) -> Overview:
    """Reads the History, and raises `Refusal`. `progress` hears of files that are new to it."""
    games, skipped = finished_games(progress)
    results = results_by_person(games)
    unaided: defaultdict[str, list[tuple[Outcome, int]]] = defaultdict(list)
    for game in reversed(games):
        for seat in game.people:
            person = person_key(game.seats[seat].name)
            unaided[person] += [] if game.assisted else [(game, seat)]
    names = latest_spellings(games)
    people = [
        _progress(names[key], results.get(key, []), own[::-1]) for key, own in unaided.items()
    ]
    latest = {game.path for own in unaided.values() for game, _seat in own[:GAMES_STUDIED]}
    unstudied = tuple(
        game
        for game in reversed(games)
        if game.path in latest and not game.studies and game.moves <= LONGEST_STUDIED
    )
    return Overview(
        len(games), rows_of(games), tuple(skipped), tuple(people) or (PlayerProgress(),), unstudied
    )


def study(game: Outcome) -> tuple[Study, ...]:
    """Analyse the people's moves, for the next `overview`. Blocks, and raises `Refusal`."""
    played, studies = read_record(Path(game.path)).game, []
    for seat in game.people:
        turns = enumerate(step.turn for step in played.steps)
        judged = [judge(played.after(n).view(seat), it.move) for n, it in turns if it.seat == seat]
        kinds = {each.index: each.why.theme.id for each in judged if each.mistake}
        studies.append(Study(seat, accuracy(judged), tuple(kinds.values()), tuple(kinds)))
    with OutcomeCache() as cache:
        cache.add_studies(game, tuple(studies))
    return tuple(studies)


def own_puzzles(most_studied: int = GAMES_SEARCHED) -> Iterator[list[Puzzle]]:
    """The clear mistakes of each of the latest games, newest first. Blocks, and raises `Refusal`.

    A game that has not been studied yet takes a second or so.
    """
    with OutcomeCache() as cache:
        finished = (game for game in cache.newest_first() if game.people and game.loser is not None)
        games = list(islice(finished, GAMES_SEARCHED))
    waiting = [game for game in games if not game.studies and game.moves <= LONGEST_STUDIED]
    seen: set[str] = set()  # The same deal may have been played again, with the same mistake.
    for game in games:
        studies = study(game) if game in waiting[:most_studied] else game.studies
        if mistakes := [m for it in studies for m in zip(it.moves, it.mistakes, strict=False)]:
            record = read_record(Path(game.path))
            found = (Puzzle.of_mistake(record, index, THEMES[theme]) for index, theme in mistakes)
            yield list(new := {it.id: it for it in found if it.id not in seen}.values())
            seen |= {puzzle.id for puzzle in new}


def with_latest_studied(found: Overview, progress: Progress | None = None) -> Overview:
    """For a report that cannot fill in later: it is worth a few seconds' wait, and no more."""
    latest = found.unstudied[:GAMES_IN_FORM]
    for done, game in enumerate(latest):
        if progress:
            progress(done, len(latest))
        study(game)
    return overview() if found.unstudied else found


def _progress(
    name: str, results: Sequence[Result], games: Sequence[tuple[Outcome, int]]
) -> PlayerProgress:
    tally = Counter(
        (level, escaped) for escaped, rivals, _ladder in results for level in set(rivals)
    )
    return PlayerProgress(
        name=name,
        games=len(results),
        ratings=tuple(ratings_through(results)) if results else (),
        ladder=tuple(Rung(level, tally[level, True], tally[level, False]) for level in LEVELS),
        studies=tuple(each for game, seat in games for each in game.studies if each.seat == seat),
    )


def report(overview: Overview) -> Iterator[str]:
    """The statistics as lines of text."""
    yield ngettext("{n} finished game.", "{n} finished games.", overview.games)
    people = {person.name: person for person in overview.people}
    for (name, assisted), rows in groupby(overview.rows, lambda row: (row.name, row.assisted)):
        shown = shown_name(name)
        yield ""
        yield _("{name}, with undo, hints or a known deal", name=shown) if assisted else shown
        for row in rows:
            yield from _row_lines(row)
        if not assisted:
            yield from (f"  {line}" for line in _progress_lines(people[name]) if line)


def _progress_lines(person: PlayerProgress) -> Iterator[str]:
    if person.ratings:
        yield person.rating_line()
        beaten = ", ".join(rung.name for rung in person.ladder if rung.beaten)
        yield person.ladder_line() + (beaten and f" ({beaten})")
    if person.studies:
        yield person.accuracy_line()
        yield from person.weakness_lines()


def _row_lines(row: Row) -> list[str]:
    opponent = _("Human") if row.opponent == "human" else _(KIND_NAMES[row.opponent])
    totals = ngettext(
        "{opponent}, table of {seats}: lost {losses} of {n} game ({percent})",
        "{opponent}, table of {seats}: lost {losses} of {n} games ({percent})",
        row.games,
        opponent=opponent,
        seats=row.seats,
        losses=row.losses,
        percent=percent(row.losses / row.games),
    )
    form = _(
        "streak {streak}, best {best}, escapes lately {escapes} of {games}",
        streak=format(row.streak, "+"),
        best=row.best_streak,
        escapes=sum(row.recent[-LATELY:]),
        games=len(row.recent[-LATELY:]),
    )
    return [f"  {totals}", f"    {form}"]
