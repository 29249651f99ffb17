"""A user at VS Code's keyboard and mouse. Every wait is for something on the screen."""

import re
import time
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

PATIENCE_SECONDS = 90
_EDITOR = ".editor-group-container.active .monaco-editor"
# Inlay hints are spans among the text's, with a generated class.
_READ_LINES = """(lines, hints) => lines
    .sort((a, b) => parseInt(a.style.top) - parseInt(b.style.top))
    .map(line => [...line.querySelectorAll(":scope > span > span")]
        .filter(span => span.className.includes("dyn-rule") === hints)
        .map(span => span.textContent).join("").replaceAll("\\u00a0", " "))"""

_READ_MARKS = """rows => rows
    .sort((a, b) => a.offsetTop - b.offsetTop)
    .flatMap((row, index) => row.querySelector("[class*=squiggly-]") ? [index + 1] : [])"""


class Workbench:
    def __init__(self, page, project):
        self.page = page
        self.project = project
        self.box = page.locator(".quick-input-widget")

    def open(self, name, text):
        (self.project / name).write_text(text)
        self.show(name, text)

    def show(self, name, text):
        self.press("F1")
        self.box.locator("input").fill(str(self.project / name))
        self.pick(Path(name).name)
        self.expect_text(text)

    def close_all(self):
        self.press("Escape", "Escape")
        self.run("Notifications: Clear All Notifications")
        tabs = self.page.locator(".tabs-container .tab")
        while count := tabs.count():
            self.run("View: Revert and Close Editor")
            self.wait_until(lambda: tabs.count() < count, "the editor to close")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text, delay=15):
        self.page.keyboard.type(text, delay=delay)

    def go_to(self, line):
        self.press("Control+Home", *["ArrowDown"] * (line - 1))

    def retype(self, line, text):
        self.go_to(line)
        self.press("Shift+End")
        self.type(text)

    def type_above(self, line, text):
        self.go_to(line)
        self.press("Control+Shift+Enter")
        self.type(text)

    def select(self, first, last):
        self.go_to(first)
        self.press(*["Shift+ArrowDown"] * (last - first), "Shift+End")

    def run(self, command):
        self.press("F1")
        self.box.locator("input").fill(f">{command}")
        # A longer title that begins alike comes first if it was used lately.
        self.pick(re.compile(rf"^{re.escape(command)}(?! \w)"))

    def row(self, text):
        """Waits for a row of the open list, and for the list to be up to date."""
        row = self.box.locator(".monaco-list-row", has_text=text).first
        row.wait_for()
        self.box.locator(".monaco-progress-container.active").wait_for(state="detached")
        return row

    def pick(self, text):
        self.row(text).click()

    def answer(self, prompt, text):
        self.box.get_by_text(prompt).first.wait_for()
        self.box.locator("input").fill(text)
        self.press("Enter")

    def hover(self):
        hover = self.page.locator(".monaco-hover:visible", has_text="Transform by example")
        self._press_until(hover, "Control+k", "Control+i")
        return hover.inner_text()

    def action_row(self, title):
        return self.page.locator(".action-widget .monaco-list-row", has_text=title).first

    def act(self, title):
        self._press_until(self.action_row(title), "Control+.")
        self.click_action(title)

    def click_action(self, title):
        # A transparent cover takes the clicks until the mouse has moved.
        box = self.action_row(title).bounding_box()
        x, y = box["x"] + 60, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y, steps=3)
        self.page.mouse.click(x, y)

    def act_and_apply(self, title):
        """An unsure rule asks first, and which rules are unsure is the ranking's business."""
        before, question = self.text(), self.box.locator(".monaco-list-row:visible", has_text="Cancel")
        self.act(title)
        self.wait_until(lambda: self.text() != before or question.count(), "the edit or a question")
        if question.count():
            self.pick("Apply")

    def lens(self, title):
        return self.page.locator(".codelens-decoration a", has_text=title)

    def click_lens(self, title):
        """VS Code drops a click while it renews a lens."""
        before = self.text()

        def applied():
            self.lens(title).click()
            return self._poll(lambda: self.text() != before, 5) or not self.lens(title).count()

        self.wait_until(applied, "the lens to apply")

    def copy_all(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press("Control+a", "Control+c")
        return self.page.evaluate("navigator.clipboard.readText()")

    def notification(self, text):
        toast = self.page.locator(".notification-toast", has_text=text).first
        toast.wait_for()
        return toast

    def expect_status(self, text):
        self.page.locator(".statusbar-item", has_text=text).wait_for()

    def lines(self, editor=_EDITOR, hints=False):
        return self.page.locator(f"{editor} .lines-content > .view-lines > .view-line").evaluate_all(
            _READ_LINES, hints
        )

    def text(self, editor=_EDITOR):
        return "\n".join(self.lines(editor))

    def marked_lines(self):
        """The numbers of the lines with a diagnostic."""
        return self.page.locator(f"{_EDITOR} .view-overlays > div").evaluate_all(_READ_MARKS)

    def expect_text(self, text, editor=_EDITOR):
        self._expect(lambda: self.text(editor), text)

    def expect_hints(self, *hints):
        self._expect(lambda: [hint.strip() for hint in self.lines(hints=True) if hint], list(hints))

    def expect_marks(self, *lines):
        self._expect(self.marked_lines, list(lines))

    def wait_until(self, condition, what, seconds=PATIENCE_SECONDS):
        assert self._poll(condition, seconds), f"Gave up waiting for {what}."

    def _expect(self, read, expected):
        self._poll(lambda: read() == expected, PATIENCE_SECONDS)
        assert read() == expected, f"Expected {expected!r}, and the screen shows {read()!r}."

    def _poll(self, condition, seconds):
        deadline = time.monotonic() + seconds
        while not (met := condition()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(100)
        return met

    def _press_until(self, result, *keys):
        """VS Code asks only once for a key, and the server may not have started yet."""

        def shown():
            self.press(*keys)
            try:
                result.wait_for(timeout=10_000)
            except PlaywrightTimeoutError:
                if self.page.locator(".action-widget").count():
                    self.press("Escape")
                return False
            return True

        self.wait_until(shown, str(result))
