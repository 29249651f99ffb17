"""Types into a buffer, with no protocol in between."""

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Buffer
from likewise.editing.document import Change, Position
from tests.lsp.editor import Text


def as_change(change):
    start, end = (Position(*change["range"][side].values()) for side in ("start", "end"))
    return Change(change["text"], start, end)


class Typist(Text):
    def __init__(self, text, encoding="utf-16", path=None):
        super().__init__(text, encoding)
        self.buffer, self.time = Buffer(text, 0, encoding, path), 0.0

    def change(self, changes):
        super().change(changes)
        self.time += 0.1
        self.buffer.change(map(as_change, changes), self.buffer.live.version + 1, self.time)

    def advisor(self):
        return Advisor(self.buffer.snapshot(), dict, None)
