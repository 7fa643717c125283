"""From a game to its review, and from a review to a practice game."""

from mustamaija_tui.app.destination import GameToPlay
from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.plain.console import Console, Left
from mustamaija_tui.plain.conversation import ToMenu
from mustamaija_tui.plain.game import PlainTable
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.sitting.scene import Leaving
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.file_faults import shown_path
from mustamaija_tui.storage.record import Record
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


async def play(console: Console, sitting: Sitting) -> None:
    """Play a game on this machine, and follow where it leads. Raises `Refusal` if it stops."""
    try:
        departure = await PlainTable(console, sitting, review_and_play_on).sit()
    except (Left, ToMenu):
        console.say(*_where_it_is_saved(sitting.scene.leaving))
        raise
    if stopped := sitting.scene.stopped:
        raise Refusal(stopped.words())
    console.say(*_where_it_is_saved(sitting.scene.leaving))
    await go_to(console, departure.destination)


async def play_at(console: Console, game: GameToPlay) -> None:
    await play(console, sit_down(*game))


async def play_record(console: Console, record: Record) -> None:
    """Play a game that is not in the History yet."""
    await play(console, sit_down(record))


async def review_and_play_on(console: Console, record: Record) -> None:
    """Review a game. If the player chooses to play on from one of its positions, do that."""
    from mustamaija_tui.plain.review import review  # A game can do without loading the coach.

    if practice := await review(console, record):
        await play_record(console, practice)


def _where_it_is_saved(leaving: Leaving) -> list[str]:
    """Lines that tell how to continue the game later. There are none if it has ended."""
    if not leaving.goes_on:
        return []
    if leaving.in_history:
        return [_("The game is saved. To continue it: mustamaija resume --plain")]
    message = _("The game is not in the History. To continue it: mustamaija play --from {file}")
    return [message.format(file=shown_path(path)) for path in leaving.copies]
