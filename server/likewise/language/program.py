"""A program: steps over the lines of a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from likewise.language.lexer import SyntaxName, syntax_of
from likewise.language.node import Condition, Edit, Item, Node, Step
from likewise.language.scopes import Only, Sections
from likewise.language.steps import Each
from likewise.language.templates.substitution import Substitute
from likewise.language.templates.tree import Template


@dataclass(frozen=True, slots=True)
class Program(Node):
    steps: tuple[Step, ...]

    @property
    def linewise(self) -> bool:
        """Whether each line's result depends on that line alone."""
        return all(step.local for step in self.steps)

    @property
    def movable(self) -> bool:
        """Whether each line's result depends on the lines around it at most, and not on its place."""
        return all(step.movable for step in self.steps)

    def run(self, lines: Sequence[str]) -> list[Item]:
        """The output lines, each with the number of the input line that it came from."""
        items = [Item(line, number) for number, line in enumerate(lines)]
        for step in self.steps:
            items = step.run(items)
            if any("\n" in item.text for item in items):
                items = [Item(line, item.origin) for item in items for line in item.text.split("\n")]
        return items

    def output(self, lines: Sequence[str]) -> list[str]:
        if len(self.steps) == 1 and isinstance(self.steps[0], Each):
            return [
                line for text in self.steps[0].fates(lines) if text is not None for line in text.split("\n")
            ]
        return [item.text for item in self.run(lines)]

    def results(self, lines: Sequence[str]) -> Sequence[str | None]:
        """What becomes of each line, wherever it ends up: None if it goes, several lines if it splits."""
        if len(self.steps) == 1 and isinstance(self.steps[0], Each):
            return self.steps[0].fates(lines)
        results: list[str | None] = [None] * len(lines)
        for text, origin in self.run(lines):
            earlier = results[origin]
            results[origin] = text if earlier is None else f"{earlier}\n{text}"
        return results

    def doubts(self, text: str) -> bool:
        """Whether a step has to guess at this line."""
        for step in self.steps:
            if step.doubts(text):
                return True
            if isinstance(step, Each) and step is not self.steps[-1]:
                text = step.results([text])[0]
        return False

    def settled(self, context: str) -> "Program":
        return self.mapped(lambda node: node.settled(context) if isinstance(node, Node) else node)

    def for_file(self, path: str | None) -> "Program":
        """The program, told what a comment and a string are in a file of this name."""
        return self.in_syntax(syntax_of(path))

    def in_syntax(self, syntax: SyntaxName) -> "Program":
        if not any(isinstance(node, Template) for node in self.walk()):
            return self

        def told(node: object) -> object:
            if isinstance(node, Substitute):
                return replace(node, on_lines=False)
            return replace(node, syntax=syntax) if isinstance(node, Template) else node

        return Program(tuple(map(_on_lines, self.mapped(told).steps)))

    def english(self) -> str:
        sentences = [step.english() for step in self.steps] or ["change nothing"]
        text = ". Then ".join(sentences)
        return f"{text[0].upper()}{text[1:]}."

    def traits(self) -> tuple[str, ...]:
        return ()


def _on_lines(step: Step) -> Step:
    if isinstance(step, Each) and isinstance(step.edit, Substitute) and not step.otherwise:
        return replace(step, edit=replace(step.edit, on_lines=True))
    if isinstance(step, Only | Sections):
        return replace(step, steps=tuple(map(_on_lines, step.steps)))
    return step


def each_line(edit: Edit, when: Condition | None = None) -> Program:
    return Program((Each(edit, when),))
