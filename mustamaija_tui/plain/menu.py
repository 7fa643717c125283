"""The menu in lines, which has the keys of the full screen's."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from mustamaija_tui.app.menu import ENTRIES, MENU, Entry, Menu, Route, Welcome
from mustamaija_tui.coach.lessons import STRATEGY_COURSE, TUTORIAL_COURSE
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.plain import describe
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import ToMenu
from mustamaija_tui.plain.forms import change_a_setting, custom_table, two_people
from mustamaija_tui.plain.history import browse_history
from mustamaija_tui.plain.learning import solve_puzzles, take_course
from mustamaija_tui.plain.playing import go_on_tour, play_record
from mustamaija_tui.plain.progress import reading_progress
from mustamaija_tui.plain.questions import KeyedList, Question, pause
from mustamaija_tui.plain.words import reply_in
from mustamaija_tui.storage.games import Seating
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN, seat_labels
from mustamaija_tui.threads import off_thread


async def menu(console: Console) -> None:
    if (welcome := Welcome(console)).due:
        with suppress(ToMenu):
            await _go(console, await _welcome(console, welcome))
    model = Menu(console)
    console.say(*model.damaged)
    while True:
        heading = _("Mustamaija, the menu. From anywhere, menu comes back here and quit leaves.")
        inner = {entry.key: _(entry.label) for group in MENU for entry in group.inside}
        listed = KeyedList(console, heading, partial(_labels, model, MENU), unlisted=inner)
        with suppress(ToMenu), listed.explaining():
            entry = ENTRIES[await listed.answer()]
            if entry.inside:
                labels = partial(_labels, model, entry.inside)
                entry = ENTRIES[await KeyedList(console, model.label(entry), labels).answer()]
            await _go(console, model.choose(entry))
        model.look_for_unfinished()


async def _welcome(console: Console, welcome: Welcome) -> Route | Seating | None:
    """Someone who knows the menu can answer either question with one of its keys."""
    console.say(_("Welcome to the table!"))
    line = await Question(console, f"{_(welcome.WHO)} {_('Enter skips:')}", str).answer()
    learns = None
    if line not in ENTRIES:
        welcome.name = line[:LONGEST_SHOWN] or welcome.name
        how = _("Yes or no, Enter for yes:")
        line = await Question(console, f"{_(welcome.WHETHER_TO_LEARN)} {how}", str).answer()
        learns = reply_in(line) if line else True
    if learns is None:
        console.put_back(line)
    return welcome.let_in(learns)


def _labels(model: Menu, entries: Sequence[Entry]) -> dict[str, str]:
    model.look_through_history()
    labels = {}
    for entry in filter(model.offers, entries):
        company = seat_labels(model.company(entry)) if entry.follows_the_level else ()
        told = model.note(entry) or ", ".join(label.with_level for label in company)
        told = model.about(entry) if entry.goal == "continue" else told
        labels[entry.key] = ": ".join(filter(None, [model.label(entry), told]))
    return labels


async def _go(console: Console, place: Route | Seating | None) -> None:
    """The places with imports of their own load libraries that a game has no use for."""
    match place:
        case (record, autosave):
            await play_record(console, record, autosave)
        case "two_people":
            await play_record(console, await two_people(console))
        case "tour":
            await go_on_tour(console)
        case "custom_table":
            await play_record(console, await custom_table(console))
        case "tutorial":
            await _go(console, await take_course(console, TUTORIAL_COURSE))
        case "lessons":
            await take_course(console, STRATEGY_COURSE)
        case "puzzles":
            await solve_puzzles(console)
        case "rules":
            console.say("", *describe.rules(PRESETS["traditional"])[:-1])
            await pause(console)
        case "history":
            await browse_history(console)
        case "settings":
            await change_a_setting(console)
        case "host":
            from mustamaija_tui.plain.network import set_up_and_host

            await set_up_and_host(console)
        case "join":
            from mustamaija_tui.plain.network import ask_and_join

            await ask_and_join(console)
        case "statistics":
            from mustamaija_tui.coach.progress import overview, report, with_latest_studied

            told = reading_progress(console)
            found = await off_thread(lambda: with_latest_studied(overview(told)))
            console.say("", *found.skipped, *report(found))
            await pause(console)
