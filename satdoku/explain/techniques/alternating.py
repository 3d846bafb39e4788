"""Alternating chains, named by their shapes, from the skyscraper to the AIC."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, takewhile

from satdoku.explain.boards import cells_of
from satdoku.explain.candidates import Deduction, Node
from satdoku.explain.techniques.links import (
    AlternatingChain,
    LinkGraph,
    StrongLink,
    is_grouped,
    links_in_cells,
    links_of_digit,
    pairs_of_digit,
)
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.rules.base import Unit

_LINES = ("row", "column")
# Up to so many strong links, a chain of single cells goes before a shorter one with groups.
_LONGEST_UNGROUPED = 5
_CHAINS = ("x-chain", "xy-chain", "aic")


def _graph_of_digit(grid: Worksheet, digit: int) -> LinkGraph:
    return LinkGraph(grid, grid.of_digit(links_of_digit, digit))


def _graph(grid: Worksheet, grouped: bool = False) -> LinkGraph:
    kind = links_of_digit if grouped else pairs_of_digit
    links = [link for digit in grid.geometry.digits for link in grid.of_digit(kind, digit)]
    return LinkGraph(grid, [*links_in_cells(grid), *links])


def turbots(grid: Worksheet, shape: str) -> Iterator[Deduction]:
    """Two strong links on one digit: a skyscraper, a two-string kite or an empty rectangle."""
    for digit in grid.changed_digits(shape) if grid.is_small else ():
        for chain in grid.of_digit(_graph_of_digit, digit).chains(2):
            if _turbot(grid, *chain.links) == shape:
                yield from _deduction(grid, chain, shape)


def w_wings(grid: Worksheet) -> Iterator[Deduction]:
    for chain in grid.of_position(_graph).chains(3) if grid.is_small else ():
        first, middle, last = chain.links
        in_cells = first.house is None and last.house is None and middle.house is not None
        digits = [node.digit for link in chain.links for node in link[:2]]
        if in_cells and digits == digits[::-1] and digits[1] == digits[2]:
            yield from _deduction(grid, chain, "w-wing")


def x_chains(grid: Worksheet) -> Iterator[Deduction]:
    if grid.is_small and "aic" not in grid.chosen:
        digits = grid.geometry.digits
        yield from _shortest_first(grid, [grid.of_digit(_graph_of_digit, each) for each in digits])


def xy_chains(grid: Worksheet) -> Iterator[Deduction]:
    if grid.is_small and "aic" not in grid.chosen:
        yield from _shortest_first(grid, [LinkGraph(grid, links_in_cells(grid))])


def aics(grid: Worksheet) -> Iterator[Deduction]:
    """It finds X-chains and XY-chains too, so that a short chain goes before any long one."""
    if grid.is_small and not grid.takes_all:
        yield from _shortest_first(grid, [grid.of_position(_graph)], _LONGEST_UNGROUPED)
    if grid.is_small:
        yield from _shortest_first(grid, [_graph(grid, grouped=True)])


def _shortest_first(
    grid: Worksheet, graphs: list[LinkGraph], longest: int | None = None
) -> Iterator[Deduction]:
    pairs = sum([grid.with_candidates(2) << len(grid.masks) * d for d in grid.geometry.digits])
    for length in takewhile(lambda each: longest is None or each <= longest, count(2)):
        if not (graphs := [graph for graph in graphs if graph.reaches(length)]):
            return
        named = [(_shape(grid, each), each) for graph in graphs for each in graph.chains(length)]
        # First those that leave a single, and then the plainest.
        named.sort(key=lambda each: (not each[1].removes & pairs, _CHAINS.index(each[0])))
        for shape, chain in named:
            yield from _deduction(grid, chain, shape)


def _shape(grid: Worksheet, chain: AlternatingChain) -> str:
    links = chain.links
    digits = {node.digit for link in links for node in link[:2]}
    if len(digits) == 1 and "x-chain" in grid.chosen:
        return "x-chain"
    is_xy = all(link.house is None for link in links)
    ends_alike = links[0].one.digit == links[-1].other.digit
    if is_xy and "xy-chain" in grid.chosen and (ends_alike or "aic" not in grid.chosen):
        return "xy-chain"
    return "aic"


def _shared(grid: Worksheet, one: Node, other: Node) -> list[Unit]:
    return [grid.units[at] for at in grid.sight.around(one.cells | other.cells)]


def _house(grid: Worksheet, link: StrongLink) -> Unit:
    assert link.house is not None
    return grid.units[link.house]


def _turbot(grid: Worksheet, first: StrongLink, last: StrongLink) -> str | None:
    if (first.one.cells | first.other.cells) & (last.one.cells | last.other.cells):
        return None
    kinds = [_house(grid, link).kind for link in (first, last)]
    joints = {unit.kind for unit in _shared(grid, first.other, last.one)}
    lines = [link for link, kind in zip((first, last), kinds, strict=True) if kind in _LINES]
    if len(lines) == 1 and {*kinds} & {"box", "region"} and not is_grouped(lines[0]):
        return "empty-rectangle" if joints.intersection(_LINES) else None
    if len(lines) < 2:
        return None
    if kinds[0] != kinds[1]:
        return "two-string-kite" if joints.difference(_LINES) else None
    # With its roof in one line too, it would be an X-wing.
    is_level = any(unit.kind in _LINES for unit in _shared(grid, first.one, last.other))
    is_plain = not (is_grouped(first) or is_grouped(last) or is_level)
    return "skyscraper" if is_plain and joints.intersection(_LINES) else None


def _deduction(grid: Worksheet, chain: AlternatingChain, shape: str) -> Iterator[Deduction]:
    links, width = chain.links, len(grid.masks)
    targets = (divmod(each, width) for each in cells_of(chain.removes))
    remove = sorted((cell, digit) for digit, cell in targets if grid.places[digit] >> cell & 1)
    if not remove:
        return
    if shape == "empty-rectangle" and _house(grid, links[0]).kind in _LINES:
        links = [StrongLink(other, one, house) for one, other, house in reversed(links)]
    nodes = [node for link in links for node in link[:2]]
    needs = [
        (one.cells, ~(1 << one.digit - 1 | 1 << other.digit - 1))
        if house is None
        else (grid.sight.boards[house] & ~one.cells & ~other.cells, 1 << one.digit - 1)
        for one, other, house in links
    ]
    yield grid.elimination(
        list(dict.fromkeys(cell for node in nodes for cell in cells_of(node.cells))),
        partial(_reason, grid, shape, links, nodes),
        remove,
        needs=needs,
        nodes=nodes,
        shape=shape,
        # As many as a forcing chain would have steps.
        length=len(links) + 1,
    )


def _reason(grid: Worksheet, shape: str, links: list[StrongLink], nodes: list[Node]) -> str:
    def named(some: Iterable[Node], last: str = "and") -> str:
        return grid.names((cell for node in some for cell in cells_of(node.cells)), last)

    def claim(node: Node) -> str:
        return f"{named([node], 'or')} is {grid.symbol(node.digit)}"

    start, end, inner = nodes[0], nodes[-1], nodes[1:-1]
    digit = grid.symbol(start.digit)
    either = f"At least one of {named([start, end])} is {digit}"
    if shape in _CHAINS:
        steps = [
            claim(link.other) + ("" if link.house is None else f" (in {_house(grid, link).name})")
            for link in links
        ]
        kind = "neither {} nor {}" if start.cells.bit_count() == 2 else "none of {}"
        cells = list(map(grid.name, cells_of(start.cells)))
        unless = f"{cells[0]} is not {digit}"
        if cells[1:]:
            unless = f"{kind.format(*cells if len(cells) == 2 else [named([start])])} is {digit}"
        if start.digit != end.digit:
            either = f"Either {claim(start)} or {claim(end)}"
        elif start == end:
            either = f"Therefore {claim(start)}"
        return f"If {unless}, then {', then '.join(steps)}: {_notation(grid, links)}. {either}"
    if shape == "w-wing":
        other, house = grid.symbol(inner[0].digit), _house(grid, links[1]).name
        return (
            f"{named([start, end])} are each {digit} or {other}. They cannot both be {other}, "
            f"since they see {named(inner[1:3])}, the strong link on {other} in {house}. {either}"
        )
    first, last = (_house(grid, link).name for link in links)
    units = _shared(grid, *inner)
    joint = min(units, key=lambda unit: (unit.kind in _LINES) == (shape == "two-string-kite")).name
    if shape == "skyscraper":
        return (
            f"In {first} and in {last}, {digit} has just two places. The base, {named(inner)}, "
            f"lies in {joint} and holds at most one. Then one of the roof cells "
            f"{named([start, end])} is {digit}"
        )
    if shape == "two-string-kite":
        return (
            f"The strings are the strong links on {digit} in {first} and {last}. Their ends "
            f"{named(inner)} share {joint}, which holds only one {digit}. {either}"
        )
    return (
        f"In {first}, {digit} lies in {named([start], 'or')}, or else in {joint}. In that case "
        f"{named(inner[1:])} is not {digit}, and by the strong link in {last}, {claim(end)}. "
        f"{either}"
    )


def _notation(grid: Worksheet, links: list[StrongLink]) -> str:
    """Eureka's, in which = is a strong link and - a weak one."""

    def spelled(link: StrongLink) -> str:
        one, other = (",".join(map(grid.name, cells_of(node.cells))) for node in link[:2])
        digit = grid.symbol(link.one.digit)
        if link.house is None:
            return f"({digit}={grid.symbol(link.other.digit)}){one}"
        return f"({digit}){one}={other}"

    return " - ".join(map(spelled, links))
