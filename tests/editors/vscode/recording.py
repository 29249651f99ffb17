"""Records the README's pictures. Frames are taken step by step, so a slow machine makes the same film."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.editors.tools import ROOT
from tests.editors.vscode.launch import vscode

IMAGES = ROOT / "docs/images"
SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.fontSize": 16,
    "editor.hover.above": False,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.renderLineHighlight": "none",
    "editor.scrollBeyondLastLine": False,
    "editor.selectionHighlight": False,
    "window.commandCenter": False,
    "workbench.activityBar.location": "hidden",
    "workbench.layoutControl.enabled": False,
    "workbench.statusBar.visible": False,
}
# A hover may take a quarter of the editor's height, so the window is tall and the pictures are its top.
WIDTH, HEIGHT, FILM_HEIGHT = 860, 2200, 260


def main():
    with tempfile.TemporaryDirectory() as home, vscode(Path(home), SETTINGS, (WIDTH, HEIGHT)) as code:
        code.run("View: Toggle Primary Side Bar Visibility")
        code.open("names.txt", (ROOT / "samples/names.txt").read_text())
        frames = list(film(code))
    images, durations = zip(*frames, strict=True)
    images[0].save(IMAGES / "demo.gif", save_all=True, append_images=images[1:], duration=durations, loop=0)


def film(code):
    """Yields each picture with its milliseconds, and takes the still on the way."""
    yield picture(code), 1200
    code.press("Shift+End")
    yield picture(code), 400
    yield from typing(code, "Okafor, Mira")
    code.press("Control+Shift+Enter")
    yield from typing(code, "# transform: surname first")
    code.lens("change 5 lines").wait_for()
    code.wait_until(lambda: sum(map(bool, code.lines(hints=True))) == 5, "the hints")
    yield picture(code), 2600

    code.press("ArrowDown")
    code.hover()
    hover = code.page.locator(".monaco-hover:visible").bounding_box()
    picture(code, hover["y"] + hover["height"] + 16).save(IMAGES / "hover.png", optimize=True)
    code.press("Escape")

    code.lens("change 5 lines").hover()
    yield picture(code), 700
    code.click_lens("change 5 lines")
    code.wait_until(lambda: code.lines()[1] == "Lindqvist, Tomas", "the result")
    code.expect_hints()
    code.lens("Transform").wait_for(state="detached")
    yield picture(code), 3000


def typing(code, text):
    for character in text:
        code.type(character)
        yield picture(code), 70
    yield picture(code), 500


def picture(code, height=FILM_HEIGHT):
    clip = {"x": 0, "y": 0, "width": WIDTH, "height": height}
    return Image.open(io.BytesIO(code.page.screenshot(clip=clip))).convert("RGB")


if __name__ == "__main__":
    main()
