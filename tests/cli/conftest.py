from tests.plain.conftest import typing  # noqa: F401
