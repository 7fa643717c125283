"""Asking for one thing: a choice from a list, a yes or no, a number or a line of text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation
from mustamaija_tui.plain.words import reply_in
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.words import bare

T = TypeVar("T")

# A label can be chosen by typing at least this many of its letters. Fewer could be a mistyped key.
_SHORTEST_BEGINNING = 3


class Question(Conversation, Generic[T]):
    """A single question, which is repeated until it gets a valid answer.

    The lines of `lead_in` are printed before the prompt. `read` converts the typed line into the
    answer, and raises `Refusal` if the line is not valid.
    """

    def __init__(
        self, console: Console, prompt: str, read: Callable[[str], T], lead_in: Sequence[str] = ()
    ) -> None:
        super().__init__(console)
        self._prompt = prompt
        self._read = read
        self._lead_in = lead_in
        self._printed: Sequence[str] = ()

    async def answer(self) -> T:
        """Ask the question, and return the answer. The same question can be asked again."""
        self.done = False
        await self.hold()
        return self._result

    def prompt(self) -> str:
        return self._prompt

    def instructions(self) -> Sequence[str]:
        return self._lead_in

    async def announce(self) -> None:
        """Print the instructions, except the lines that were printed the last time too."""
        printed_before = self._printed
        self._printed = self.instructions()
        self.say(*(line for line in self._printed if line not in printed_before))

    async def obey(self, line: str) -> None:
        self._result = self._read(line)
        self.done = True


class KeyedList(Question[str]):
    """A list to choose from, by typing an entry's key or the beginning of its label.

    Enter chooses the `default` key. `refused` has an error message for each key that cannot be
    chosen now. `unlisted` has more entries, which can be chosen but are not printed.
    """

    def __init__(
        self,
        console: Console,
        heading: str,
        labels: Callable[[], Mapping[str, str]],
        default: str = "",
        refused: Mapping[str, str] = {},
        unlisted: Mapping[str, str] = {},
    ) -> None:
        prompt = _("Your choice (Enter for {key}):", key=default) if default else _("Your choice:")
        super().__init__(console, prompt, lambda line: self._chosen_key(bare(line) or default))
        self._heading = heading
        self._labels = labels
        self._refused = refused
        self._unlisted = unlisted

    def instructions(self) -> Sequence[str]:
        return ["", self._heading, *(f"{key}: {label}" for key, label in self._labels().items())]

    def _chosen_key(self, typed: str) -> str:
        """The key of the entry that the typed text chooses. Raises `Refusal` if there is none."""
        listed = self._labels()
        labels = {**listed, **self._unlisted}
        if typed in labels:
            return typed
        for key, label in labels.items():
            if bare(label) == typed:
                return key
        begun = [key for key, label in labels.items() if bare(label).startswith(typed)]
        if len(begun) == 1 and len(typed) >= _SHORTEST_BEGINNING:
            return begun[0]
        keys = _("Type one of {keys}. help repeats the list.", keys=", ".join(listed))
        raise Refusal(self._refused.get(typed, keys))


async def choose(
    console: Console, heading: str, labels: Mapping[T, str], default: object = NotImplemented
) -> T:
    """Ask for one of the labelled values, from a numbered list. Enter chooses `default`.

    `NotImplemented` means that there is no default, since None can be one of the values.
    """
    values = {str(number): value for number, value in enumerate(labels, 1)}
    default_key = next((key for key, value in values.items() if value == default), "")
    labels_by_key = {key: labels[value] for key, value in values.items()}
    chosen_key = await KeyedList(console, heading, labels_by_key.copy, default_key).answer()
    return values[chosen_key]


async def confirm(console: Console, question: str) -> bool:
    """Ask for a yes or no. Anything but a yes is a no."""
    return bool(await Question(console, yes_or_no(question), reply_in).answer())


async def ask_number(console: Console, question: str, allowed: range, default: T) -> int | T:
    """Ask for a number in the `allowed` range. An empty answer gives `default`."""
    bounds = {"least": allowed[0], "most": allowed[-1]}

    def read(line: str) -> int | T:
        if line and not (line.isdecimal() and int(line) in allowed):
            raise Refusal(_("Type a number from {least} to {most}.", **bounds))
        return int(line) if line else default

    choices = _("{least} to {most}, Enter for {default}:", default=default, **bounds)
    return await Question(console, f"{question} {choices}", read).answer()


def yes_or_no(question: str) -> str:
    return f"{question} " + _("Yes or no:")


async def pause(console: Console) -> None:
    """Wait for Enter, so that a listener hears the end of one thing before the next begins."""
    await Question(console, _("Press Enter to go on:"), str).answer()
