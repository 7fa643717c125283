"""Reading JSON as people type it, and writing it so that they can read it.

Only the loose forms that the manual promises are accepted. Do not add more: any other mistake is
refused with a message that says where it is.
"""

import json
import re
from collections.abc import Mapping

from mustamaija_tui.storage.fields import without_repeats
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

MOST_NESTING = 20
LONGEST_JSON5 = 32 * 1024  # Characters. The json5 library takes up to two seconds over so many.
# A list of cards or of numbers, as `json.dumps` spreads it over many lines.
_CARDS_OR_NUMBERS = r'\[(?:\n +(?:"\w{2,3}"|\d+),?)+\n *\]'
# The manual promises three forms that JSON5 lacks: # comments, odd spaces and typographic quotes.
# JSON5's own comments are blanked with them, so that the fast parser can often do the rest.
# Strings and a comment left open are matched only so that what stands inside them is left alone.
_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
_BEYOND_JSON5 = rf"""(?sx)
    {_STRING}
  | (?P<blank> (?:\#|//)[^\n]* | /\*.*?\*/ | [^\S \n] | [\u200b-\u200f\u2060] )
  | /\*.*
  | (?P<curly> [“”„][^“”"\n]*+[“”"]? | [‘’][^‘’'"\n]*+[‘’']? )
"""
# A comma straight after an opening bracket ends no item, so it stays, to be refused.
_LAST_COMMA = rf"(?sx) {_STRING} | [\[{{]\s*+, | (?P<comma> ,(?=\s*+[\]}}]) )"


def parse_json(text: str) -> object:
    """The value in a JSON text, which may have been edited by hand. Raises `Refusal`."""
    try:  # The program's own files are strict JSON, which reads far faster than JSON5.
        value = json.loads(text, object_pairs_hook=without_repeats)
    except ValueError:
        value = _parse_edited(text)
    _check_nesting(value, MOST_NESTING)
    return value


def json_bytes(fields: Mapping[str, object]) -> bytes:
    """The fields as the contents of a JSON file.

    A list of cards stays on one line. Control characters are always written as escapes.
    """
    text = json.dumps(fields, indent=2, ensure_ascii=False)
    has_control_characters = not text.replace("\n", "").isprintable()
    if has_control_characters:
        text = json.dumps(fields, indent=2, ensure_ascii=True)
    # Dumping a list again without an indent puts it on one line.
    text = re.sub(_CARDS_OR_NUMBERS, lambda items: json.dumps(json.loads(items[0])), text)
    return f"{text}\n".encode()


def _parse_edited(text: str) -> object:
    """Parse a text that is not strict JSON.

    Comments and trailing commas are first replaced by spaces, so that the fast standard parser
    can be tried. If that fails too, the slow JSON5 parser is used, but only on a small file.
    """
    text = re.sub(_BEYOND_JSON5, _as_json5, text).rstrip()
    if not text:
        raise Refusal(_("The file is empty."))
    strict = re.sub(_LAST_COMMA, _without_last_comma, text)
    try:
        return json.loads(strict, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        if len(text) <= LONGEST_JSON5:
            return _parse_json5(text)
        limit = _("A file of over {n} KiB must be strict JSON, but for comments and last commas.")
        fault = _json_fault(text, error.pos)
        raise Refusal(f"{fault} {limit.format(n=LONGEST_JSON5 // 1024)}") from error
    except ValueError as error:
        raise Refusal(_("A number in the file is too long.")) from error


def _without_last_comma(found: re.Match[str]) -> str:
    """What replaces a match of `_LAST_COMMA`: a space for a trailing comma, or else the match."""
    return " " if found["comma"] else found[0]


def _parse_json5(text: str) -> object:
    """Parse the text with the json5 library, which is imported only now. Raises `Refusal`."""
    import json5

    value, fault, position = json5.parse(text, object_pairs_hook=without_repeats)
    if not fault:
        return value
    if "digits" in fault:  # Python refuses to read a number that has thousands of them.
        raise Refusal(_("A number in the file is too long."))
    raise Refusal(_json_fault(text, position or 0))


def _check_nesting(value: object, levels_left: int) -> None:
    """Raise `Refusal` if the value has lists or objects nested more than `levels_left` deep."""
    if isinstance(value, dict | list):
        if not levels_left:
            raise Refusal(_("The nesting is deeper than the limit of {n} levels.", n=MOST_NESTING))
        items = value.values() if isinstance(value, dict) else value
        for item in items:
            _check_nesting(item, levels_left - 1)


def _as_json5(found: re.Match[str]) -> str:
    """Replace a match of `_BEYOND_JSON5`: curly quotes by straight ones, a comment by spaces.

    The replacement is as long as the match, so that messages give the right line and column.
    """
    if found["curly"]:
        return f'"{found[0][1:-1]}"'
    if found["blank"]:
        return "\n".join(" " * len(line) for line in found[0].split("\n"))
    return found[0]


def _json_fault(text: str, at: int) -> str:
    """A message that points to the fault at this index of the text."""
    if at >= len(text):
        return _("The file is cut short, or a bracket or quote is left open.")
    return _(
        'Line {line}, column {column} is not valid JSON: check the commas and quotes at "{text}".',
        line=text.count("\n", 0, at) + 1,
        column=at - text.rfind("\n", 0, at),
        text=printable(text[at:].partition("\n")[0], 24),
    )
