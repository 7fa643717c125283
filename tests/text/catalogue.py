"""`python -m tests.text.catalogue` brings each language's catalogue in step with the source.

It adds new messages untranslated, drops unused ones, and begins the file of a new language.
"""

import ast
import tomllib
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import mustamaija_tui
from mustamaija_tui.text.catalogues import FOLDER
from mustamaija_tui.text.language import LANGUAGES

PACKAGE = Path(mustamaija_tui.__file__).parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]
HEADER = r"""msgid ""
msgstr ""
"Language: {0.locale}\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: {0.plural_forms}\n"

"""


def _calls_in_python(file, keywords, _tags, options):
    """Babel's own reader misses calls inside f-strings."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        if (name := getattr(call.func, "id", None)) in keywords:
            texts = (arg.value if isinstance(arg, ast.Constant) else None for arg in call.args)
            yield call.lineno, name, tuple(texts), []


def _texts_in_toml(file, _keywords, _tags, options):
    """A data file lists under `translated` the keys whose texts a player sees."""
    content = tomllib.load(file)

    def texts(value, wanted):
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from texts(inner, wanted or key in content.get("translated", ()))
        elif isinstance(value, list):
            for inner in value:
                yield from texts(inner, wanted)
        elif wanted and isinstance(value, str):
            yield value

    for number, text in enumerate(texts(content, wanted=False)):
        yield number, "_", (text,), []


@cache
def source_messages():
    found = Catalog()
    methods = [
        ("**.py", _calls_in_python),
        ("**.toml", _texts_in_toml),
        ("**/templates/**.html", "jinja2.ext:babel_extract"),
    ]
    keywords = DEFAULT_KEYWORDS | {"NP_": ((1, "c"), 2)}
    for file, line, message, _notes, context in extract_from_dir(PACKAGE, methods, {}, keywords):
        found.add(message, locations=[(file, line)], context=context)
    return found


def translations(language):
    return [message for message in _catalogue(language) if message.id]


def keys(messages):
    return [(message.context, message.id) for message in messages if message.id]


def _catalogue(language):
    if not (path := FOLDER / f"{language}.po").exists():
        return Catalog(language)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogue = _catalogue(language)
        catalogue.update(source_messages(), no_fuzzy_matching=True)
        for message in catalogue:
            message.flags &= {"fuzzy"}
        with (FOLDER / f"{language}.po").open("wb") as file:
            file.write(HEADER.format(catalogue).encode())
            options = {"omit_header": True, "ignore_obsolete": True, "include_lineno": False}
            write_po(file, catalogue, width=0, **options)
