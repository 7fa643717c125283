"""Frozen dataclasses that are quick to define."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """`dataclass(frozen=True, slots=True)`, with equality, hash and repr that need no compiling.

    Compiling those for every class is a seventh of the time that a quick command takes.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or dataclass would work one out, slowly.
    made: Any = dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)
    key = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: type(other) is type(self) and key(self) == key(other)
    made.__hash__ = lambda self: hash(key(self))
    made.__repr__ = _repr
    return made  # type: ignore[no-any-return]


def _repr(self: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
    return f"{type(self).__name__}({shown})"
