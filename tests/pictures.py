"""Turns what a Textual app has on screen into a PNG, cell by cell, as a terminal would."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import get_character_cell_size

CELL = WIDTH, HEIGHT = 10, 20
FONT_SIZE = 16.6  # Makes the font's lines and blocks fill a cell.


@cache
def _font(bold, wide):
    name = "NotoSansCJK-Regular.ttc" if wide else f"DejaVuSansMono{'-Bold' * bold}.ttf"
    return ImageFont.truetype(name, FONT_SIZE)


@cache
def _glyph(char, bold):
    cells = get_character_cell_size(char)
    mask = Image.new("L", (WIDTH * cells, HEIGHT))
    lines = "\u2500" <= char <= "\u259f"
    ImageDraw.Draw(mask).text((0, 16), char, 255, _font(bold and not lines, cells > 1), "ls")
    return mask


def screen_strips(app):
    return app.screen._compositor.render_strips()


def cell_colours(style):
    """Ink and paper, as a dark terminal shows them."""
    ink, paper = (
        default if colour is None or colour.is_default else tuple(colour.get_truecolor())
        for colour, default in ((style.color, (220, 220, 220)), (style.bgcolor, (0, 0, 0)))
    )
    return (paper, ink) if style.reverse else (ink, paper)


def picture(app):
    image = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    for row, strip in enumerate(screen_strips(app)):
        x, y = 0, row * HEIGHT
        for text, style, _ in strip:
            ink, paper = cell_colours(style)
            for char in filter(get_character_cell_size, text):
                glyph = _glyph(char, bool(style.bold))
                image.paste(paper, (x, y, x + glyph.width, y + HEIGHT))
                image.paste(ink, (x, y), glyph)
                if style.underline:
                    image.paste(ink, (x, y + HEIGHT - 2, x + glyph.width, y + HEIGHT - 1))
                x += glyph.width
    return image
