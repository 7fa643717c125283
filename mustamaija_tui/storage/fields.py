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
# For each place, such as `start.leader`: the value that was found, and the type that was wanted.
_Places = dict[str, tuple[object, types.Type]]


class NewerFormat(Refusal):
    """A file that a later release wrote. It is not damaged, so it must be left as it is."""


def checked(value: object, kind: Any, place: str = "") -> Any:
    """The value as that type. Raises a `Refusal` that names the place, such as `start.hands[1]`."""
    places: _Places = {}
    try:
        return msgspec.convert(_respelt(value, _type_info(kind), place, places), kind)
    except msgspec.ValidationError as error:
        faulty_place = _place_of_fault(str(error), place)
        found, wanted = places[faulty_place]
        raise expected(_described(wanted), found, faulty_place) from error


def _place_of_fault(complaint: str, place: str) -> str:
    """The place that msgspec's complaint is about, inside the value at `place`."""
    if inside := re.search(r" - at `\$([^`]*)`$", complaint):
        place += inside[1]
    if missing := re.match(r"Object missing required field `(\w+)`", complaint):
        place += f".{missing[1]}"
    return place.strip(".")


def check_format(value: object, newest: int) -> None:
    """Raise `NewerFormat` if a file's format number is above the `newest` that we know.

    Call this before checking the other fields, since a newer format may have different ones.
    """
    version = checked(value, Edition, "format")
    if version > newest:
        raise NewerFormat(
            _("Format {n} is from a newer Mustamaija. Upgrade to open it.", n=version)
        )


def refusal_at(place: str, cause: str) -> Refusal:
    return Refusal(f"{place}: {cause}" if place else cause)


def expected(what: str, found: object, place: str = "") -> Refusal:
    """A refusal that says `what` should be at this place, and what was `found` there."""
    if found is None and place:
        return refusal_at(place, _("This is missing. Expected: {what}.", what=what))
    shown = printable(json.dumps(found, ensure_ascii=False, default=str), 40)
    return refusal_at(place, _("Found {found}. Expected: {what}.", found=shown, what=what))


def folded(word: str) -> str:
    """A word as the program spells it: `Hand size` and `hand-size` become `hand_size`."""
    plain = unicodedata.normalize("NFKC", word[:LONGEST_TEXT]).casefold()
    return "_".join(re.sub("[-\u200b-\u200f\u2060]", " ", plain).split()).rstrip(".")


def by_name(value: object, place: str = "") -> dict[str, Any]:
    """An object's fields by their folded names."""
    if not isinstance(value, dict):
        raise expected(_("named fields"), value, place)
    return without_repeats(((folded(name), item) for name, item in value.items()), place)


def without_repeats(pairs: Iterable[tuple[str, Any]], place: str = "") -> dict[str, Any]:
    """The pairs as a dict. A name that is given twice raises `Refusal`."""
    fields = {}
    for name, value in pairs:
        if name in fields:
            raise refusal_at(place, _('"{key}" is given twice.', key=printable(name, 60)))
        fields[name] = value
    return fields


def misspellings(
    names: Collection[str], known: Collection[str], only: bool = False
) -> Iterator[str]:
    """A complaint for each unknown name that looks like a slip for a missing one.

    Other unknown names may belong to a later release, so they pass, unless the known names are
    the `only` ones allowed.
    """
    missing = [word for word in known if word not in names]
    for name in names:
        if name in known:
            continue
        shown = printable(name, 40)
        if meant := _probably_meant(name, missing):
            yield _('"{name}" is unknown. Did you mean "{meant}"?', name=shown, meant=meant)
        elif only:
            message = _('"{name}" is unknown. The choices are: {choices}.')
            yield message.format(name=shown, choices=", ".join(known))


def _probably_meant(name: str, words: Collection[str]) -> str | None:
    """The word that this name is the beginning of, or else one that it is a typing slip for."""
    for word in words:
        if len(name) > 3 and word.startswith(name):
            return word
    alike = [word for word in words if word[0] == name[:1] and abs(len(word) - len(name)) < 2]
    if not alike:
        return None
    closest = get_close_matches(name, alike, cutoff=0.75)
    return closest[0] if closest else None


_type_info = cache(types.type_info)


def _respelt(value: object, kind: types.Type, place: str, places: _Places) -> object:
    """The value, with its names, words and numbers spelt as msgspec needs them for `kind`.

    On the way it notes in `places` what stood at each place and what was wanted, for messages.
    """
    if isinstance(kind, types.UnionType):
        kind = _fitting_member(kind, value)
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
            return [
                _respelt(item, item_kind, f"{place}[{index}]", places)
                for index, item in enumerate(value)
            ]
        case types.StrType(), str():
            if len(value) > LONGEST_TEXT:
                message = _("The text is longer than the limit of {n} characters.", n=LONGEST_TEXT)
                raise refusal_at(place, message)
            return unicodedata.normalize("NFC", value).strip()
        case types.BoolType(), str() | int():
            return _FLAGS.get(folded(str(value)), value)
        case types.LiteralType() | types.IntType(), str() | float():
            return _number_or_word(str(value), kind)
    return value


def _fitting_member(union: types.UnionType, value: object) -> types.Type:
    """The member of the union that has the value's shape, or else its first member."""
    for member in union.types:
        if isinstance(value, dict) and isinstance(member, types.StructType):
            return member
        if isinstance(value, list) and isinstance(member, types.ListType):
            return member
    return union.types[0]


def _number_or_word(typed: str, kind: types.Type) -> int | str | None:
    """A whole number such as "5" or "5.0", or else a word. "none" is null where that is allowed."""
    if number := re.fullmatch(r"\s*\+?(\d{1,20})(\.0?)?\s*", typed):
        return int(number[1])
    word = folded(typed)
    if word == "none" and isinstance(kind, types.LiteralType) and None in kind.values:
        return None
    return word


def _respelt_fields(
    given: dict[str, Any], kind: types.StructType, place: str, places: _Places
) -> dict[str, object]:
    """Respell each field of an object. Those that are null are left to their defaults."""
    # Fields of any type are the program's own notes, which nobody types or misspells.
    known = [field.name for field in kind.fields if not isinstance(field.type, types.AnyType)]
    complaint = next(misspellings(given, known, only=kind.forbid_unknown_fields), None)
    if complaint:
        raise refusal_at(place, complaint)
    fields = {}
    for field in kind.fields:
        field_place = f"{place}.{field.name}".lstrip(".")
        value = _respelt(given.get(field.name), field.type, field_place, places)
        if value is not None:
            fields[field.name] = value
    return fields


def _described(kind: types.Type) -> str:
    """A type in the player's words, such as "true or false"."""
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
