"""Values in a file that a person may have typed: read leniently, refused with their place."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from typing import TypeVar

from mustamaija_tui.storage.json_text import given_twice
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

T = TypeVar("T")

LONGEST_TEXT = 1000

_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1", "kyllä"), True),
    **dict.fromkeys(("false", "no", "off", "0", "ei"), False),
}


def folded(word: str) -> str:
    """`Hand size`, `hand-size` and `hand_size` are one word."""
    plain = unicodedata.normalize("NFKC", word[:LONGEST_TEXT]).casefold()
    return "_".join(re.sub("[-\u200b-\u200f\u2060]", " ", plain).split()).rstrip(".")


class Field:
    """A value and where it stands, such as `start.hands[1]`. A missing value is None."""

    def __init__(self, value: object, place: str = "") -> None:
        self.value = value
        self.place = place

    @property
    def given(self) -> bool:
        return self.value is not None

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"{self.place}: {cause}" if self.place else cause)

    def expected(self, what: str) -> Refusal:
        if not self.given and self.place:
            return self.refusal(_("This is missing. Expected: {what}.", what=what))
        found = printable(json.dumps(self.value, ensure_ascii=False, default=str), 40)
        return self.refusal(_("Found {found}. Expected: {what}.", found=found, what=what))

    def entries(self) -> dict[str, "Field"]:
        """An object's fields by their folded names."""
        if not isinstance(self.value, dict):
            raise self.expected(_("named fields"))
        entries: dict[str, Field] = {}
        for key, value in self.value.items():
            name = folded(key)
            if name in entries:
                raise self.refusal(given_twice(name))
            entries[name] = self._inner(name, value)
        return entries

    def fields(self, known: Collection[str], only: bool = False) -> dict[str, "Field"]:
        """The `known` fields, missing ones too. Raises the first of the `strays`."""
        entries = self.entries()
        for refusal in self.strays(entries, known, only):
            raise refusal
        return {name: entries.get(name) or self._inner(name, None) for name in known}

    def strays(
        self, names: Collection[str], known: Collection[str], only: bool = False
    ) -> Iterator[Refusal]:
        """Unknown fields are left for later releases to read, unless the known are the `only`
        ones allowed or it looks like a slip of the pen.
        """
        missing = [name for name in known if name not in names]
        for name in (name for name in names if name not in known):
            shown = printable(name, 40)
            if meant := _resembling(name, missing):
                message = _('"{name}" is unknown. Did you mean "{meant}"?', name=shown, meant=meant)
                yield self.refusal(message)
            elif only:
                message = _('"{name}" is unknown. The choices are: {choices}.')
                yield self.refusal(message.format(name=shown, choices=", ".join(known)))

    def items(self) -> Iterator["Field"]:
        if not isinstance(self.value, list):
            raise self.expected(_("a list"))
        return (Field(item, f"{self.place}[{index}]") for index, item in enumerate(self.value))

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.expected(_("text in quotes"))
        if len(self.value) > LONGEST_TEXT:
            message = _("The text is longer than the limit of {n} characters.", n=LONGEST_TEXT)
            raise self.refusal(message)
        return unicodedata.normalize("NFC", self.value).strip()

    def whole(self, least: int, most: int) -> int:
        number = re.fullmatch(r"\+?([0-9]{1,20})(\.0)?", self._word())
        if number and least <= int(number[1]) <= most:
            return int(number[1])
        raise self.expected(_("a whole number from {least} to {most}", least=least, most=most))

    def flag(self) -> bool:
        if (word := self._word()) not in _FLAGS:
            raise self.expected(_("true or false"))
        return _FLAGS[word]

    def choice(self, choices: Sequence[T]) -> T:
        word = self._word().removesuffix(".0")
        for choice in choices:
            if self.flag() == choice if isinstance(choice, bool) else word == str(choice).lower():
                return choice
        raise self.expected(" / ".join("null" if each is None else str(each) for each in choices))

    def check_format(self, newest: int) -> None:
        version = self.whole(1, 10**9)
        if version > newest:
            message = _("Format {n} is from a newer Mustamaija. Upgrade to open it.", n=version)
            raise Refusal(message)

    def _word(self) -> str:
        word = str(self.value).strip() if isinstance(self.value, str | int | float) else ""
        return word if word.startswith("-") else folded(word)

    def _inner(self, name: str, value: object) -> "Field":
        return Field(value, f"{self.place}.{printable(name, 40)}".removeprefix("."))


def _resembling(name: str, known: Sequence[str]) -> str | None:
    """The known name that this abbreviates, or misses by about a letter."""
    longer = [word for word in known if len(name) > 3 and word.startswith(name)]
    alike = [word for word in known if word[0] == name[:1] and abs(len(word) - len(name)) <= 1]
    return next(iter(longer or get_close_matches(name, alike, cutoff=0.75)), None)
