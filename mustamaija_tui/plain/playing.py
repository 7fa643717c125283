"""Playing a game on this machine in plain mode, and going on to its review."""

from collections.abc import Sequence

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
    """Play a game on this machine, and then open whatever the player chose to do next.

    Raises `Refusal` if the game cannot go on.
    """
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


async def review_and_play_on(
    console: Console, record: Record, seats: Sequence[int] = (), *, replay: bool = False
) -> None:
    """Review a game. If the player chooses to play on from one of its positions, do that."""
    # This is imported late, so that a game without a review does not load the coach.
    from mustamaija_tui.plain.review import review

    if practice := await review(console, record, seats, replay=replay):
        await play_record(console, practice)


def _where_it_is_saved(leaving: Leaving) -> list[str]:
    """Lines that tell how to continue the game later. There are none if it has ended."""
    if not leaving.goes_on:
        return []
    if leaving.in_history:
        return [_("The game is saved. To continue it: mustamaija resume --plain")]
    message = _("The game is not in the History. To continue it: mustamaija play --from {file}")
    return [message.format(file=shown_path(path)) for path in leaving.copies]
