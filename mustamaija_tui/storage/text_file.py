"""Reading JSON and TOML files however people save and type them, and naming a file at fault.

These are the forms that the manual promises. Add no more: a refusal names the place.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from mustamaija_tui.storage.fields import without_repeats
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

MOST_BYTES = 2 * 2**20


@contextmanager
def naming(path: Path, code: str = "bad_input") -> Iterator[None]:
    """Turn what goes wrong with a file into a `Refusal` that begins with its name."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{shown_path(path)}: {os_reason(error)}.", code) from error
    except RecursionError as error:
        raise Refusal(f"{shown_path(path)}: " + _("The nesting is too deep."), code) from error
    except Refusal as error:
        code = error.code if error.move else code
        raise Refusal(f"{shown_path(path)}: {error}", code, error.move) from error


def shown_path(path: Path) -> str:
    return printable(str(path), 400)


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise Refusal(_("The file is larger than the limit of {n} KiB.", n=most_bytes // 1024))
    # Libraries that guess misread UTF-16 with no byte-order mark, or Windows-1252 with old Mac
    # line ends, so the standard library's rule for JSON decides between the Unicode encodings.
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if not data.decode(errors="ignore").isascii():  # It mixes two encodings.
            line = data[: error.start].count(b"\n") + 1
            raise Refusal(_("Line {line} is not UTF-8 or UTF-16 text.", line=line)) from error
        text = data.decode("cp1252", errors="replace")
    # Drop odd line ends, the Ctrl+Z that ends a DOS file, and a chat's code fence.
    text = re.sub("\r\r\n|\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    return re.sub(r"(?m)^```\w* *$", "", text)


MOST_NESTING = 20
LONGEST_JSON5 = 32 * 1024  # Characters. The json5 library takes up to two seconds over so many.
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
    try:  # The program's own files are strict JSON, which reads far faster than JSON5.
        value = json.loads(text, object_pairs_hook=without_repeats)
    except ValueError:
        value = _parse_edited(text)
    _check_nesting(value, MOST_NESTING)
    return value


def json_bytes(fields: Mapping[str, object]) -> bytes:
    """A list of cards stays on one line. No control character is written as it is."""
    text = json.dumps(fields, indent=2, ensure_ascii=False)
    if not text.replace("\n", "").isprintable():
        text = json.dumps(fields, indent=2)
    text = re.sub(_CARDS_OR_NUMBERS, lambda items: json.dumps(json.loads(items[0])), text)
    return f"{text}\n".encode()


def _parse_edited(text: str) -> object:
    """Comments and last commas cost little at any size. The rest of JSON5 is for small files."""
    text = re.sub(_BEYOND_JSON5, _as_json5, text).rstrip()
    if not text:
        raise Refusal(_("The file is empty."))
    strict = re.sub(_LAST_COMMA, lambda form: " " if form["comma"] else form[0], text)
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


def _parse_json5(text: str) -> object:
    import json5

    value, fault, at = json5.parse(text, object_pairs_hook=without_repeats)
    if not fault:
        return value
    if "digits" in fault:
        raise Refusal(_("A number in the file is too long."))
    raise Refusal(_json_fault(text, at or 0))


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
    if form["blank"]:
        return "\n".join(" " * len(line) for line in form[0].split("\n"))
    return form[0]


def _json_fault(text: str, at: int) -> str:
    if at >= len(text):
        return _("The file is cut short, or a bracket or quote is left open.")
    return _(
        'Line {line}, column {column} is not valid JSON: check the commas and quotes at "{text}".',
        line=text.count("\n", 0, at) + 1,
        column=at - text.rfind("\n", 0, at),
        text=printable(text[at:].partition("\n")[0], 24),
    )


_LONGEST_LINE = 2000  # The parser's time grows with the square of a dotted name's length.
_ODD_SPACE = r"[^\S \n]|[\u200b-\u200f\u2060]"


def parse_toml(text: str) -> dict[str, object]:
    lines = text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            message = _("Line {line} is longer than the limit of {n} characters.")
            raise Refusal(message.format(line=number, n=_LONGEST_LINE))
    try:
        return tomllib.loads(as_toml(text))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_toml_fault(str(error), lines)) from error


def _toml_fault(message: str, lines: list[str]) -> str:
    """tomllib tells the place only in its English message."""
    place = re.search(r"at line (\d+)", message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    text = printable(lines[number - 1].strip(), 60)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        return _('Line {line} sets something a second time: "{text}".', line=number, text=text)
    return _('Line {line} is not a setting such as speed = "fast": {text}', line=number, text=text)


def as_toml(text: str) -> str:
    return text if _is_toml(text) else "\n".join(map(_toml_line, text.split("\n")))


def _toml_line(line: str) -> str:
    if _is_toml(line):
        return line
    line = re.sub(r"^( *)(;|//)", r"\1#", re.sub(_ODD_SPACE, " ", line))
    if heading := re.fullmatch(r" *\[([\w -]+)\] *", line):
        return f"[{'_'.join(heading[1].split())}]"
    if setting := re.fullmatch(r" *+(\w[\w .-]*+)[=:] *+(.*)", line):
        return f"{'_'.join(setting[1].split())} = {_toml_value(setting[2])}"
    return re.sub("[“”]", '"', line)


def _toml_value(value: str) -> str:
    if _is_toml(f"key = {value}"):
        return value
    quoted = re.fullmatch(r"""["'“”„‘’](.*?)["'“”‘’][,;]?( *+#.*| *+)""", value)
    words = quoted or re.fullmatch(r"""([^"'[{].*?|)( #.*|)""", value)
    if not words:
        return re.sub("[“”]", '"', value)
    return json.dumps(words[1].strip(), ensure_ascii=False) + words[2]


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True
