"""Checking a file's values against their declared types, which msgspec does.

A person may have typed the file, so names and words are first normalized to the program's own
spelling. If msgspec then rejects a value, its English message is replaced by one in the player's
language. A "place" is the path to a value inside the file, such as `start.hands[1]`.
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

_SHORTEST_ABBREVIATION = 4  # Letters.
_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1", "kyllä"), True),
    **dict.fromkeys(("false", "no", "off", "0", "ei"), False),
}
# For each place, such as `start.leader`: the value that was found, and the type that was wanted.
_Places = dict[str, tuple[object, types.Type]]


class NewerFormat(Refusal):
    """A file that a later release wrote. It is not damaged, so it must be left as it is."""


def checked(value: object, kind: Any, place: str = "") -> Any:
    """Convert the value to the type `kind`, or raise a `Refusal` that says where the fault is."""
    places: _Places = {}  # `_normalized` fills this in, for the error message.
    try:
        return msgspec.convert(_normalized(value, _type_info(kind), place, places), kind)
    except msgspec.ValidationError as error:
        faulty_place = _place_of_fault(str(error), place)
        found, wanted = places[faulty_place]
        raise expected(_described(wanted), found, faulty_place) from error


def _place_of_fault(complaint: str, place: str) -> str:
    """Where the fault is: `place`, extended with the path given in msgspec's error message."""
    # The message looks like "Expected `int`, got `str` - at `$.start.leader`".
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
    """A `Refusal` whose message is the `cause`, after the place in the file if one is given."""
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
    spaced = re.sub("[-\u200b-\u200f\u2060]", " ", plain)  # Hyphens and invisible characters.
    return "_".join(spaced.split()).rstrip(".")


def by_name(value: object, place: str = "") -> dict[str, Any]:
    """The fields of a JSON or TOML object, with each name in the program's own spelling.

    Raises `Refusal` if the value is not an object, or if two of its names mean the same.
    """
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
    """A message for each of the `names` that looks like a misspelling of a `known` name.

    Other unknown names are accepted, because a later release may have added them. If `only` is
    true, every unknown name gets a message.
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
    """Which of the `words` was probably meant by `name`, an abbreviation or a typo. Or None."""
    for word in words:
        if len(name) >= _SHORTEST_ABBREVIATION and word.startswith(name):
            return word
    # A typo is taken to keep the first letter, and to change the length by at most one.
    alike = [word for word in words if word[0] == name[:1] and abs(len(word) - len(name)) < 2]
    if not alike:
        return None
    closest = get_close_matches(name, alike, cutoff=0.75)
    return closest[0] if closest else None


_type_info = cache(types.type_info)


def _normalized(value: object, kind: types.Type, place: str, places: _Places) -> object:
    """Normalize a hand-typed value, recursively, so that msgspec can convert it to `kind`.

    For example, "Yes" becomes True where a bool is wanted. Each value and its wanted type are
    added to `places`, from which an error message can be written later.
    """
    if isinstance(kind, types.UnionType):
        kind = _fitting_member(kind, value)
    if isinstance(value, str):
        # Old files may hold lone surrogates, which are not valid UTF-8. Each becomes a "?".
        value = value.encode(errors="replace").decode()
    places[place] = value, kind
    match kind, value:
        case types.StructType(), dict():
            return _normalized_fields(by_name(value, place), kind, place, places)
        case types.ListType(item_type=types.AnyType()), list():
            return value  # The caller checks the length and the items of an untyped list.
        case types.ListType(item_type=item_kind), list():
            if len(value) > LONGEST_LIST:
                message = _("The list is longer than the limit of {n} items.", n=LONGEST_LIST)
                raise refusal_at(place, message)
            return [
                _normalized(item, item_kind, f"{place}[{index}]", places)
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
    """Pick the union's type for this value: a struct for a dict, or a list type for a list.

    Any other value gets the union's first type.
    """
    for member in union.types:
        if isinstance(value, dict) and isinstance(member, types.StructType):
            return member
        if isinstance(value, list) and isinstance(member, types.ListType):
            return member
    return union.types[0]


def _number_or_word(typed: str, kind: types.Type) -> int | str | None:
    """Read typed text as an integer ("5" or "5.0"), or else as a word in the program's spelling.

    The word "none" gives None, if None is one of the values of `kind`.
    """
    if number := re.fullmatch(r"\s*\+?(\d{1,20})(\.0?)?\s*", typed):
        return int(number[1])
    word = folded(typed)
    if word == "none" and isinstance(kind, types.LiteralType) and None in kind.values:
        return None
    return word


def _normalized_fields(
    given: dict[str, Any], kind: types.StructType, place: str, places: _Places
) -> dict[str, object]:
    """Normalize each field of an object. A null field is dropped, so that it gets its default."""
    # Fields typed `Any` are written only by the program, so no misspellings of them are looked for.
    known = [field.name for field in kind.fields if not isinstance(field.type, types.AnyType)]
    complaint = next(misspellings(given, known, only=kind.forbid_unknown_fields), None)
    if complaint:
        raise refusal_at(place, complaint)
    fields = {}
    for field in kind.fields:
        field_place = f"{place}.{field.name}".lstrip(".")
        value = _normalized(given.get(field.name), field.type, field_place, places)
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
