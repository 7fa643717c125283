"""Textual's command palette, with the commands of the page below in the player's language."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from textual import on
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.widgets import Input
from textual.worker import WorkerCancelled

from mustamaija_tui.text.language import _
from mustamaija_tui.ui.page import Page


class PageCommands(Provider):
    async def discover(self) -> Hits:
        for _name, hit in self._commands():
            yield hit

    async def search(self, query: str) -> Hits:
        matcher, found = self.matcher(query), False
        for name, hit in self._commands():
            # Ids match too, so that "quit" works in every language.
            score = len(query) * 10 if name == query.lower() else matcher.match(str(hit.text))
            if score:
                found = True
                yield Hit(score, hit.display, hit.command, hit.text)
        if not found:  # Or Textual would say so in English.
            yield Hit(0, Content(_("No such command here.")), lambda: None)

    def _commands(self) -> Iterator[tuple[str, DiscoveryHit]]:
        commands = self.screen.commands if isinstance(self.screen, Page) else {}
        for name, (node, binding, _ready, _tooltip) in commands.items():
            if name != "palette":
                key = self.app.get_key_display(binding)
                shown = Content(f"{key:>10}  {binding.description}")
                run = partial(self.app.run_action, binding.action, node)
                yield name, DiscoveryHit(shown, run, binding.description)


class Palette(CommandPalette):
    def __init__(self) -> None:
        super().__init__([PageCommands], placeholder=_("Type a command"))

    @on(Input.Submitted)
    async def _finish_searching(self) -> None:
        """A quick Enter would otherwise run what was found before the last letters."""
        for worker in list(self.workers):
            if worker.node is self:
                with suppress(WorkerCancelled):
                    await worker.wait()
