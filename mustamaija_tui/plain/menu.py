"""The menu in lines, which has the keys of the full screen's."""

from contextlib import suppress
from functools import partial

from mustamaija_tui.coach.lessons import STRATEGY_COURSE, TUTORIAL_COURSE
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.plain import describe
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import ToMenu
from mustamaija_tui.plain.forms import change_a_setting, custom_table
from mustamaija_tui.plain.game import reading_progress
from mustamaija_tui.plain.history import browse_history
from mustamaija_tui.plain.learning import solve_puzzles, take_course
from mustamaija_tui.plain.playing import play_record
from mustamaija_tui.plain.questions import KeyedList, pause
from mustamaija_tui.table.menu import ENTRIES, Menu, Place
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.language import _
from mustamaija_tui.text.levels import level_name


async def menu(console: Console) -> None:
    model = Menu(console)
    console.say(*model.damaged)
    if model.suggested == "tutorial":
        console.say(_("New here? 4 is a short tutorial."))
    while True:
        heading = _("Mustamaija, the menu. From anywhere, menu comes back here and quit leaves.")
        listed = KeyedList(console, heading, partial(_labels, console, model))
        with suppress(ToMenu), listed.explaining():
            chosen = model.choose(ENTRIES[await listed.answer()])
            await (
                _go(console, chosen) if isinstance(chosen, str) else play_record(console, *chosen)
            )
        model.look_for_unfinished()


def _labels(console: Console, model: Menu) -> dict[str, str]:
    model.look_through_history()
    labels = {}
    for entry in filter(model.offers, ENTRIES.values()):
        level = f" ({level_name(console.settings.opponent)})" * (entry.goal == "duel")
        labels[entry.key] = ": ".join(filter(None, [model.label(entry) + level, model.note(entry)]))
    return labels


async def _go(console: Console, place: Place) -> None:
    """The places with imports of their own load libraries that a game has no use for."""
    match place:
        case "custom_table":
            await play_record(console, await custom_table(console))
        case "tutorial":
            await take_course(console, TUTORIAL_COURSE)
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
            from mustamaija_tui.coach.progress import overview, with_latest_studied
            from mustamaija_tui.coach.report import report

            told = reading_progress(console)
            found = await off_thread(lambda: with_latest_studied(overview(told)))
            console.say("", *found.skipped, *report(found))
            await pause(console)
