"""The History, a page at a time."""

from mustamaija_tui.app.history import (
    NO_GAMES,
    WHETHER_TO_DELETE,
    StoredGame,
    history,
    history_heading,
)
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.playing import review_and_play_on
from mustamaija_tui.plain.questions import KeyedList, confirm
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

_PAGE = 9
_KEYS = {"continue": "c", "review": "r", "export": "e", "delete": "d"}


async def browse_history(console: Console) -> None:
    first = 0  # The index of the game at the top of the page.
    while games := history():
        if first >= len(games):  # The last page's only game was deleted.
            first = 0
        page = {str(n): game for n, game in enumerate(games[first : first + _PAGE], 1)}
        labels = {key: _summary(game) for key, game in page.items()}
        if first + _PAGE < len(games):
            labels["o"] = _("Older games")
        if first:
            labels["n"] = _("Newer games")
        labels["0"] = _("Back")
        key = await KeyedList(console, history_heading(len(games)), labels.copy, "0").answer()
        if key == "0":
            return
        if key in page:
            await _open(console, page[key])
        else:
            first += _PAGE if key == "o" else -_PAGE
    raise Refusal(_(NO_GAMES))


def _summary(game: StoredGame) -> str:
    when, *rest = game.summary()
    return game.damage or "; ".join(filter(None, [*rest, when]))


async def _open(console: Console, game: StoredGame) -> None:
    refused = {key: game.why_not(command) for command, key in _KEYS.items()}
    labels = {_KEYS[command]: label for command, label in game.offers.items()}
    labels["0"] = _("Back")
    match await KeyedList(console, _summary(game), lambda: labels, "0", refused).answer():
        case "c":
            await go_to(console, game.resume())
        case "r":
            await review_and_play_on(console, game.open())
        case "e":
            console.say(game.export())
        case "d" if await confirm(console, _(WHETHER_TO_DELETE)):
            game.delete()
