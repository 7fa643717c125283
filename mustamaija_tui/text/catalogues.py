"""Compiles `locale/LANGUAGE.po` for gettext. The build runs this file by itself."""

import os
from pathlib import Path

DOMAIN = "mustamaija"
FOLDER = Path(__file__).with_name("locale")


def compile_catalogues() -> None:
    """Compile the catalogues that have changed. An installed game has none to compile."""
    for source in FOLDER.glob("*.po"):
        target = FOLDER / source.stem / "LC_MESSAGES" / f"{DOMAIN}.mo"
        if not target.exists() or target.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            _compile(source, target)


def _compile(source: Path, target: Path) -> None:
    from babel.messages.mofile import write_mo  # Babel is a tool of the build, not of the game.
    from babel.messages.pofile import read_po

    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}.mo")  # Another process may be reading the target.
    with source.open("rb") as text, draft.open("wb") as compiled:
        write_mo(compiled, read_po(text, abort_invalid=True))
    draft.replace(target)
