"""Regions that the solver must find: connected values, and chaos construction."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, permutations

from satdoku import variants
from satdoku.plugins import Geometry, UsageError
from satdoku.rules.chaos import steps_between
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.lowering.whole_grid import equal
from satdoku_encoders.primitives import Auxiliary, Clause, Count, Every, Fact, Holds, Not, Primitive

# Reasoning about pairs of cells is many times quicker on hard puzzles, but grows with the
# square of the grid.
_MOST_CELLS_PAIRED = 100
_MOST_DISTANCES = 1_000_000
_NEVER = Not(Every(()))

Joined = Callable[[int, int], Fact]


def _earlier(facts: Sequence[Fact]) -> Generator[Primitive, None, list[Fact]]:
    """Returns, for each fact, one that is true exactly when an earlier one is."""
    earlier: list[Fact] = [_NEVER, *(Auxiliary() for _ in facts[1:])]
    for fact, (before, after) in zip(facts, pairwise(earlier), strict=False):
        yield Clause([Not(after), before, fact])
        yield Clause([after, Not(before)])
        yield Clause([after, Not(fact)])
    return earlier


def _reached(
    roots: Mapping[int, Fact], neighbours: Mapping[int, Sequence[int]], joined: Joined, steps: int
) -> Generator[Primitive, None, Mapping[int, Fact]]:
    """Returns, for each cell, a fact that is true only within so many steps of a root."""
    if len(roots) * steps > _MOST_DISTANCES:
        raise UsageError(f"a connected region among {len(roots):,} cells is too large to encode")
    near = roots
    for _ in range(steps):
        further = {cell: Auxiliary() for cell in near}
        for cell, is_reached in further.items():
            ways = [near[cell], *(Every([near[n], joined(n, cell)]) for n in neighbours[cell])]
            yield Clause([Not(is_reached), *ways])
            yield from (Clause([is_reached, Not(way)]) for way in ways)
        near = further
    return near


@lower_rule.register
def _connected_values(rule: variants.ConnectedValues, geometry: Geometry) -> Iterator[Primitive]:
    neighbours = rule.adjacency(geometry)
    inside = {cell: Holds(cell, rule.digits) for cell in neighbours}
    facts = list(inside.values())
    yield Count(facts, rule.size or 1, rule.size or len(facts))
    earlier = yield from _earlier(facts)
    roots = {
        cell: Every([inside[cell], Not(before)])
        for cell, before in zip(inside, earlier, strict=True)
    }
    steps = min(rule.size or len(facts), len(facts)) - 1
    reached = yield from _reached(roots, neighbours, lambda start, _: inside[start], steps)
    yield from (Clause([Not(inside[cell]), reached[cell]]) for cell in inside)


@lower_rule.register
def _chaos(rule: variants.ChaosConstruction, geometry: Geometry) -> Iterator[Primitive]:
    labels, size = rule.labels(geometry), rule.region_size(geometry)
    names = geometry.values[: len(labels) // size]
    yield from (Clause([Holds(label, names)]) for label in labels)
    seen = {}
    for name in names:
        seen[name] = yield from _earlier([Holds(label, [name]) for label in labels])
    for previous, name in pairwise(names):
        for label, is_seen in zip(labels, seen[previous], strict=True):
            yield Clause([Not(Holds(label, [name])), is_seen])

    def together(one: int, other: int) -> Fact:
        return equal(labels[one], labels[other])

    if len(labels) <= _MOST_CELLS_PAIRED:
        yield from _regions_by_pairs(together, size, geometry)
        return
    for name in names:
        inside = [Holds(label, [name]) for label in labels]
        yield Count(inside, size, size)
        for digit in geometry.values:
            places = [Every([fact, Holds(cell, [digit])]) for cell, fact in enumerate(inside)]
            yield Count(places, int(size == geometry.digit_count), 1)
    firsts = {
        cell: Every([Not(Every([Holds(label, [name]), seen[name][cell]])) for name in names])
        for cell, label in enumerate(labels)
    }
    neighbours = {cell: geometry.neighbours(cell) for cell in firsts}
    reached = yield from _reached(firsts, neighbours, together, size - 1)
    yield from (Clause([fact]) for fact in reached.values())


def _regions_by_pairs(together: Joined, size: int, geometry: Geometry) -> Iterator[Primitive]:
    """Says nothing of which label a region has, so what the solver learns holds for them all."""
    cells = geometry.grid_cells
    apart = {(a, b): steps_between(a, b, geometry) for a in cells for b in cells}
    near = {pair: together(*pair) for pair in permutations(cells, 2) if apart[pair] < size}
    for a, b in combinations(cells, 2):
        if (a, b) not in near:
            yield Clause([Not(together(a, b))])
            continue
        for digit in geometry.values:
            yield Clause([Not(near[a, b]), Not(Holds(a, [digit])), Not(Holds(b, [digit]))])
        for c in cells if apart[a, b] == 1 else ():
            if c not in (a, b):
                # Implied: no triangle has just two sides within a region.
                sides = near[a, b], near.get((a, c), _NEVER), near.get((b, c), _NEVER)
                for turn in range(3):
                    yield Clause([sides[turn], Not(sides[turn - 1]), Not(sides[turn - 2])])
    for a in cells:
        yield Count([near[a, b] for b in cells if (a, b) in near], size - 1, size - 1)
    yield from _short_paths(near, apart, size - 1, geometry)


def _short_paths(
    near: Mapping[tuple[int, int], Fact],
    apart: Mapping[tuple[int, int], int],
    longest: int,
    geometry: Geometry,
) -> Iterator[Primitive]:
    """Any two cells of a region are joined within it. Their paths' lengths differ by twos."""
    paths: dict[tuple[int, int, int], Auxiliary] = defaultdict(Auxiliary)

    def within(a: int, b: int, steps: int) -> Fact:
        if apart[a, b] > steps:
            return _NEVER
        if apart[a, b] == 1 or steps + 2 > longest:
            return near[a, b]
        return paths[min(a, b), max(a, b), steps]

    for a, b in near:
        for steps in range(apart[a, b], longest + 1, 2) if apart[a, b] > 1 else ():
            last_steps = [within(a, cell, steps - 1) for cell in geometry.neighbours(b)]
            yield Clause([Not(within(a, b, steps)), *last_steps])
            if a < b and steps + 2 <= longest:
                yield Clause([Not(within(a, b, steps)), within(a, b, steps + 2)])


def _counted_by(cell: int, extra: int, facts: Sequence[Fact], values: range) -> Count:
    """As many of the facts are true as the cell's digit plus `extra`."""
    shortfall = [Holds(cell, range(values[0], value)) for value in values[1:]]
    return Count([*facts, *shortfall], values[-1] + extra, values[-1] + extra)


@lower_rule.register
def _chaos_arrow(rule: variants.ChaosArrow, geometry: Geometry) -> Iterator[Primitive]:
    labels = rule.labels(geometry)
    runs = []
    for arm in rule.rays(geometry):
        links = [equal(labels[one], labels[other]) for one, other in pairwise(arm)]
        runs += [Every(links[:length]) for length in range(1, len(arm))]
    yield _counted_by(geometry.parse(rule.cell), rule.offset - 1, runs, geometry.values)


@lower_rule.register
def _chaos_count(rule: variants.ChaosCount, geometry: Geometry) -> Iterator[Primitive]:
    labels = rule.labels(geometry)
    first, *others = (labels[cell] for cell in rule.counted(geometry))
    alike = [equal(first, other) for other in others]
    yield _counted_by(geometry.parse(rule.cell), rule.offset - 1, alike, geometry.values)
