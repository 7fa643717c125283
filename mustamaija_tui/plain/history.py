"""The History, a page at a time."""

from contextlib import suppress
from pathlib import Path

from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.game import play_record, review_and_play_on
from mustamaija_tui.plain.questions import choose_key, confirm
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import continue_game, delete_game, export_game, stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.text_file import naming, shown_path
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import player_names
from mustamaija_tui.text.results import game_result

_PAGE = 9


async def browse_history(console: Console) -> None:
    first = 0
    while paths := stored_games():
        first = first if first < len(paths) else 0
        page = {str(n): path for n, path in enumerate(paths[first : first + _PAGE], 1)}
        labels = {key: _summary(path) for key, path in page.items()}
        labels |= {"o": _("Older games")} if first + _PAGE < len(paths) else {}
        labels |= {"n": _("Newer games")} if first else {}
        heading = ngettext("History: {n} game", "History: {n} games", len(paths))
        key = await choose_key(console, heading, labels | {"0": _("Back")}, "0")
        if key == "0":
            return
        if key in page:
            await _open(console, page[key])
        else:
            first += _PAGE if key == "o" else -_PAGE
    raise Refusal(_("No games yet. Every game that you play is kept here."))


def _summary(path: Path) -> str:
    try:
        record = read_record(path)
    except Refusal as refusal:
        return str(refusal)
    names = player_names(record.players)
    result = game_result(record.game, names)
    when = f"{record.started:%Y-%m-%d %H:%M}" if record.started else ""
    marks = [_("Deal of the day")] * bool(record.day) + [_("aided")] * record.assisted
    return "; ".join(filter(None, [", ".join(names), result, *marks, when]))


async def _open(console: Console, path: Path) -> None:
    labels = {}
    with suppress(Refusal):  # A damaged file can only be deleted.
        record = read_record(path)
        # A review reads out every hand, which would spoil a game that can go on.
        labels = {"r": _("Review")} if record.game.over else {"c": _("Continue")}
        labels["e"] = _("Export")
    labels |= {"d": _("Delete"), "0": _("Back")}
    heading = _summary(path)
    match await choose_key(console, heading, labels, "0"):
        case "c":
            await play_record(console, *continue_game(path))
        case "r":
            await review_and_play_on(console, record)
        case "e":
            with naming(folder := data_folder() / "exports"):
                copy = export_game(record, folder)
            console.say(_("Exported to {file}", file=shown_path(copy)))
        case "d" if await confirm(console, _("Delete this game for good?")):
            with naming(path):
                delete_game(path)
