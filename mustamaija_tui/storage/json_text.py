"""JSON as people type it, and as it is pleasant to read."""

import json
import re
from collections.abc import Mapping

from mustamaija_tui.storage.fields import without_repeats
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

MOST_NESTING = 20
_CARDS_OR_NUMBERS = r'\[(?:\n +(?:"\w{2,3}"|\d+),?)+\n *\]'
# The manual promises three forms that JSON5 lacks: # comments, odd spaces and typographic quotes.
# Strings and comments are matched too, only so that what stands inside them is left alone.
_BEYOND_JSON5 = r"""(?sx)
    "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | //[^\n]* | /\*.*?(?:\*/|\Z)
  | (?P<blank> \#[^\n]* | [^\S \n] | [\u200b-\u200f\u2060] )
  | (?P<curly> [“”„][^“”"\n]*+[“”"]? | [‘’][^‘’'"\n]*+[‘’']? )
"""


def parse_json(text: str) -> object:
    try:  # The program's own files are strict JSON, which reads far faster than JSON5.
        value = json.loads(text, object_pairs_hook=without_repeats)
    except ValueError:
        value = _parse_json5(text)
    _check_nesting(value, MOST_NESTING)
    return value


def json_bytes(fields: Mapping[str, object]) -> bytes:
    """A list of cards stays on one line. No control character is written as it is."""
    text = json.dumps(fields, indent=2, ensure_ascii=False)
    if not text.replace("\n", "").isprintable():
        text = json.dumps(fields, indent=2)
    text = re.sub(_CARDS_OR_NUMBERS, lambda items: json.dumps(json.loads(items[0])), text)
    return f"{text}\n".encode()


def _parse_json5(text: str) -> object:
    import json5

    text = re.sub(_BEYOND_JSON5, _as_json5, text).rstrip()
    if not text:
        raise Refusal(_("The file is empty."))
    value, fault, at = json5.parse(text, object_pairs_hook=without_repeats)
    if not fault:
        return value
    if "digits" in fault:
        raise Refusal(_("A number in the file is too long."))
    raise Refusal(_syntax_fault(text, at or 0))


def _check_nesting(value: object, levels_left: int) -> None:
    if isinstance(value, dict | list):
        if not levels_left:
            raise Refusal(_("The nesting is deeper than the limit of {n} levels.", n=MOST_NESTING))
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, levels_left - 1)


def _as_json5(form: re.Match[str]) -> str:
    """Everything keeps its line and column, for the sake of messages."""
    if form["curly"]:
        return f'"{form[0][1:-1]}"'
    return " " * len(form[0]) if form["blank"] else form[0]


def _syntax_fault(text: str, at: int) -> str:
    if at >= len(text):
        return _("The file is cut short, or a bracket or quote is left open.")
    return _(
        'Line {line}, column {column} is not valid JSON: check the commas and quotes at "{text}".',
        line=text.count("\n", 0, at) + 1,
        column=at - text.rfind("\n", 0, at),
        text=printable(text[at:].partition("\n")[0], 24),
    )
