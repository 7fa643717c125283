"""Reading TOML as people type it.

Only the loose forms that the manual promises are accepted. Do not add more: any other mistake is
refused with a message that says where it is.
"""

import json
import re
import tomllib

from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

_LONGEST_LINE = 2000  # The parser's time grows with the square of a dotted name's length.
_ODD_SPACE = r"[^\S \n]|[\u200b-\u200f\u2060]"
_OTHER_COMMENT = r"^( *)(;|//)"
_HEADING = r" *\[(?P<name>[\w -]+)\] *"
_SETTING = r" *+(?P<name>\w[\w .-]*+)[=:] *+(?P<value>.*)"
_QUOTED_VALUE = r"""["'“”„‘’](?P<words>.*?)["'“”‘’][,;]?(?P<comment> *+#.*| *+)"""
_BARE_VALUE = r"""(?P<words>[^"'[{].*?|)(?P<comment> #.*|)"""


def parse_toml(text: str) -> dict[str, object]:
    """The fields of a TOML text, which may have been typed loosely. Raises `Refusal`."""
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
    """tomllib's English `message` in the player's language, with the line that it names."""
    # A message without a line number is about the end of the file.
    place = re.search(r"at line (\d+)", message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    text = printable(lines[number - 1].strip(), 60)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        return _('Line {line} sets something a second time: "{text}".', line=number, text=text)
    return _('Line {line} is not a setting such as speed = "fast": {text}', line=number, text=text)


def as_toml(text: str) -> str:
    """The text with its loosely typed lines rewritten as TOML. Valid TOML stays as it is."""
    if _is_toml(text):
        return text
    return "\n".join(_toml_line(line) for line in text.split("\n"))


def _toml_line(line: str) -> str:
    """One loosely typed line, such as `hand order: rank`, rewritten as valid TOML if possible."""
    if _is_toml(line):
        return line
    line = re.sub(_ODD_SPACE, " ", line)
    line = re.sub(_OTHER_COMMENT, r"\1#", line)
    if heading := re.fullmatch(_HEADING, line):
        return f"[{_toml_name(heading['name'])}]"
    if setting := re.fullmatch(_SETTING, line):
        return f"{_toml_name(setting['name'])} = {_toml_value(setting['value'])}"
    return _with_straight_quotes(line)


def _toml_name(name: str) -> str:
    return "_".join(name.split())


def _toml_value(value: str) -> str:
    """The value as TOML. Words in the wrong quotes, or in none, become a string."""
    if _is_toml(f"key = {value}"):
        return value
    typed = re.fullmatch(_QUOTED_VALUE, value) or re.fullmatch(_BARE_VALUE, value)
    if not typed:
        return _with_straight_quotes(value)
    return json.dumps(typed["words"].strip(), ensure_ascii=False) + typed["comment"]


def _with_straight_quotes(text: str) -> str:
    return re.sub("[“”]", '"', text)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True
