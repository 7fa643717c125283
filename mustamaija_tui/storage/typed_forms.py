"""What people type that neither JSON5 nor TOML allows, rewritten so that they do.

These are the forms that the manual promises. Add no more: a refusal names the place.
"""

import json
import re
import tomllib

_ODD_SPACE = r"[^\S \n]|[\u200b-\u200f\u2060]"
# A string or comment that is never closed runs to its end, which keeps the search linear.
JSON5_TEXT = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
JSON5_COMMENT = r"//[^\n]* | /\*.*?(?:\*/|\Z)"
_JSON_FORMS = rf"""(?sx) {JSON5_TEXT} | {JSON5_COMMENT}
  | (?P<blank> \#[^\n]* | {_ODD_SPACE} )
  | (?P<curly> [“”„][^“”"\n]*+[“”"]? | [‘’][^‘’'"\n]*+[‘’']? )
"""


def tidied(text: str) -> str:
    """Without odd line ends, the Ctrl+Z that ends a DOS file, or a chat's code fence."""
    text = re.sub("\r\r\n|\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    return re.sub(r"(?m)^```\w* *$", "", text)


def as_json5(text: str) -> str:
    """Everything keeps its line and column, for the sake of messages."""

    def rewritten(form: re.Match[str]) -> str:
        if form["curly"]:
            return f'"{form[0][1:-1]}"'
        return " " * len(form[0]) if form["blank"] else form[0]

    return re.sub(_JSON_FORMS, rewritten, text)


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
