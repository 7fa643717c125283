"""The History, a page at a time."""

from mustamaija_tui.app.history import StoredGame, history
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.playing import play_record, review_and_play_on
from mustamaija_tui.plain.questions import KeyedList, confirm
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _, ngettext

_PAGE = 9
_COMMANDS = {
    "c": ("continue", N_("Continue")),
    "r": ("review", N_("Review")),
    "e": ("export", N_("Export")),
    "d": ("delete", N_("Delete")),
}


async def browse_history(console: Console) -> None:
    first = 0
    while games := history():
        first = first if first < len(games) else 0
        page = {str(n): game for n, game in enumerate(games[first : first + _PAGE], 1)}
        labels = {key: _summary(game) for key, game in page.items()}
        labels |= {"o": _("Older games")} if first + _PAGE < len(games) else {}
        labels |= {"n": _("Newer games")} if first else {}
        heading = ngettext("History: {n} game", "History: {n} games", len(games))
        key = await KeyedList(console, heading, (labels | {"0": _("Back")}).copy, "0").answer()
        if key == "0":
            return
        if key in page:
            await _open(console, page[key])
        else:
            first += _PAGE if key == "o" else -_PAGE
    raise Refusal(_("No games yet. Every game that you play is kept here."))


def _summary(game: StoredGame) -> str:
    when, *rest = game.summary()
    return game.damage or "; ".join(filter(None, [*rest, when]))


async def _open(console: Console, game: StoredGame) -> None:
    refused = {key: game.why_not(command) for key, (command, _label) in _COMMANDS.items()}
    labels = {key: _(label) for key, (_command, label) in _COMMANDS.items() if not refused[key]}
    labels["0"] = _("Back")
    match await KeyedList(console, _summary(game), lambda: labels, "0", refused).answer():
        case "c":
            await play_record(console, *game.resume())
        case "r":
            await review_and_play_on(console, game.open())
        case "e":
            console.say(game.export())
        case "d" if await confirm(console, _("Delete this game for good?")):
            game.delete()
