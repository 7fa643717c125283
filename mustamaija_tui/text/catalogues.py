"""Compiles `locale/LANGUAGE.po` for gettext. The build runs this file by itself."""

import os
from pathlib import Path

DOMAIN = "mustamaija"
FOLDER = Path(__file__).with_name("locale")


def compile_catalogues() -> None:
    """Only a checkout has sources, so an installed game finds nothing to do."""
    for language in {path.stem for path in FOLDER.glob("*.po")} | {"fi"}:
        sources = [*FOLDER.glob(f"{language}.po"), *FOLDER.glob(f"{language}/*.po")]
        target = FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
        compiled = target.stat().st_mtime_ns if target.exists() else 0
        if any(source.stat().st_mtime_ns >= compiled for source in sources):
            _compile(sources, target)


def _compile(sources: list[Path], target: Path) -> None:
    from babel.messages.mofile import write_mo  # Babel is a tool of the build, not of the game.
    from babel.messages.pofile import read_po

    sources.sort(key=lambda path: (path.stem.endswith("_new"), path))
    catalogue, *others = (read_po(p.read_bytes().splitlines(), abort_invalid=True) for p in sources)
    for message in (message for other in others for message in other if message.id):
        if message.pluralizable or not catalogue.get(message.id, message.context):
            catalogue[message.id] = message
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}.mo")  # Another process may be reading the target.
    with draft.open("wb") as file:
        write_mo(file, catalogue)
    draft.replace(target)
