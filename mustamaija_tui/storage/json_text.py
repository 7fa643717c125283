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
_CARDS_OR_NUMBERS = r'\[(?:\n +(?:"\w{2,3}"|\d+),?)+\n *\]'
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
    """A list of cards stays on one line. No control character is written as it is."""
    text = json.dumps(fields, indent=2, ensure_ascii=False)
    if not text.replace("\n", "").isprintable():
        text = json.dumps(fields, indent=2)
    text = re.sub(_CARDS_OR_NUMBERS, lambda items: json.dumps(json.loads(items[0])), text)
    return f"{text}\n".encode()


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
