"""The menu in lines, which has the keys of the full screen's."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from mustamaija_tui.coach.daily import daily_status, open_daily
from mustamaija_tui.coach.lessons import STRATEGY_COURSE, TUTORIAL_COURSE
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.plain import describe
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Activity, ToMenu
from mustamaija_tui.plain.forms import change_settings, set_up_table
from mustamaija_tui.plain.game import play_record
from mustamaija_tui.plain.history import browse_history
from mustamaija_tui.plain.lessons import take_course
from mustamaija_tui.plain.puzzles import solve_puzzles
from mustamaija_tui.plain.questions import choose_key, pause
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.games import continue_game, latest_unfinished
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.levels import level_name


async def menu(console: Console) -> None:
    console.say(*latest_unfinished()[1])
    if console.settings.offer_tutorial and not (data_folder() / "games").exists():
        console.say(_("New here? 4 is a short tutorial."))
    while True:
        entries = _entries(console.settings)
        labels = {key: label for key, (label, _activity) in entries.items()}
        heading = _("Mustamaija, the menu. From anywhere, menu comes back here and quit leaves.")
        try:
            await entries[await choose_key(console, heading, labels)][1](console)
        except ToMenu:
            pass
        except Refusal as refusal:
            console.say(str(refusal))


def _entries(settings: Settings) -> dict[str, tuple[str, Activity]]:
    opponent, level = settings.opponent, level_name(settings.opponent)
    entries: dict[str, tuple[str, Activity]] = {}
    if path := latest_unfinished()[0]:
        entries["c"] = _("Continue the last game"), lambda c: play_record(c, *continue_game(path))
    daily = _("Deal of the day")
    with suppress(Refusal):  # Choosing it tells the cause.
        daily = daily_status(date.today()).line() or daily
    return entries | {
        "1": (_("Human against human"), partial(_deal, ["human"])),
        "2": (_("Human against computer") + f" ({level})", partial(_deal, [opponent])),
        "3": (_("Custom table"), _custom_table),
        "4": (_("Learn in five minutes"), partial(take_course, course=TUTORIAL_COURSE)),
        "5": (_("Puzzles"), solve_puzzles),
        "6": (daily, lambda c: play_record(c, *open_daily(date.today(), settings.name))),
        "7": (_("Host a network game"), _host),
        "8": (_("Join a network game"), _join),
        "9": (_("Table of four"), partial(_deal, [opponent] * 3)),
        "t": (_("Strategy lessons"), partial(take_course, course=STRATEGY_COURSE)),
        "h": (_("History"), browse_history),
        "s": (_("Statistics"), _statistics),
        "o": (_("Settings"), change_settings),
        "r": (_("Rules"), _rules),
    }


async def _deal(others: Sequence[str], console: Console) -> None:
    players = [Player(console.settings.name), *(Player("", kind) for kind in others)]
    await play_record(console, new_game(players))


async def _custom_table(console: Console) -> None:
    setup = await set_up_table(console, _("A person at this keyboard"))
    await play_record(console, new_game(setup.players, setup.rules, target=setup.target))


async def _rules(console: Console) -> None:
    console.say("", *describe.rules(PRESETS["traditional"])[:-1])
    await pause(console)


# These load libraries that a game has no use for.


async def _statistics(console: Console) -> None:
    from mustamaija_tui.coach.progress import overview, with_latest_studied
    from mustamaija_tui.coach.report import report
    from mustamaija_tui.plain.coaching import reading_progress

    told = reading_progress(console)
    found = await off_thread(lambda: with_latest_studied(overview(told)))
    console.say("", *found.skipped, *report(found))
    await pause(console)


async def _host(console: Console) -> None:
    from mustamaija_tui.plain.hosting import set_up_and_host

    await set_up_and_host(console)


async def _join(console: Console) -> None:
    from mustamaija_tui.plain.network import ask_and_join

    await ask_and_join(console)
