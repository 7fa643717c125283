"""Plain mode's menu. Its entries have the same keys as on the full screen."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.app.menu import Menu
from mustamaija_tui.app.menu_entries import ENTRIES, MENU, PEOPLE_KEY, STAKES_KEY, Entry
from mustamaija_tui.app.welcome import Welcome
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import ToMenu
from mustamaija_tui.plain.questions import KeyedList, Question
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.plain.words import reply_in
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN, seat_labels
from mustamaija_tui.threads import off_thread


async def menu(console: Console) -> None:
    """Offer the menu again and again, until the player quits."""
    welcome = Welcome(console)
    if welcome.due:
        with suppress(ToMenu):
            await go_to(console, await _welcome(console, welcome))
    model = Menu(console)
    console.say(*model.damaged)
    while True:
        await off_thread(model.look_through_history)
        heading = _("Mustamaija, the menu. From anywhere, menu comes back here and quit leaves.")
        who = _("{name} is playing.", name=model.person_name)
        heading += f"\n{who} {_('{key} switches', key=PEOPLE_KEY)}."
        # A submenu's entries are not printed here, but they can be chosen all the same.
        in_submenus = {entry.key: _(entry.label) for group in MENU for entry in group.inside}
        listed = KeyedList(console, heading, partial(_labels, model, MENU), unlisted=in_submenus)
        with suppress(ToMenu), listed.explaining():
            entry = ENTRIES[await listed.answer()]
            if entry.inside:  # The entry opens a submenu.
                labels = partial(_labels, model, entry.inside)
                entry = ENTRIES[await KeyedList(console, model.label(entry), labels).answer()]
            await go_to(console, model.choose(entry))
        model.look_for_unfinished()


async def _welcome(console: Console, welcome: Welcome) -> Destination:
    """Ask the newcomer's name and whether to teach the rules, and return where to go next.

    A reply that is a key of the menu, or is neither yes nor no, skips the welcome. That reply is
    then given to the menu.
    """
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
    """The label of each entry that is on offer, by its key."""
    if model.day_has_changed:
        model.look_through_history()
    return {entry.key: _label(model, entry) for entry in entries if model.offers(entry)}


def _label(model: Menu, entry: Entry) -> str:
    """The entry's label, with any detail: the game to continue, the opponents, or a note."""
    if entry.goal == "continue":
        detail = model.about(entry)
    elif entry.follows_the_level:
        detail = ", ".join(label.with_level for label in seat_labels(model.company(entry)))
    else:
        detail = model.note(entry)
    label = model.label(entry)
    if stakes := model.stakes(entry):  # Whether the game is rated or for practice.
        label += f", {stakes} ({_('{key} switches', key=STAKES_KEY)})"
    return f"{label}: {detail}" if detail else label
