"""The effects of the commands that ask the coach, who is imported only when first asked."""

import asyncio
from dataclasses import replace
from functools import partial

from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.sitting.command import Rest
from mustamaija_tui.sitting.drafts import Draft, draft_of
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.storage.outcomes import Progress
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.standings import standings_news
from mustamaija_tui.table.updates import Changed
from mustamaija_tui.threads import off_thread

_GAMES_BETWEEN_REPORTS = 50  # While the History is read, progress is shown this often.


def give_hint(place: Place) -> Rest:
    """Put the coach's suggested move in the draft. Asking again shows the next suggestion.

    If the player has picked cards themselves, the hints are worked out anew, so that they can be
    compared with the player's move.
    """
    counsel = place.counsel
    place.client.request("hint")
    picked = _picked_move(place)
    if picked or not counsel.hints:
        return _find_hints(place, picked)
    next_index = counsel.hints.index(counsel.hint) + 1 if counsel.hint else 0
    choose_hint(place, next_index)
    return None


def choose_hint(place: Place, number: int) -> None:
    """Put the hint with this index in the draft. An index past the end wraps round."""
    hints = place.counsel.hints
    if not (place.draft and hints):
        return
    hint = hints[number % len(hints)]
    place.edit(draft_of(place.draft.view, hint.move))
    place.counsel.hint = hint
    place.decision += 1
    place.tell(Changed())


def judge_draft(place: Place) -> Rest:
    """Ask the coach what the picked cards are worth. The record counts that as a hint."""
    assert place.draft
    check_move(place.view, place.draft.move)
    place.client.request("hint")
    return _find_verdict(place, place.draft)


async def look_up_news(place: Place) -> None:
    """Work out how the finished game changed the ratings and the guest book's standings.

    This reads the History on a thread, and shows its progress. The results go in `place.counsel`.
    """
    record = place.record_in_history
    if not (record and (record.counts_for_rating or _ends_an_evening(record))):
        return
    loop = asyncio.get_running_loop()

    def show_progress(games_read: tuple[int, int] | None) -> None:
        place.counsel.games_read = games_read
        place.tell(Changed())

    def report(done: int, total: int) -> None:
        if done % _GAMES_BETWEEN_REPORTS == 0 and not loop.is_closed():
            loop.call_soon_threadsafe(show_progress, (done, total))

    try:
        if record.counts_for_rating:
            await _find_rating_news(place, record, report)
        if _ends_an_evening(record):
            standings = await off_thread(partial(standings_news, record, report))
            if place.record_in_history == record:  # No new game has been dealt meanwhile.
                place.counsel.standings_news = standings
    finally:
        show_progress(None)


def _ends_an_evening(record: Record) -> bool:
    return record.score.decided and record.score.is_evening


async def _find_rating_news(place: Place, record: Record, report: Progress) -> None:
    """Work out on a thread how the game changed the ratings, and store that in `place.counsel`."""
    from mustamaija_tui.coach.rating import rating_news

    news = await off_thread(partial(rating_news, record, report))
    if record.goes_on or record.stop:
        # No other level is suggested in the middle of a match, or at a stop of the tour.
        news = [replace(each, suggested=None) for each in news]
    if place.client.finished_record is record:  # No new game has been dealt meanwhile.
        place.counsel.rating_news = news


def _picked_move(place: Place) -> Move | None:
    """The move that the player has built. None if they have not picked any card themselves."""
    if place.counsel.hint or not (place.draft and place.draft.cards):
        return None
    return place.draft.move


async def _find_hints(place: Place, picked: Move | None) -> None:
    """Have the coach work out hints on a thread, and put the first one in the draft."""
    from mustamaija_tui.coach.hints import suggestions

    view = place.view
    work = partial(suggestions, view, place.settings.advice, picked=picked)
    hints = await place.counsel.think(work)
    if place.view is view:  # The position has not changed while the coach was thinking.
        place.counsel.hints = hints
        choose_hint(place, 0)


async def _find_verdict(place: Place, draft: Draft) -> None:
    """Have the coach judge the draft's move on a thread, and show the verdict."""
    from mustamaija_tui.coach.judgement import judge

    style = place.settings.advice
    verdict = await place.counsel.think(partial(judge, draft.view, draft.move, style))
    if place.draft is draft:  # The player has not changed the draft while the coach was thinking.
        place.counsel.hint = None
        place.counsel.verdict = verdict
        place.tell(Changed())
