"""The reference matcher (section 3.3): links "it", "them" and "that comma" to what came before."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from likewise.instruction.actions.effects import Arguments
from likewise.instruction.grammar.meanings import IT, LINE, THERE, Noun, Test
from likewise.instruction.parameters import Call

_EDGES = {"starts": "at start", "ends": "at end"}


class Linked(NamedTuple):
    """A call's arguments without anaphors. `guards` must hold of the lines that it works on."""

    arguments: Arguments
    guards: tuple[Noun, ...]
    focus: Noun
    absorbed: bool


def linked(call: Call, focus: Noun, condition: Test | None, trailing: bool) -> Iterator[tuple[float, Linked]]:
    """`focus` is the output of the step before. A condition is `absorbed` where it picks spans, not lines."""
    for cost, antecedent, absorbed in _antecedents(call, focus, condition, trailing):
        arguments = {name: _substituted(value, antecedent) for name, value in call.arguments.items()}
        if "target" not in arguments:
            arguments["target"] = _implied_target(call, antecedent, arguments)
        elif antecedent.found and _may_lie_in(arguments["target"], antecedent):
            arguments["target"] = arguments["target"]._replace(container=antecedent)
        elif condition and not trailing:
            arguments["target"] = _specified(arguments["target"], condition)
        guards = _distributed(arguments, call)
        if guards is None:
            continue
        target = principal(arguments)
        test = _about_spans(condition, target) if condition and not absorbed else None
        if test and not trailing and not test.positional and condition and condition.nouns[0].sort == "it":
            test = None
        if test:
            if (
                target.sort == "literal"
                and test.relation == "is"
                and test.nouns[0].place
                and not test.negated
            ):
                yield (
                    cost,
                    Linked(with_principal(arguments, target.inside(test.nouns[0])), guards, antecedent, True),
                )
                continue
            placed = target.place or (target.sort == "field" and target.name)
            narrowed = with_principal(
                arguments,
                Noun("text", tests=(test._replace(quality=test.quality or "all of it"),), container=target)
                if placed
                else target.tested(test),
            )
            extra = 0.7 * (target.sort == "literal" and not test.positional)
            extra += 0.6 * bool(placed and target.name == "word" and call.entry.action.family == "delete")
            yield cost + extra, Linked(narrowed, guards, antecedent, True)
        elif condition and trailing and (holder := _holder(condition, target)):
            yield cost, Linked(with_principal(arguments, target.inside(holder)), guards, antecedent, True)
            continue
        if not (test and test.positional):
            yield cost + 0.5 * bool(test), Linked(arguments, guards, antecedent, absorbed)


def principal(arguments: Arguments) -> Noun:
    """The noun that an action works on: its target, or what an insertion stands next to."""
    position: Test | None = arguments.get("position")
    target: Noun = arguments["target"]
    return position.nouns[-1] if position and "text" in arguments and target == LINE else target


def with_principal(arguments: Arguments, noun: Noun) -> Arguments:
    position: Test | None = arguments.get("position")
    if position and "text" in arguments and arguments["target"] == LINE:
        return {**arguments, "position": position._replace(nouns=(*position.nouns[:-1], noun))}
    return {**arguments, "target": noun}


def edge_of(condition: Test | None) -> str:
    """The end of the line at which a condition finds something missing, if any."""
    return _edge(condition, False) if condition else ""


def _edge(test: Test, negated: bool) -> str:
    negated = negated != test.negated
    inner = (_edge(part, negated) for part in test.parts)
    return negated * {"starts": "start", "ends": "end"}.get(test.relation, "") or next(
        filter(None, inner), ""
    )


def _antecedents(
    call: Call, focus: Noun, condition: Test | None, trailing: bool
) -> Iterator[tuple[float, Noun, bool]]:
    mentioned = _mentioned(condition) if condition and not trailing and focus == LINE else None
    uses_it = any(_has_anaphor(value) for value in call.arguments.values())
    counted = condition.parts[0] if condition and condition.relation == "whose" else None
    if counted and counted.relation == "count" and uses_it and call.arguments.get("target", LINE).plural:
        yield 0.3, counted.nouns[0]._replace(every=True, plural=True), False
    if mentioned is None or condition is None:
        written = focus.sort == "literal" and focus.every and not focus.found
        if written and uses_it and not call.arguments.get("target", LINE).plural:
            yield -0.1, LINE, False
        yield 0, focus, False
        if uses_it and not focus.names_lines:
            yield 1.0, LINE, False
        return
    subject, test, family = condition.nouns[0], condition.parts[0], call.entry.action.family
    if not subject.names_lines and subject != IT:
        if uses_it:
            yield 0, mentioned, mentioned != subject
        yield float(uses_it), LINE, False
        return
    if not uses_it:
        yield 0, LINE, False
        return
    if call.arguments.get("target", LINE).name == "word" and mentioned.sort != "text":
        yield 0, LINE, False
        return
    literal = mentioned.sort in ("literal", "group")
    likely = (
        subject == THERE
        or call.arguments.get("target", LINE)[:2] == ("it", "that")
        or family == "replace"
        or (family == "delete" and literal and test.relation == "ends")
        or (family not in ("delete", "insert") and not literal and "print" not in call.verb)
    )
    yield float(not likely), mentioned, False
    yield float(likely), LINE, False


