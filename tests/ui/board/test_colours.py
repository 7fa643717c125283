import pytest
from rich.color import Color, ColorSystem

from mustamaija_tui.ui.drawing.colours import colours_for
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
