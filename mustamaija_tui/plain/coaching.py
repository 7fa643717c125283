"""What the coach says at the table."""

import asyncio
from collections.abc import Callable
from functools import partial

from mustamaija_tui.coach.daily import shared_line
from mustamaija_tui.coach.hints import suggestions
from mustamaija_tui.coach.judgement import judge
from mustamaija_tui.coach.rating_news import rating_news
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.seat import Seat
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.cards import card_words, move_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent

_GAMES_TO_A_LINE = 200


async def hint(console: Console, client: TableClient, seat: Seat) -> None:
    _note_hint(console, client)
    best, *others = await off_thread(partial(suggestions, seat.view, console.settings.advice))
    move, reason = move_text(best.move, card_words), best.reason(card_words)
    console.say(
        _("Hint: {move}. Why: {reason}.", move=move, reason=reason),
        _("Your chance of escaping Maija: {chance}.", chance=percent(best.chance)),
        *(_("Or: {move}", move=other.line(card_words)) for other in others),
        _("The hint is picked."),
    )
    seat.propose(best.move)


async def judge_draft(console: Console, client: TableClient, seat: Seat) -> None:
    assert seat.draft
    check_move(seat.view, move := seat.draft.move)
    _note_hint(console, client)
    judgement = await off_thread(partial(judge, seat.view, move, console.settings.advice))
    console.say(judgement.verdict(card_words))


async def tell_progress(console: Console, client: TableClient, record: Record) -> None:
    """After a game: the day's line to share, and how the ratings moved."""
    console.say(*filter(None, [shared_line(record)]))
    told = reading_progress(console)
    for news in await off_thread(partial(rating_news, record, told)) if client.saved else ():
        console.say(f"{client.names[news.seat]}: {news.line()}. {news.suggestion()}".strip())


def reading_progress(console: Console) -> Callable[[int, int], None]:
    """For a thread that reads a large History for the first time."""
    loop = asyncio.get_running_loop()

    def tell(done: int, total: int) -> None:
        if done % _GAMES_TO_A_LINE == 0:
            line = _("Reading the games: {done} of {total}", done=done, total=total)
            loop.call_soon_threadsafe(console.say, line)

    return tell


def _note_hint(console: Console, client: TableClient) -> None:
    if not console.settings.hints:
        raise Refusal(_("Hints are turned off in the settings."))
    client.note_hint()
