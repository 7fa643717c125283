"""Compares the source's messages with the Finnish catalogues.

`python -m tests.text.catalogue` prints what is missing, ready to paste, and what is unused.
"""

import ast
import json
from pathlib import Path

from babel.messages.pofile import read_po

import mustamaija_tui

PACKAGE = Path(mustamaija_tui.__file__).parent


def source_messages():
    """Each message (a string, or a singular and a plural) with the file that uses it."""
    messages = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message), *_]):
                    messages[message] = path.relative_to(PACKAGE)
                case ast.Call(ast.Name("ngettext"), [ast.Constant(one), ast.Constant(many), *_]):
                    messages[one, many] = path.relative_to(PACKAGE)
    return messages


def translations():
    """Pairs of a message and its Finnish, from every catalogue."""
    pairs = []
    for path in sorted(PACKAGE.glob("text/locale/fi/*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        pairs += [(entry.id, entry.string) for entry in catalogue if entry.id]
    return pairs


def _quoted(text):
    return json.dumps(text, ensure_ascii=False)


if __name__ == "__main__":
    used, translated = source_messages(), [message for message, _ in translations()]
    for message, file in used.items():
        if message in translated:
            continue
        if isinstance(message, str):
            print(f'#: {file}\nmsgid {_quoted(message)}\nmsgstr ""\n')
        else:
            print(f"#: {file}\nmsgid {_quoted(message[0])}\nmsgid_plural {_quoted(message[1])}")
            print('msgstr[0] ""\nmsgstr[1] ""\n')
    for message in dict.fromkeys(translated):
        if message not in used:
            print("# unused:", _quoted(message))
        if translated.count(message) > 1:
            print("# repeated:", _quoted(message))
