"""The statistics in plain mode."""

from functools import partial

from mustamaija_tui.app.statistics import report
from mustamaija_tui.coach.overview import overview, with_latest_studied
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.progress import spoken_progress
from mustamaija_tui.plain.questions import KeyedList, pause
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread


async def read_statistics(console: Console) -> None:
    """Read out the statistics. Games not yet analysed are analysed only if the player asks."""
    progress = spoken_progress(console, _("Reading the games…"))
    found = await off_thread(partial(overview, progress))
    console.say("", *found.skipped, *report(found))
    while found.unstudied:
        heading = _("The accuracy and mistakes of some games are not known yet.")
        labels = {"a": _("Analyse the latest games"), "0": _("Back")}
        if await KeyedList(console, heading, labels.copy, "0").answer() == "0":
            return
        progress = spoken_progress(console, _("Reviewing the moves"))
        found = await off_thread(partial(with_latest_studied, found, progress))
        console.say("", *report(found))
    await pause(console)
