"""The current language and its gettext catalogues.

Source strings are English. The `.po` files are read as they are, so there is no compiled copy
to fall out of date.
"""

import json
import os
import re
import sys
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fi": "Suomi"}
_CATALOGUES = Path(__file__).with_name("locale")
_current = "en"


def set_language(language: str) -> None:
    global _current
    _current = language


def current_language() -> str:
    return _current


def locale_language() -> str:
    """Finnish if the system's locale is, otherwise English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), "")
    if not name and sys.platform == "win32":
        import locale

        name = locale.getlocale()[0] or ""
    return "fi" if re.match(r"(fi|finnish)(?![a-z])", name.lower()) else "en"


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with `values` put in its `{fields}`."""
    text = _catalogue(_current).get(message, [message])[0]
    return text.format(**values) if values else text


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that suits the number, which fills the field `{n}`."""
    return _catalogue(_current).get(one, [one, many])[n != 1].format(n=n, **values)


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it when it is shown."""
    return message


@cache
def _catalogue(language: str) -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for path in sorted((_CATALOGUES / language).glob("*.po")) if language != "en" else ():
        unwrapped = path.read_text(encoding="utf-8").replace('"\n"', "")
        forms: list[str] = []
        for keyword, quoted in re.findall(r'^(msgid|msgstr)(?:\[\d\])? (".*")$', unwrapped, re.M):
            text = json.loads(quoted) if "\\" in quoted else quoted[1:-1]
            if keyword == "msgid":
                forms = entries[text] = []
            else:
                forms.append(text)
    entries.pop("", None)  # The header.
    return entries
