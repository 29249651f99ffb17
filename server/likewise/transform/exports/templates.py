"""Templates as plain regexes, for tools that have no recursion and take a line at a time."""

import re
from dataclasses import replace

from likewise.language.conditions import Not, all_of
from likewise.language.lowering import as_regexes
from likewise.language.node import Node
from likewise.language.pattern_tree import KEEP, SKIP, Reference, parse, walk
from likewise.language.patterns import NESTING, Pattern, uncaptured
from likewise.language.program import Program
from likewise.language.rewrite import Capture, Rewrite
from likewise.language.steps import Each, Keep
from likewise.language.templates.substitution import Fits, Substitute, regex_of
from likewise.transform import bulk
from likewise.transform.exports.common import InexpressibleError, alternatives_of, no_regex

_INDENTATION = re.compile(r"\^(?P<spaces>(?: |\[ \\t\])\*\+)\\K")


def without_templates(program: Program, context: str) -> tuple[Program, str]:
    """A program that does the same on the context, and a sentence on where else it would not, if anywhere."""
    nodes = [node for node in program.walk() if isinstance(node, Substitute | Fits)]
    if not nodes:
        return program, ""
    plain = as_regexes(program.mapped(_as_filter)).mapped(_with_plain_pattern)
    if any(isinstance(node, Substitute) for node in plain.walk()):
        raise no_regex()
    edits = [node for node in nodes if isinstance(node, Substitute)]
    limits = {
        "a match, a string or a comment that spans lines": any(
            edit.spans_lines and not edit.deletes_lines for edit in edits
        ),
        "a match inside another": not all(edit.is_one_regex for edit in edits),
    }
    if any(limits.values()) and not context.strip():
        raise InexpressibleError(f"it would miss {_either(limits)}, and there is no text to check for one")
    limits[f"brackets that nest more than {NESTING} deep"] = any(
        "(?&brackets)" in regex_of(node.pattern, "line") for node in nodes
    )
    if bulk.apply(plain, context) != bulk.apply(program, context):
        raise InexpressibleError(f"the text holds {_either(limits) or 'a match that spans lines'}")
    return plain, f"Unlike the rule, this does not see {_either(limits)}." if any(limits.values()) else ""


def _either(limits: dict[str, bool]) -> str:
    return ", or ".join(limit for limit, holds in limits.items() if holds)


def _as_filter(node: object) -> object:
    match node:
        case Each(Substitute(pattern, on_lines=True) as edit, when, None) if edit.deletes_lines:
            return Keep(Not(all_of(when, Fits(pattern)) if when else Fits(pattern)))
    return node


def _with_plain_pattern(node: object) -> object:
    r"""Has the text to pass over come first, and captures the indentation that `\K` leaves out."""
    if isinstance(node, Pattern):
        return replace(node, source=_with_skips_first(node.source))
    if not isinstance(node, Node) or not isinstance(pattern := getattr(node, "pattern", None), Pattern):
        return node
    found = _INDENTATION.search(pattern.source)
    if not found or pattern.source.count(KEEP.source) > 1:
        return node
    before, after = pattern.source[: found.start()], pattern.source[found.end() :]
    if not isinstance(node, Rewrite):
        return replace(node, pattern=Pattern(f"{before}^{found['spaces']}{after}"))  # type: ignore[call-arg]
    if any(capture.group == 0 for capture in node.captures()) or uncaptured(before) != before:
        return node
    after = re.sub(r"\\(.)", lambda one: f"\\{int(one[1]) + 1}" if one[1] in "12345678" else one[0], after)
    pieces = (
        piece if isinstance(piece, str) else replace(piece, group=piece.group + 1) for piece in node.pieces
    )
    return replace(
        node, pattern=Pattern(f"{before}^({found['spaces']}){after}"), pieces=(Capture(1), *pieces)
    )


def _with_skips_first(source: str) -> str:
    branches = alternatives_of(source)
    skips = [branch for branch in branches if branch.endswith(SKIP.source)]
    if not skips or branches[0] in skips:
        return source
    sought = "|".join(branch for branch in branches if branch not in skips)
    if re.match(r"(?:\(\?<!\\w\))?(?![r#])\w(?![*?{])", sought) and len(branches) - len(skips) == 1:
        return "|".join([*skips, sought])  # No string or comment begins as it does.
    if any(isinstance(term, Reference) for term in walk(parse(sought))):
        raise InexpressibleError("it cannot both pass over comments and match a hole twice")
    guard = uncaptured(sought).replace(KEEP.source, "")
    return "|".join([*(f"(?!{guard}){skip}" for skip in skips), sought])
