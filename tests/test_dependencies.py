"""The versions that an installer may choose."""

import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))


def allowed(package, **machine):
    versions = SpecifierSet()
    for requirement in map(Requirement, PROJECT["project"]["dependencies"]):
        applies = requirement.marker is None or requirement.marker.evaluate(machine)
        if requirement.name == package and applies:
            versions &= requirement.specifier
    return versions


def test_only_the_textual_that_the_tests_run_on_is_allowed():
    assert allowed("textual") == f"=={version('textual')}"


@pytest.mark.parametrize(
    ("system", "processor", "has_new_wheels"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", False),
        ("win32", "ARM64", True),
        ("win32", "x86", False),
        ("win32", "AMD64", False),  # 32-bit Python on 64-bit Windows says this too.
    ],
)
def test_cryptography_is_held_back_only_where_it_would_need_rust(system, processor, has_new_wheels):
    versions = allowed("cryptography", sys_platform=system, platform_machine=processor)
    assert "48.0.1" in versions
    assert ("49.0.0" in versions) == has_new_wheels
