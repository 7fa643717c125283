"""Keeps the catalogues in step with the source.

`python -m tests.text.catalogue` prints the messages that each language lacks, ready to paste.
"""

import ast
import sys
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


def _calls_in_python(file, keywords, _tags, options):
    """Babel's own reader misses calls inside f-strings."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        if (name := getattr(call.func, "id", None)) in keywords:
            texts = (arg.value if isinstance(arg, ast.Constant) else None for arg in call.args)
            yield call.lineno, name, tuple(texts), []


@cache
def source_messages():
    found = Catalog()
    methods = [("**.py", _calls_in_python), ("**/templates/**.html", "jinja2.ext:babel_extract")]
    keywords = DEFAULT_KEYWORDS | {"NP_": ((1, "c"), 2)}
    for file, line, message, _notes, context in extract_from_dir(PACKAGE, methods, {}, keywords):
        found.add(message, locations=[(file, line)], context=context)
    return found


def translations(language):
    found = []
    for path in sorted(FOLDER.glob(f"{language}/*.po")):
        with path.open("rb") as file:
            found += [message for message in read_po(file, abort_invalid=True) if message.id]
    return found


def keys(messages):
    return [(message.context, message.id) for message in messages if message.id]


if __name__ == "__main__":
    for language in TRANSLATED:
        known, missing = set(keys(translations(language))), Catalog()
        for message in source_messages():
            if message.id and (message.context, message.id) not in known:
                missing[message.id] = message
        write_po(sys.stdout.buffer, missing, width=0, omit_header=True, include_lineno=False)
