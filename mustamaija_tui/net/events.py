"""The engine's events as JSON."""

import re
from collections.abc import Iterable
from typing import get_args

import msgspec

from mustamaija_tui.engine import events as ev
from mustamaija_tui.net.protocol import Json, read_card, to_json

_NAMES = {kind: re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower() for kind in get_args(ev.Event)}
_KINDS = {name: kind for kind, name in _NAMES.items()}


def events_to_json(events: Iterable[ev.Event]) -> tuple[Json, ...]:
    return tuple({"event": _NAMES[type(event)], **to_json(event)} for event in events)


def events_from_json(objects: Iterable[Json]) -> ev.Events:
    """Raises `ValueError`."""
    try:
        return tuple(
            msgspec.convert(fields, _KINDS[fields["event"]], dec_hook=read_card)
            for fields in objects
        )
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise ValueError(f"not an event: {error}") from error
