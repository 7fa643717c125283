"""A finished game's result, noted in its file so that statistics need not replay it.

The note carries a checksum of the whole record. Once anything is edited, it counts for nothing.
"""

import json
import zlib
from collections.abc import Mapping


def sealed(fields: Mapping[str, object], loser: int) -> dict[str, object]:
    return {**fields, "seal": {"loser": loser, "crc": _checksum(fields, loser)}}


def sealed_loser(value: object) -> int | None:
    """Who lost, if the record is just as the program wrote it."""
    match value:
        case {"seal": {"loser": int(loser), "crc": crc}, **rest} if crc == _checksum(rest, loser):
            return loser
    return None


def _checksum(fields: object, loser: int) -> str:
    return f"{zlib.crc32(json.dumps([fields, loser]).encode()):08x}"
