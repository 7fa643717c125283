"""Snapshots, and what must hold on every screen. `pytest --snapshot-update` accepts a new look."""

import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from textual.containers import VerticalScroll
from textual.widget import Widget

from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.keymap import all_shortcuts
from tests.pictures import screen_strips
from tests.platforms import posix_only
from tests.ui.gallery_study import SCENES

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


def cut_off(person):
    """Whatever does not fit: text that ends in an ellipsis, and widgets that stick out."""
    screen = person.app.screen
    words = re.findall(r"\w+…", person.text)
    # A long name may be cut, and work under way trails off.
    cut = [word for word in words if not re.fullmatch(r"W+…|\w*(ing|aan|ään)…", word)]
    for footer in (bar for bar in screen.query("CommandBar") if bar.display):
        cut += [footer] * (cell_len(footer.render().plain.rstrip()) > footer.size.width)
    for widget in screen.query("Prose, Button, Choice, Field"):
        around = [each for each in widget.ancestors if isinstance(each, Widget)]
        scrolls = any(isinstance(each, VerticalScroll) for each in around)
        if widget.region and not scrolls:
            cut += [widget for each in around if not each.region.contains_region(widget.region)]
    return cut


def dead_clicks(app):
    """Whatever asks the screen, when it is clicked, for an action that the screen does not have."""
    painted = (each for each in app.screen.query(Painted) if each.region)
    actions = [str(meaning) for each in painted for _region, meaning in each.canvas.spots]
    actions += [it.style.meta.get("@click", "") for strip in screen_strips(app) for it in strip]
    names = re.findall(r"screen\.(\w+)", " ".join(actions))
    return {name for name in names if not hasattr(app.screen, f"action_{name}")}


@every_scene
async def test_the_look_in_both_languages_and_in_ascii(name, snapshot):
    def picture():
        assert {cell_len(line) for line in person.lines} == {person.app.size.width}
        assert not cut_off(person), person.text
        assert not dead_clicks(person.app)
        return "\n".join(line.rstrip() for line in person.lines)

    async with SCENES[name]() as person:
        assert picture() == snapshot
        await person.press("f2")
        await person.wait_for("^Q Lopeta")
        finnish = picture()
        person.app.call_later(person.app.change_settings, characters="ascii")
        await person.wait_until(lambda: person.text.isascii())
        assert person.text.count("?") == finnish.count("?") + 2 * finnish.count("李"), person.text
        person.app.call_later(person.app.change_settings, characters="unicode")
        await person.resize(120, 40)
        assert picture() == snapshot


@posix_only
@pytest.mark.parametrize(
    ("name", "depth"),
    [
        *(("answer", depth) for depth in DEPTHS),
        *(("menu", "truecolor"), ("analysis", "truecolor"), ("statistics", "truecolor")),
        *(("campfire", "256"), ("six_faces", "truecolor"), ("evening_lost", "truecolor")),
        *(("fifty_cards", "256"), ("game_over", "256"), ("lesson", "16"), ("custom_table", "16")),
    ],
)
async def test_text_and_suits_have_aa_contrast_in_every_theme(name, depth, monkeypatch):
    variables, system = DEPTHS[depth]
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    async with SCENES[name](size=(120, 40)) as person:
        assert not faint_text(person.app, system)
        for theme in ("felt", "light", "contrast"):
            person.app.change_settings(theme=theme, deck="four_colour")
            await person.settle()
            assert not faint_text(person.app, system), theme


@posix_only
@pytest.mark.parametrize("name", ["menu", "answer", "game_over", "analysis", "statistics"])
async def test_a_terminal_without_colour_or_utf8_gets_neither(name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("LC_ALL", "fi_FI.ISO-8859-1")
    async with SCENES[name](characters="auto", language="fi") as person:
        assert person.text.isascii()
        styles = {style for strip in screen_strips(person.app) for _, style, _ in strip}
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)


def test_the_manual_lists_every_command():
    manual = (Path(__file__).parents[2] / "docs/keys.md").read_text(encoding="utf-8")
    listed = re.findall(r"`(\w+)` ", manual.partition("| Where |")[2].partition("\n\n")[0])
    assert set(listed) == set(all_shortcuts())
