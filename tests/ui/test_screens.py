"""Snapshots, and what must hold on every screen. `pytest --snapshot-update` accepts a new look."""

import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem

from mustamaija_tui.ui.commands import COMMANDS
from tests.pictures import screen_strips
from tests.platforms import posix_only
from tests.ui.gallery import SCENES

every_scene = pytest.mark.parametrize("name", SCENES)
DEPTHS = {
    "truecolor": ({}, ColorSystem.TRUECOLOR),
    "256": ({"COLORTERM": ""}, ColorSystem.EIGHT_BIT),
    "16": ({"COLORTERM": "", "TERM": "linux"}, ColorSystem.STANDARD),
}
VGA = [
    *("000000", "aa0000", "00aa00", "aa5500", "0000aa", "aa00aa", "00aaaa", "aaaaaa"),
    *("555555", "ff5555", "55ff55", "ffff55", "5555ff", "ff55ff", "55ffff", "ffffff"),
]


def luminance(colour, system):
    colour = colour.downgrade(system)
    if system == ColorSystem.STANDARD:
        colour = Color.parse(f"#{VGA[colour.number]}")
    linear = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in colour.get_truecolor().normalized
    )
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def faint_text(app, system):
    """Letters, digits and suits with less contrast than WCAG AA asks. A dialog dims the rest."""
    dialog = app.screen.query("#dialog")
    area = dialog.first().region if dialog else app.screen.region
    faint = set()
    for strip in screen_strips(app)[area.y : area.bottom]:
        for text, style, _ in strip.crop(area.x, area.right):
            if any(char.isalnum() or char in "♣♦♥♠*♛" for char in text):
                dark, light = sorted(luminance(c, system) for c in (style.color, style.bgcolor))
                if (light + 0.05) / (dark + 0.05) < 4.5:
                    faint.add((text.strip(), str(style)))
    return faint


@every_scene
async def test_the_look(name, snapshot):
    async with SCENES[name]() as person:
        for size, quit_label in (((80, 24), "^Q Quit"), ((120, 40), "^Q Lopeta")):
            await person.resize(*size)
            assert "\n".join(line.rstrip() for line in person.lines) == snapshot
            assert {cell_len(line) for line in person.lines} == {size[0]}
            assert quit_label in person.lines[0]
            await person.press("f2")


@posix_only
@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize(
    "name", ["answer", "fifty_cards", "lesson", "custom_table", "game_over", "review"]
)
async def test_text_and_suits_have_aa_contrast_in_every_theme(name, depth, monkeypatch):
    variables, system = DEPTHS[depth]
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    async with SCENES[name](size=(120, 40)) as person:
        for theme in ("felt", "light", "contrast"):
            for deck in ("two_colour", "four_colour"):
                person.app.change_settings(theme=theme, deck=deck)
                await person.settle()
                assert not faint_text(person.app, system), theme


@posix_only
@every_scene
async def test_ascii_without_colour_loses_no_sign(name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("LC_ALL", "fi_FI.ISO-8859-1")
    async with SCENES[name](characters="auto", language="fi") as person:
        assert person.text.isascii()
        unknown = person.text.replace("? Ohje", "").replace("?  Ohje", "").count("?")
        assert unknown == {"six_seats": 3, "quit": 1}.get(name, 0), person.text
        styles = {style for strip in screen_strips(person.app) for _, style, _ in strip}
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)


def test_the_manual_lists_every_command():
    manual = (Path(__file__).parents[2] / "docs/playing.md").read_text(encoding="utf-8")
    listed = re.findall(r"`(\w+)` ", manual.partition("| Where |")[2])
    assert set(listed) == set(COMMANDS)
