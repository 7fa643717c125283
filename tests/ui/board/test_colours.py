import pytest
from rich.color import Color, ColorSystem

from mustamaija_tui.ui.board.backdrop import dark_plank, sky_at
from mustamaija_tui.ui.drawing.colours import colours_for
from mustamaija_tui.ui.drawing.scenery import sceneries
from tests.ui.test_screens import luminance

DEPTHS = (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT, ColorSystem.STANDARD)


def contrast(ink, paper, depth):
    dark, light = sorted(luminance(Color.parse(colour), depth) for colour in (ink, paper))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("theme", ("felt", "light", "contrast"))
def test_every_name_and_word_can_be_read_anywhere_on_the_table(theme, depth):
    colours = colours_for(theme, "two_colour", depth == ColorSystem.STANDARD)
    inks = (*colours.seats, colours.text, colours.muted, colours.accent, colours.alert)
    papers = (colours.felt, colours.panel, colours.room, colours.rim, colours.gloom)
    faint = {(ink, paper) for ink in inks for paper in papers if contrast(ink, paper, depth) < 4.5}
    assert not faint
    assert len({Color.parse(seat).downgrade(depth) for seat in colours.seats}) == 6


@pytest.mark.parametrize("theme", ("felt", "light"))
@pytest.mark.parametrize("place", sceneries())
@pytest.mark.parametrize("depth", (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT))
def test_every_name_and_word_can_be_read_at_every_place(depth, place, theme):
    has_256 = depth == ColorSystem.EIGHT_BIT
    colours = colours_for(theme, "two_colour", sixteen=False, place=place, has_256=has_256)
    inks = (*colours.seats, colours.text, colours.muted, colours.accent, colours.alert)
    papers = [colours.felt, colours.panel, colours.room, colours.rim, colours.gloom]
    papers += [sky_at(colours, step / 20) for step in range(20)]
    if colours.scenery.planks:
        papers.append(dark_plank(colours))
    assert not {paper for ink in inks for paper in papers if contrast(ink, paper, depth) < 4.5}


@pytest.mark.parametrize(
    ("theme", "sixteen"), [("contrast", False), ("felt", True), ("light", True)]
)
def test_high_contrast_and_sixteen_colours_are_the_same_at_every_place(theme, sixteen):
    usual = colours_for(theme, "two_colour", sixteen)
    assert all(colours_for(theme, "two_colour", sixteen, place) is usual for place in sceneries())
