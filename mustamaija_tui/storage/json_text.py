"""JSON as people type it, and as it is pleasant to read."""

import json
import re
from collections.abc import Mapping

import pyjson5

from mustamaija_tui.storage.typed_forms import JSON5_COMMENT, JSON5_TEXT, as_json5
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

MOST_NESTING = 20
_WIDTH = 100
_KEYS_AND_BRACES = (
    rf"(?sx) {JSON5_COMMENT} | (?P<key> {JSON5_TEXT} | \w++ ) (?P<colon> \s*+: )? | [{{}}]"
)
# An undecodable byte in a name was once stored as half a character, which JSON5 forbids.
_HALF_CHARACTER = r"(?<!\\ud[89ab]..)\\ud[c-f].."


def parse_json(text: str) -> object:
    if not text.strip():
        raise Refusal(_("The file is empty."))
    text = re.sub(_HALF_CHARACTER, r"\\u003f", as_json5(text))
    try:
        value = pyjson5.decode(text, MOST_NESTING)
    except pyjson5.Json5DecoderException as error:
        raise Refusal(_syntax_fault(error, text)) from error
    _refuse_repeats(text)
    return value


def json_bytes(fields: Mapping[str, object]) -> bytes:
    return (_laid_out(fields, "") + "\n").encode()


def given_twice(key: str) -> str:
    return _('"{key}" is given twice.', key=printable(key, 60))


def _refuse_repeats(text: str) -> None:
    """The parser would keep the last of them in silence."""
    objects: list[set[str]] = []
    for token in re.finditer(_KEYS_AND_BRACES, text):
        if token[0] == "{":
            objects.append(set())
        elif token[0] == "}":
            objects.pop()
        elif token["colon"]:
            if (key := token["key"].strip("\"'")) in objects[-1]:
                raise Refusal(given_twice(key))
            objects[-1].add(key)


def _syntax_fault(error: pyjson5.Json5DecoderException, text: str) -> str:
    if isinstance(error, pyjson5.Json5NestingTooDeep):
        return _("The nesting is deeper than the limit of {n} levels.", n=MOST_NESTING)
    near = re.search(r"near (\d+)", error.message or "")  # The place is only in the message.
    at = max(int(near[1]) - 1, 0) if near else 0
    if isinstance(error, pyjson5.Json5EOF) and not text.rstrip().endswith("}"):
        return _("The file is cut short, or a bracket or quote is left open.")
    return _(
        'Line {line}, column {column} is not valid JSON: check the commas and quotes at "{text}".',
        line=text.count("\n", 0, at) + 1,
        column=at - text.rfind("\n", 0, at),
        text=printable(text[at:].partition("\n")[0], 24),
    )


def _laid_out(value: object, indent: str) -> str:
    """What fits on a line stays on one."""
    line = json.dumps(value, ensure_ascii=False)
    if not line.isprintable():
        line = json.dumps(value)
    inner = indent + "  "
    if len(inner + line) > _WIDTH and isinstance(value, dict):
        items = (f"{inner}{json.dumps(key)}: {_laid_out(v, inner)}" for key, v in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if len(inner + line) > _WIDTH and isinstance(value, list) and not _are_cards(value):
        return "[\n" + ",\n".join(inner + _laid_out(v, inner) for v in value) + f"\n{indent}]"
    return line


def _are_cards(items: list[object]) -> bool:
    return all(isinstance(item, str) and len(item) <= len("10H") for item in items)
