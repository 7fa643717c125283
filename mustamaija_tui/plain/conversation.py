"""The loop behind all of plain mode: print what is new, show a prompt, and act on the reply."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from inspect import isawaitable

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.plain.console import Console, Left
from mustamaija_tui.plain.words import HELP, MENU, QUIT, Word
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.words import is_among

Activity = Callable[[Console], Awaitable[None]]
Vocabulary = dict[Word, Callable[[], object]]


class ToMenu(Exception):
    """The player asked for the menu."""


class Conversation(ABC):
    """A loop of prompts and typed replies, which goes on until it is `done`."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.say = console.say
        self.changed = asyncio.Event()  # Setting it interrupts the prompt, so `announce` runs.
        self.done = False

    @abstractmethod
    def prompt(self) -> str | None:
        """The prompt to show. None means that no input is read until `changed` is set."""

    @abstractmethod
    async def obey(self, line: str) -> None:
        """Act on a typed line that is not one of the `words`. Raises `Refusal` if it is invalid."""

    def words(self) -> Vocabulary:
        """The command words that can be typed now, each with the function that it calls."""
        return {}

    def instructions(self) -> Iterable[str]:
        """What `help` says before it lists the words."""
        return ()

    async def announce(self) -> None:  # noqa: B027 (Most have nothing new to tell.)
        """Tell what is new. This is called before every question."""

    async def hold(self) -> None:
        """Run the conversation until it is `done`.

        Raises `Left` if the player quits, and `ToMenu` if they ask for the menu.
        """
        while not self.done:
            self.changed.clear()
            with self.explaining():
                await self.announce()
            with self.explaining():
                prompt = self.prompt()
                if prompt is None:
                    await self.changed.wait()
                    continue
                line = await self.console.ask(prompt, unless=self.changed)
                if line is not None:
                    await self._answer(line)

    async def hold_during(self, work: Coroutine[object, object, object]) -> None:
        """Run the conversation and `work` together. When either ends, the other is stopped."""
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _task: self.finish())
        try:
            await asyncio.sleep(0)  # The work begins before the first question.
            await self.hold()
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    def say_any(self, *lines: str) -> None:
        """Say those of the lines that are not empty."""
        self.say(*(line for line in lines if line))

    def finish(self) -> None:
        """End the conversation, and interrupt the prompt if one is waiting."""
        self.done = True
        self.changed.set()

    async def too_early(self, line: str, why: str) -> None:
        """Handle a line that was typed before the player's turn.

        A person at a keyboard is told `why` it is refused. Piped input cannot wait for its turn, so
        the line is put back and read again after the next change.
        """
        if self.console.at_keyboard:
            raise Refusal(why)
        self.console.put_back(line)
        await self.changed.wait()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Catch a refusal or a bad move in this block, and tell the player the reason."""
        try:
            yield
        except (IllegalMove, BadNotation) as error:
            self.say(explain(error, card_words))
        except Refusal as refusal:
            self.say(str(refusal))

    async def _answer(self, line: str) -> None:
        """Run the action of the word that was typed. Any other line goes to `obey`."""
        for word, action in self._all_words().items():
            if is_among(line, word.spellings):
                result = action()
                if isawaitable(result):
                    await result
                return
        await self.obey(line)

    def _all_words(self) -> Vocabulary:
        """This conversation's words, followed by help, menu and quit, which work anywhere.

        A conversation may give `menu` an action of its own.
        """
        own = self.words()
        to_menu = own.pop(MENU, _to_menu)
        return own | {HELP: self._help, MENU: to_menu, QUIT: _quit}

    def _help(self) -> None:
        self.say(*self.instructions(), *(word.explained() for word in self._all_words()))


def _to_menu() -> None:
    raise ToMenu


def _quit() -> None:
    raise Left
