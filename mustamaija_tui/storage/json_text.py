"""JSON as people type it, and as it is pleasant to read."""

import json
import re
from collections.abc import Mapping

from mustamaija_tui.storage.text_file import check_nesting, too_deep
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

_WIDTH = 100
# A string or comment that is never closed runs to its end, which keeps the search linear.
_PIECES = r"""(?sx)
    (?P<string> "(?:[^"\\\n]|\\.)*+"? )
  | (?P<blank> (?://|\#)[^\n]* | /\*.*?(?:\*/|\Z) | [^\S \n]+ | [\u200b-\u200f\u2060]+ )
  | [“”„](?P<curly> [^“”"\n]*+ )[“”"]?
  | ['‘’](?P<single> [^'‘’"\n]*+ )['‘’]?
"""
_LAST_COMMA = r'(?s)("(?:[^"\\\n]|\\.)*+"?)|(?<![,\[{]),(?=\s*+[\]}])'


def parse_json(text: str) -> object:
    """Also takes comments, a comma after the last item, and single or typographic quotes."""
    if not text.strip():
        raise Refusal(_("The file is empty."))
    try:
        try:
            value = _loads(text)
        except json.JSONDecodeError:
            value = _loads(_tidied(text))
    except json.JSONDecodeError as error:
        raise Refusal(_syntax_fault(error)) from error
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise Refusal(_("A number is too long.")) from error
    check_nesting(value)
    return value


def json_bytes(fields: Mapping[str, object]) -> bytes:
    return (_laid_out(fields, "") + "\n").encode()


def given_twice(key: str) -> str:
    return _('"{key}" is given twice.', key=printable(key, 60))


def _loads(text: str) -> object:
    return json.loads(text, object_pairs_hook=_without_doubles, strict=False)


def _without_doubles(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise Refusal(given_twice(key))
        fields[key] = value
    return fields


def _tidied(text: str) -> str:
    """Everything keeps its line and column, for the sake of error messages."""

    def tidy(piece: re.Match[str]) -> str:
        if piece["blank"]:
            return re.sub(".", " ", piece[0])
        return piece["string"] or f'"{piece["curly"] or piece["single"] or ""}"'

    return re.sub(_LAST_COMMA, lambda piece: piece[1] or " ", re.sub(_PIECES, tidy, text))


def _syntax_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return _("The file is cut short, or a bracket or quote is left open.")
    return _(
        'Line {line}, column {column} is not valid JSON: check the commas and quotes at "{text}".',
        line=error.lineno,
        column=error.colno,
        text=printable(rest.partition("\n")[0], 24),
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
