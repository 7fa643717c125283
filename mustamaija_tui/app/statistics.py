"""The statistics as a player meets them: in words, and as a ladder of levels to play."""

from collections.abc import Callable, Iterator
from itertools import groupby

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.coach.overview import Overview
from mustamaija_tui.coach.progress import PlayerProgress
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.playing import playing
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.storage.stats import Row
from mustamaija_tui.table.dealing import rated_game
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.players import KIND_NAMES, shown_name

LATELY = 10  # "Escapes lately" are counted in this many of the latest games.


def ladder_game(person: PlayerProgress, level: str, own_name: str) -> Destination:
    """Deal a rated duel between the person and a computer of this level. Raises `Refusal`.

    If no game has been played yet, `person` has no name, and `own_name` is used instead.
    """
    players = (Player(person.name or own_name), Player("", level))
    return rated_game(players), Autosave()


def level_to_offer(person: PlayerProgress, settings: Settings) -> str:
    """The level that is selected at first in the ladder, the list of levels to challenge.

    It is the strongest of three: the next level that the person has to beat, the level that they
    have chosen as their opponent, and the level of their latest duel.
    """
    chosen = settings.opponent
    is_someone_else = person.name and not playing(settings).is_called(person.name)
    if is_someone_else:  # The settings hold only the choice of the person who is playing.
        chosen = roster().called(person.name).level or LEVELS[0]
    played = person.last_duelled or LEVELS[0]
    return max(person.level_to_beat, chosen, played, key=LEVELS.index)


def opponent_name(row: Row) -> str:
    return _("Human") if row.opponent == "human" else _(KIND_NAMES[row.opponent])


def report(overview: Overview, studied: Callable[[], Overview] | None = None) -> Iterator[str]:
    """The statistics as lines of text.

    `studied` is a slow function that analyses games and returns a newer overview. It is called
    only when the accuracy lines are reached, so that the lines before them appear at once.
    """
    yield ngettext("{n} finished game.", "{n} finished games.", overview.games)
    for (name, assisted), rows in groupby(overview.rows, lambda row: (row.name, row.assisted)):
        shown = shown_name(name)
        yield ""
        if assisted:
            yield _("{name}, with undo, hints, a stand-in or a known deal", name=shown)
        else:
            yield shown
        for row in rows:
            yield from _row_lines(row)
        if not assisted:
            yield from _rating_lines(overview.person(name))
            latest = studied() if studied else overview
            yield from _study_lines(latest.person(name))


def _rating_lines(person: PlayerProgress) -> list[str]:
    """Indented lines on the person's rating and the levels beaten. Empty if they have no rating."""
    if not person.ratings:
        return []
    ladder = person.ladder_line()
    if beaten := [rung.name for rung in person.ladder if rung.beaten]:
        ladder += f" ({', '.join(beaten)})"
    return [f"  {person.rating_line()}", f"  {ladder}"]


def _study_lines(person: PlayerProgress) -> list[str]:
    """Indented lines on the person's accuracy and habits. Empty if no game has been analysed."""
    if not person.studies:
        return []
    return [f"  {line}" for line in (person.accuracy_line(), *person.habit_lines()) if line]


def _row_lines(row: Row) -> list[str]:
    """Two indented lines on the games against one kind of opponent: totals, and recent results."""
    totals = ngettext(
        "{opponent}, table of {seats}: lost {losses} of {n} game ({percent})",
        "{opponent}, table of {seats}: lost {losses} of {n} games ({percent})",
        row.games,
        opponent=opponent_name(row),
        seats=row.seats,
        losses=row.losses,
        percent=percent(row.losses / row.games),
    )
    latest_escapes = row.recent[-LATELY:]  # For each game, whether the person escaped.
    recent_form = _(
        "streak {streak}, best {best}, escapes lately {escapes} of {games}",
        streak=format(row.streak, "+"),
        best=row.best_streak,
        escapes=sum(latest_escapes),
        games=len(latest_escapes),
    )
    return [f"  {totals}", f"    {recent_form}"]
