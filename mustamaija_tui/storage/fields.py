"""Checking a file's values against their declared types, which msgspec does.

A person may have typed the file. So names and words are first spelt as the program spells them,
and msgspec's English complaint is told again in the player's language, with its place.
"""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import inspect as types

from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

LONGEST_TEXT = 1000
LONGEST_LIST = 50_000
LARGEST_NUMBER = 2**64

Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Edition = Annotated[int, msgspec.Meta(ge=1, le=10**9)]

_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1", "kyllä"), True),
    **dict.fromkeys(("false", "no", "off", "0", "ei"), False),
}
_Places = dict[str, tuple[object, types.Type]]


class NewerFormat(Refusal):
    """A file that a later release wrote. It is not damaged, so it must be left as it is."""


def checked(value: object, kind: Any, place: str = "") -> Any:
    """The value as that type. Raises a `Refusal` that names the place, such as `start.hands[1]`."""
    places: _Places = {}
    try:
        return msgspec.convert(_respelt(value, _type_info(kind), place, places), kind)
    except msgspec.ValidationError as error:
        inside = "".join(re.findall(r" - at `\$([^`]*)`$", str(error)))
        missing = "".join(re.findall(r"^Object missing required field `(\w+)`", str(error)))
        at = f"{place}{inside}.{missing}".strip(".")
        found, wanted = places[at]
        raise expected(_described(wanted), found, at) from error


def check_format(value: object, newest: int) -> None:
    """Call this before `checked`, since a newer format may have other fields."""
    if (version := checked(value, Edition, "format")) > newest:
        raise NewerFormat(
            _("Format {n} is from a newer Mustamaija. Upgrade to open it.", n=version)
        )


def refusal_at(place: str, cause: str) -> Refusal:
    return Refusal(f"{place}: {cause}" if place else cause)


def expected(what: str, found: object, place: str = "") -> Refusal:
    if found is None and place:
        return refusal_at(place, _("This is missing. Expected: {what}.", what=what))
    shown = printable(json.dumps(found, ensure_ascii=False, default=str), 40)
    return refusal_at(place, _("Found {found}. Expected: {what}.", found=shown, what=what))


def folded(word: str) -> str:
    """`Hand size`, `hand-size` and `hand_size` are one word."""
    plain = unicodedata.normalize("NFKC", word[:LONGEST_TEXT]).casefold()
    return "_".join(re.sub("[-\u200b-\u200f\u2060]", " ", plain).split()).rstrip(".")


def by_name(value: object, place: str = "") -> dict[str, Any]:
    """An object's fields by their folded names."""
    if not isinstance(value, dict):
        raise expected(_("named fields"), value, place)
    return without_repeats(((folded(name), item) for name, item in value.items()), place)


def without_repeats(pairs: Iterable[tuple[str, Any]], place: str = "") -> dict[str, Any]:
    """Like `dict`, which would keep the last of two values in silence."""
    fields = {}
    for name, value in pairs:
        if name in fields:
            raise refusal_at(place, _('"{key}" is given twice.', key=printable(name, 60)))
        fields[name] = value
    return fields


def misspellings(
    names: Collection[str], known: Collection[str], only: bool = False
) -> Iterator[str]:
    """An unknown name is left for later releases, unless it looks like a slip for a missing one.

    Where the known names are the `only` ones allowed, every other is complained of.
    """
    missing = [word for word in known if word not in names]
    for name in (name for name in names if name not in known):
        longer = [word for word in missing if len(name) > 3 and word.startswith(name)]
        alike = [word for word in missing if word[0] == name[:1] and abs(len(word) - len(name)) < 2]
        meant = longer
        if alike and not longer:
            meant = get_close_matches(name, alike, cutoff=0.75)
        if meant:
            shown = printable(name, 40)
            yield _('"{name}" is unknown. Did you mean "{meant}"?', name=shown, meant=meant[0])
        elif only:
            message = _('"{name}" is unknown. The choices are: {choices}.')
            yield message.format(name=printable(name, 40), choices=", ".join(known))


_type_info = cache(types.type_info)


def _respelt(value: object, kind: types.Type, place: str, places: _Places) -> object:
    """Also notes in `places` what stood at each place and what was wanted there, for messages."""
    if isinstance(kind, types.UnionType):
        shape = types.StructType if isinstance(value, dict) else types.ListType
        fitting = [each for each in kind.types if isinstance(each, shape)]
        kind = fitting[0] if fitting and isinstance(value, dict | list) else kind.types[0]
    if isinstance(value, str):  # An undecodable byte in a name was once stored as half a character.
        value = value.encode(errors="replace").decode()
    places[place] = value, kind
    match kind, value:
        case types.StructType(), dict():
            return _respelt_fields(by_name(value, place), kind, place, places)
        case types.ListType(item_type=types.AnyType()), list():
            return value  # Its reader checks the items, and how many they are.
        case types.ListType(item_type=item_kind), list():
            if len(value) > LONGEST_LIST:
                message = _("The list is longer than the limit of {n} items.", n=LONGEST_LIST)
                raise refusal_at(place, message)
            return [_respelt(v, item_kind, f"{place}[{n}]", places) for n, v in enumerate(value)]
        case types.StrType(), str():
            if len(value) > LONGEST_TEXT:
                message = _("The text is longer than the limit of {n} characters.", n=LONGEST_TEXT)
                raise refusal_at(place, message)
            return unicodedata.normalize("NFC", value).strip()
        case types.BoolType(), str() | int():
            return _FLAGS.get(folded(str(value)), value)
        case types.LiteralType() | types.IntType(), str() | float():
            if number := re.fullmatch(r"\s*\+?(\d{1,20})(\.0?)?\s*", str(value)):
                return int(number[1])
            word = folded(str(value))
            return None if word == "none" and None in getattr(kind, "values", ()) else word
    return value


def _respelt_fields(
    given: dict[str, Any], kind: types.StructType, place: str, places: _Places
) -> dict[str, object]:
    # Fields of any type are the program's own notes, which nobody types or misspells.
    known = [field.name for field in kind.fields if not isinstance(field.type, types.AnyType)]
    for complaint in misspellings(given, known, only=kind.forbid_unknown_fields):
        raise refusal_at(place, complaint)
    fields = {
        field.name: _respelt(
            given.get(field.name), field.type, f"{place}.{field.name}".lstrip("."), places
        )
        for field in kind.fields
    }
    return {name: value for name, value in fields.items() if value is not None}


def _described(kind: types.Type) -> str:
    match kind:
        case types.LiteralType(values=choices):
            return " / ".join("null" if each is None else str(each) for each in choices)
        case types.IntType(ge=least, le=most):
            message = _("a whole number from {least} to {most}")
            return message.format(least=least, most=most or LARGEST_NUMBER)
        case types.BoolType():
            return _("true or false")
        case types.ListType():
            return _("a list")
        case types.StructType():
            return _("named fields")
    return _("text in quotes")
