"""Paths through the DAG of an output, intersected with other outputs without building their product.

A node is an offset in the first output. A state adds the offsets that a path has reached in the other
outputs; only states that some path reaches exist, so the cost is about linear in the examples.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Protocol, TypeVar

_STATES_PER_NODE = 24
State = tuple[int, ...]


class Arc(Protocol):
    """Covers `first[out_start:out_end]`, and makes `values[i]` for the i-th other output."""

    @property
    def out_start(self) -> int: ...
    @property
    def out_end(self) -> int: ...
    @property
    def cost(self) -> float: ...
    @property
    def values(self) -> Sequence[str | None]: ...


A = TypeVar("A", bound=Arc)


def k_best(
    arcs: Sequence[A], length: int, others: Sequence[str], k: int
) -> list[tuple[float, tuple[A, ...]]]:
    """The cheapest paths that spell the first output, of this length, and all the others."""
    paths: dict[int, dict[State, list[tuple[float, tuple[A, ...]]]]] = defaultdict(lambda: defaultdict(list))
    paths[0][(0,) * len(others)].append((0.0, ()))
    for node, leaving in _by_node(arcs):
        reached = [(state, sorted(found, key=itemgetter(0))[:k]) for state, found in paths[node].items()]
        for state, best in sorted(reached, key=lambda entry: entry[1][0][0])[:_STATES_PER_NODE]:
            for rank, (arc, following) in enumerate(_moves(leaving, state, others)):
                share = best[: max(2, 2 * k // (rank + 2))]
                paths[arc.out_end][following] += [(cost + arc.cost, (*path, arc)) for cost, path in share]
    return sorted(paths[length][tuple(map(len, others))], key=itemgetter(0))[:k]


def survivors(arcs: Sequence[A], length: int, others: Sequence[str]) -> list[bool]:
    """Whether each arc lies on a path of the intersection: the paper's label for a link."""
    reached: dict[int, set[State]] = defaultdict(set, {0: {(0,) * len(others)}})
    taken = []
    for node, leaving in _by_node(arcs):
        for state in sorted(reached[node])[: _STATES_PER_NODE**2]:
            for arc, following in _moves(leaving, state, others):
                reached[arc.out_end].add(following)
                taken.append((arc, state, following))
    finishing, alive = {(length, tuple(map(len, others)))}, set()
    for arc, state, following in reversed(taken):
        if (arc.out_end, following) in finishing:
            finishing.add((arc.out_start, state))
            alive.add(id(arc))
    return [id(arc) in alive for arc in arcs]


def slacks(arcs: Sequence[Arc], length: int) -> list[float]:
    """How much dearer than the best path the best path through each arc is."""
    forward = defaultdict(lambda: float("inf"), {0: 0.0})
    backward = defaultdict(lambda: float("inf"), {length: 0.0})
    ordered = sorted(arcs, key=lambda arc: arc.out_start)
    for arc in ordered:
        forward[arc.out_end] = min(forward[arc.out_end], forward[arc.out_start] + arc.cost)
    for arc in reversed(ordered):
        backward[arc.out_start] = min(backward[arc.out_start], backward[arc.out_end] + arc.cost)
    return [forward[arc.out_start] + arc.cost + backward[arc.out_end] - forward[length] for arc in arcs]


def _by_node(arcs: Sequence[A]) -> list[tuple[int, list[A]]]:
    leaving = defaultdict(list)
    for arc in sorted(arcs, key=lambda arc: (arc.out_start, arc.cost)):
        leaving[arc.out_start].append(arc)
    return list(leaving.items())


def _moves(arcs: Sequence[A], state: State, others: Sequence[str]) -> Iterator[tuple[A, State]]:
    for arc in arcs:
        following = []
        for output, offset, value in zip(others, state, arc.values, strict=False):
            if value is None or not output.startswith(value, offset):
                break
            following.append(offset + len(value))
        else:
            yield arc, tuple(following)
