"""TOML as people type it.

These are the forms that the manual promises. Add no more: a refusal names the place.
"""

import json
import re
import tomllib

from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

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
        raise Refusal(_syntax_fault(str(error), lines)) from error


def _syntax_fault(message: str, lines: list[str]) -> str:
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
