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
WIDTH, HEIGHT, FILM_HEIGHT = 900, 2200, 520
EXAMPLE_LINE, CORRECTED_LINE = 10, 13


def main():
    with tempfile.TemporaryDirectory() as home, vscode(Path(home), SETTINGS, (WIDTH, HEIGHT)) as code:
        code.run("View: Toggle Primary Side Bar Visibility")
        code.open("test_cart.py", (ROOT / "samples/test_cart.py").read_text())
        frames = list(film(code))
    images, durations = zip(*frames, strict=True)
    images[0].save(IMAGES / "demo.gif", save_all=True, append_images=images[1:], duration=durations, loop=0)


def film(code):
    """Yields each picture with its milliseconds, and takes the still on the way."""
    code.page.mouse.move(WIDTH / 2, HEIGHT / 2)
    code.go_to(EXAMPLE_LINE)
    code.press("End")
    yield picture(code), 1200
    code.press("Shift+Home")
    yield picture(code), 400
    yield from typing(code, "assert total == 6")

    code.hover()
    hover = code.page.locator(".monaco-hover:visible").bounding_box()
    picture(code, hover["y"] + hover["height"] + 16).save(IMAGES / "hover.png", optimize=True)
    code.press("Escape")

    yield from transforming(code, "Transform by example", 'assert cart.find("jam") == None')
    code.go_to(CORRECTED_LINE)
    code.press("End", *["ArrowLeft"] * len(" None"), *["Shift+ArrowLeft"] * len("=="))
    yield picture(code), 900
    yield from typing(code, "is")
    yield from transforming(code, "Redo the others", 'assert cart.find("jam") is None')
    yield picture(code), 1500


def transforming(code, title, result):
    code.press("Control+k", "t")
    code.row(title)
    code.wait_until(lambda: any(code.lines(hints=True)), "the hints")
    yield picture(code), 3600
    code.press("Enter")
    code.wait_until(lambda: result in code.text(), result)
    code.expect_hints()
    yield picture(code), 2200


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
