"""The current language, and messages and numbers in it. Source strings are English."""

import gettext
import locale
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache

from mustamaija_tui.text.catalogues import DOMAIN, FOLDER, compile_catalogues

LANGUAGES = {"en": "English", "fi": "Suomi"}

_default = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(language: str) -> None:
    """Set the language of the whole process. A `speaking` block overrides it."""
    global _default
    _default = language


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Use `language` in this block and in the tasks that it starts.

    None selects the language of the whole process, which `set_language` has set.
    """
    token = _override.set(language)
    try:
        yield
    finally:
        _override.reset(token)


def current_language() -> str:
    return _override.get() or _default


def locale_language() -> str:
    """The first of the system's languages that the game speaks, or English."""
    for name in _system_locales():
        # A name is like "fi_FI.UTF-8" or "Finnish_Finland". `normalize` gives "fi_…" for both.
        language = re.split("[_.@-]", name)[0]
        code = locale.normalize(language).partition("_")[0]
        if code in LANGUAGES:
            return code
    return "en"


def _system_locales() -> list[str]:
    """The names of the user's locales, the preferred one first."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.getenv(variable):
            return names.split(":")
    if sys.platform == "win32":
        return [locale.getlocale()[0] or ""]  # Such as "Finnish_Finland".
    return []


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with `values` put in its `{fields}`."""
    if not message:  # For an empty message, gettext would give the catalogue's header.
        return ""
    text = _catalogue(current_language()).gettext(message)
    return text.format(**values) if values else text


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The singular or plural message, whichever suits `n`, with `{n}` and `values` filled in."""
    return _catalogue(current_language()).ngettext(one, many, n).format(n=n, **values)


def pgettext(context: str, message: str) -> str:
    """The message in the current language, for words whose translation depends on `context`."""
    return translated(context, message, current_language())


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it when it is shown."""
    return message


def NP_(context: str, message: str) -> str:
    """Mark a message that has a context; `translated` looks it up."""
    return message


def translated(context: str, message: str, language: str) -> str:
    """Look up a message with this `context` in the given language, not the current one."""
    return _catalogue(language).pgettext(context, message)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """The translations for a language. Outdated catalogues are compiled first."""
    if language == "en":
        return gettext.NullTranslations()
    try:
        compile_catalogues()
    except (ImportError, OSError) as error:  # A checkout with no Babel, or a read-only one.
        warnings.warn(f"the translations are out of date: {error}", stacklevel=1)
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)


def decimal(value: float, digits: int) -> str:
    """The number with `digits` decimals, written with the current language's decimal sign."""
    whole, _point, fraction = f"{value:.{digits}f}".partition(".")
    return _("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def day_text(day: date) -> str:
    """The date as the current language writes it in figures."""
    return _("{year}-{month}-{day}", year=day.year, month=f"{day:%m}", day=f"{day:%d}")


def percent(share: float, digits: int = 0) -> str:
    """A share from 0 to 1 as a percentage with `digits` decimals."""
    return _("{n}%", n=decimal(100 * share, digits))
