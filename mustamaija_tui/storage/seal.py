"""A finished game's result, noted in its file so that statistics need not replay it.

The note ends in a checksum of every byte before it. Once anything is edited, it counts for nothing.
"""

import zlib
from collections.abc import Mapping

from mustamaija_tui.storage.json_text import json_bytes

_ENDING = b'%08x"}\n}\n'
_ENDING_SIZE = len(_ENDING % 0)


def sealed(fields: Mapping[str, object], loser: int) -> bytes:
    return _signed(json_bytes({**fields, "seal": {"loser": loser, "crc": "0" * 8}}))


def is_intact(data: bytes) -> bool:
    """Whether these are the very bytes that `sealed` gave."""
    return data == _signed(data)


def _signed(data: bytes) -> bytes:
    body = data[:-_ENDING_SIZE]
    return body + _ENDING % zlib.crc32(body)
