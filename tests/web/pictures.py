"""Pictures of the page: `python -m tests.web.pictures` remakes screenshots/phone.png.

With a FOLDER, every scene goes there instead, on every device and in both languages. The animals
need an emoji font, such as Debian's fonts-noto-color-emoji.
"""

import asyncio
import os
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.net.tables import Network
from tests.web.browser import DEVICES, chromium
from tests.web.scenes import SCENES

PICTURE = Path(__file__).parents[2] / "screenshots" / "phone.png"
SHOWN = ("door", "answer", "escaped")
GAP, CORNER = 30, 24


async def picture(browser, scene, device, locale, scale):
    async with Network() as net:
        visitor = await SCENES[scene](net, browser, device, locale, device_scale_factor=scale)
        print(scene, device, locale, await visitor.faults(axe=False))
        shot = await visitor.page.screenshot()
        await visitor.page.context.close()
    return Image.open(BytesIO(shot))


def side_by_side(pictures):
    width, height = pictures[0].size
    across = len(pictures) if width < height else 2
    rows = -(-len(pictures) // across)
    sheet = Image.new("RGB", (across * (width + GAP) + GAP, rows * (height + GAP) + GAP), "#020d08")
    rounded = Image.new("L", (width, height))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, width, height), CORNER, 255)
    for index, shot in enumerate(pictures):
        row, column = divmod(index, across)
        sheet.paste(shot, (GAP + column * (width + GAP), GAP + row * (height + GAP)), rounded)
    return sheet


async def main(folder=None, *only):
    async with chromium() as browser:
        if not folder:
            pictures = [await picture(browser, scene, "phone", "en", 1.5) for scene in SHOWN]
            sheet = side_by_side(pictures)
            sheet.quantize(palette=sheet.quantize(kmeans=2)).save(PICTURE, optimize=True)
            return
        scenes = [scene for scene in SCENES if scene in only] or SCENES
        for device in [device for device in DEVICES if device in only] or DEVICES:
            for locale in [locale for locale in ("en", "fi") if locale in only] or ("en", "fi"):
                pictures = [await picture(browser, scene, device, locale, 1) for scene in scenes]
                side_by_side(pictures).save(Path(folder) / f"{device}-{locale}.png")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["MUSTAMAIJA_HOME"]:
        asyncio.run(main(*sys.argv[1:]))