def _mentioned(condition: Test) -> Noun | None:
    """The span that a condition brings up: the comma in "if it ends with a comma"."""
    if condition.relation != "whose" or condition.negated:
        return None
    subject, test = condition.nouns[0], condition.parts[0]
    if not subject.names_lines and subject != IT:
        return (
            subject if subject.place or (subject.sort == "field" and subject.name) else subject.tested(test)
        )
    if test.negated or test.relation not in ("contains", "starts", "ends"):
        return None
    noun: Noun = _substituted(test.nouns[0], LINE)
    if noun.sort == "group":
        noun = noun._replace(
            tests=noun.members[-1].tests, members=tuple(member._replace(tests=()) for member in noun.members)
        )
    return noun.tested(Test(_EDGES[test.relation], (LINE,))) if test.relation in _EDGES else noun


def _specified(target: Noun, condition: Test) -> Noun:
    """ "The comma", after "if it ends with a comma", is that comma."""
    mentioned = _mentioned(condition)
    if mentioned is None or target.tests or target.place or not (target.container or LINE).names_lines:
        return target
    if (mentioned.sort, mentioned.name) == (target.sort, target.name) and not target.names_lines:
        return mentioned if target.definite or mentioned.sort == "kind" else target
    for test in mentioned.tests:
        if test.relation == "contains" and test.nouns[0][:2] == target[:2]:
            return test.nouns[0].inside(mentioned._replace(tests=(), every=True))
    return target


def _about_spans(condition: Test, target: Noun) -> Test | None:
    """The condition as a test of each span, if its subject is the target."""
    if condition.relation != "whose" or target.names_lines or target.sort == "text":
        return None
    subject, test = condition.nouns[0], condition.parts[0]
    if subject.sort != "it" and (subject[:2] != target[:2] or subject.place):
        return None
    return test.opposite() if condition.negated else test


def _may_lie_in(target: Noun, found: Noun) -> bool:
    """After "find the price", "the $" is the one in the price."""
    return not (target.names_lines or found.names_lines or target.container or target[:2] == found[:2])


def _holder(condition: Test, target: Noun) -> Noun | None:
    """The words that "unless the word starts with X" leaves to work in."""
    subject = condition.nouns[0] if condition.relation == "whose" else LINE
    if subject[:2] != ("kind", "word") or not (subject.plain and subject.definite) or target.names_lines:
        return None
    return subject._replace(every=True).tested(
        condition.parts[0].opposite() if condition.negated else condition.parts[0]
    )


def _implied_target(call: Call, focus: Noun, arguments: Arguments) -> Noun:
    """With no target, an action works on its area, on the spans just found, or on the line."""
    if "area" in arguments and "position" not in arguments:
        area: Noun = arguments.pop("area")
        return area
    return focus if focus.delimiter or focus.names_lines or focus.found else LINE


def _distributed(arguments: Arguments, call: Call) -> tuple[Noun, ...] | None:
    """Moves the area and the exception onto the principal noun, and returns the nouns that pick lines."""
    if (
        (text := arguments.pop("text scope", None))
        and arguments["target"] == LINE
        and "position" not in arguments
    ):
        arguments["target"] = text
    guards = [arguments.pop("scope")] if "scope" in arguments else []
    if area := arguments.pop("area", None):
        noun = principal(arguments)
        if noun.names_lines and not noun.plain:
            return None
        arguments.update(with_principal(arguments, area if noun.names_lines else noun.inside(area)))
    if restriction := arguments.pop("restriction", None):
        noun = principal(arguments)
        if restriction.relation == "except" and (restriction.nouns[0].names_lines or noun.names_lines):
            other = restriction.nouns[0]
            if other.names_lines or other.sort == "one":
                guards.append(LINE.tested(restriction))
            else:
                arguments.update(
                    with_principal(arguments, Noun("text", tests=(restriction,), container=noun))
                )
        elif restriction.relation == "place":
            if noun.place or noun.names_lines:
                return None
            arguments.update(with_principal(arguments, noun._replace(place=restriction.nouns[0].place)))
        elif noun.names_lines and restriction.positional:
            return None
        else:
            arguments.update(with_principal(arguments, noun.tested(restriction)))
    return tuple(guards)


def _has_anaphor(value: object) -> bool:
    if isinstance(value, Noun):
        return (
            value.sort == "it"
            or _has_anaphor(value.container)
            or any(map(_has_anaphor, value.members + value.tests))
        )
    return isinstance(value, Test) and any(map(_has_anaphor, value.nouns))


def _substituted(value: Any, antecedent: Noun) -> Any:
    if isinstance(value, Test):
        return value._replace(nouns=tuple(_substituted(noun, antecedent) for noun in value.nouns))
    if not isinstance(value, Noun):
        return value
    if value.sort == "it":
        return antecedent
    if value[:2] == ("text", "rest") and value.plain and antecedent.place and not antecedent.names_lines:
        return Noun("text", tests=(Test("except", (antecedent,)),))
    if (
        value.sort == "one"
        and not value.container
        and antecedent.sort in ("field", "kind")
        and not (antecedent.sort == "field" and antecedent.name)
    ):
        value = antecedent._replace(place=value.place, tests=value.tests, every=value.every)
    if value.sort == "field" and not value.delimiter and antecedent.delimiter:
        value = value._replace(delimiter=antecedent.delimiter)
    if not (value.container or value.members or value.tests):
        return value
    container = _substituted(value.container, antecedent)
    if container and container[:2] == value[:2] and value.container.sort == "it" and value.plain:
        return container
    tests = tuple(
        _substituted(test, LINE) if test.relation in _EDGES.values() else test for test in value.tests
    )
    members = tuple(_substituted(member, antecedent) for member in value.members)
    return value._replace(container=container, members=members, tests=tests)
