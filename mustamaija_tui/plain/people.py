"""The page where people are chosen, added and edited, in plain mode."""

from mustamaija_tui.app.people import People, Step
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.questions import KeyedList, Question
from mustamaija_tui.plain.routes import go_to
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN


async def choose_person(console: Console) -> None:
    """Ask the page's questions until it is done, and then go where the answers lead."""
    page = People(console)
    while not page.done:
        try:
            await _ask(console, page, page.step)
        except Refusal as refusal:
            console.say(str(refusal))
            continue
        if page.news:
            console.say(page.news)
    await go_to(console, page.destination)


async def _ask(console: Console, page: People, step: Step) -> None:
    """Ask for a name or a choice, whichever the `step` needs, and apply it. Raises `Refusal`."""
    if step.take_name:
        prompt = f"{step.heading} {_('Enter goes back:')}"
        if name := await Question(console, prompt, str).answer():
            step.take_name(name[:LONGEST_SHOWN])
        else:
            page.back()
        return
    labels = {option.key: option.label for option in step.options}
    effects = {option.key: option.effect for option in step.options}
    key = await KeyedList(console, step.heading, labels.copy, step.usual).answer()
    effects[key]()
