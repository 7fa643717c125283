"""TOML as people type it."""

import json
import re
import tomllib

from mustamaija_tui.storage.text_file import check_nesting, too_deep
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

_SETTING = r"(\s*+)(\w[\w .-]*+)[=:]\s*+(.*)"
_QUOTED = r"""["'“”„‘’](.*?)["'“”‘’][,;]?(\s*+#.*|\s*+)"""
_LONGEST_LINE = 2000


def parse_toml(text: str) -> tuple[dict[str, object], str]:
    """The values, and the text as valid TOML: slips such as missing quotes are mended."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            message = _("Line {line} is longer than the limit of {n} characters.")
            raise Refusal(message.format(line=number, n=_LONGEST_LINE))
    try:
        try:
            values = tomllib.loads(text)
        except ValueError:
            text = "\n".join(map(_mended, lines))
            values = tomllib.loads(text)
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise Refusal(_syntax_fault(str(error), lines)) from error
    check_nesting(values)
    return values, text


def _is_valid(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True


def _mended(line: str) -> str:
    if _is_valid(line):
        return line
    line = re.sub(r"[^\S ]", " ", re.sub("[\u200b-\u200f\u2060]", "", line))
    line = re.sub(r"^( *)(;|//)", r"\1#", line)
    if header := re.fullmatch(r" *\[([\w -]+)\] *", line):
        return f"[{'_'.join(header[1].split())}]"
    setting = re.fullmatch(_SETTING, line)
    if not setting:
        return re.sub("[“”]", '"', line)
    indent, key, value = setting.groups()
    return f"{indent}{'_'.join(key.split())} = {_mended_value(value)}"


def _mended_value(value: str) -> str:
    if _is_valid(f"key = {value}"):
        return value
    if quoted := re.fullmatch(_QUOTED, value):
        return json.dumps(quoted[1], ensure_ascii=False) + quoted[2]
    if value.startswith(("[", "{", '"', "'")):
        return re.sub("[“”]", '"', value)
    word, mark, comment = value.partition(" #")
    return json.dumps(word.strip(), ensure_ascii=False) + mark + comment


def _syntax_fault(message: str, lines: list[str]) -> str:
    """tomllib tells the place only in its English message."""
    place = re.search(r"at line (\d+)", message)
    number = int(place[1]) if place else len("\n".join(lines).rstrip().split("\n"))
    text = printable(lines[number - 1].strip(), 60)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        return _('Line {line} sets something a second time: "{text}".', line=number, text=text)
    return _('Line {line} is not a setting such as speed = "fast": {text}', line=number, text=text)
