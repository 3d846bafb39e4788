"""The search for alternating chains.

Of two nodes with a strong link at least one is true, and of two with a weak link at most one. So
in a chain that alternates, from a strong link to a strong link, one of the ends is true. Whatever
both ends rule out can go.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from satdoku.explain.boards import cells_of
from satdoku.explain.candidates import Node
from satdoku.explain.techniques.worksheet import Worksheet

# Of chains with up to so many strong links, every one is found. Of the others, only the shortest.
_ALL_UP_TO = 3


class StrongLink(NamedTuple):
    one: Node
    other: Node
    # The number of the house where the digit has no other place. None within a cell.
    house: int | None


class AlternatingChain(NamedTuple):
    links: list[StrongLink]
    # Candidates, as the bits of one integer: a board for each digit.
    removes: int


def links_of_digit(grid: Worksheet, digit: int) -> list[StrongLink]:
    """Those between single cells and those between groups."""
    sight, places = grid.sight, grid.places[digit]
    return [
        StrongLink(Node(digit, one), Node(digit, other), house)
        for house in sight.houses
        if (own := places & sight.boards[house])
        for one, other in sight.halves(house, own)
    ]


def pairs_of_digit(grid: Worksheet, digit: int) -> list[StrongLink]:
    """Those between single cells, each in one house only."""
    sight, places = grid.sight, grid.places[digit]
    pairs = {own: at for at in sight.houses if (own := places & sight.boards[at]).bit_count() == 2}
    return [
        StrongLink(Node(digit, own & -own), Node(digit, own & own - 1), house)
        for own, house in pairs.items()
    ]


def links_in_cells(grid: Worksheet) -> Iterator[StrongLink]:
    for cell in cells_of(grid.with_candidates(2)):
        mask = grid.masks[cell]
        one, other = (mask & -mask).bit_length(), mask.bit_length()
        yield StrongLink(Node(one, 1 << cell), Node(other, 1 << cell), None)


def is_grouped(link: StrongLink) -> bool:
    return (link.one.cells | link.other.cells).bit_count() > 2


class LinkGraph:
    """It keeps to the candidates that there were when it was made."""

    def __init__(self, grid: Worksheet, links: Iterable[StrongLink]) -> None:
        self._check_time = grid.check_time
        numbers: dict[Node, int] = {}
        self._strong: list[list[tuple[int, int | None]]] = []
        for one, other, house in links:
            a = numbers.setdefault(one, len(numbers))
            b = numbers.setdefault(other, len(numbers))
            while len(self._strong) < len(numbers):
                self._strong.append([])
            self._strong[a].append((b, house))
            self._strong[b].append((a, house))
        self._nodes = list(numbers)
        of_digit: dict[int, list[tuple[int, int]]] = {}
        in_cell: dict[int, list[int]] = {}
        for number, (digit, cells) in enumerate(self._nodes):
            of_digit.setdefault(digit, []).append((number, cells))
            if not cells & cells - 1:
                in_cell.setdefault(cells, []).append(number)
        width, seen_by_all = len(grid.masks), grid.sight.seen_by_all
        every = sum([board << width * digit for digit, board in enumerate(grid.places)])
        pillar = sum([1 << width * digit for digit in range(len(grid.places))])
        # For each node: its weak links, and the candidates that it rules out.
        self._weak: list[list[int]] = []
        self._rules_out: list[int] = []
        for number, (digit, cells) in enumerate(self._nodes):
            seen = seen_by_all(cells)
            weak = [each for each, theirs in of_digit[digit] if theirs & seen == theirs]
            ruled_out = seen << width * digit
            if cells in in_cell:
                weak += in_cell[cells]
                weak.remove(number)
                ruled_out |= cells * pillar ^ cells << width * digit
            self._weak.append(weak)
            self._rules_out.append(ruled_out & every)
        # By the number of strong links to come, and by node: all that the far ends rule out,
        # given that the node is true, and given that it is false.
        self._if_true: list[list[int]] = []
        self._if_false: list[list[int]] = [[0] * len(numbers)]
        self._found: dict[int, list[AlternatingChain]] = {}

    def _extend(self) -> None:
        self._check_time()
        if_true, before = [], self._if_false[-1]
        for ruled_out, weak in zip(self._rules_out, self._weak, strict=True):
            for node in weak if self._if_true else ():
                ruled_out |= before[node]
            if_true.append(ruled_out)
        if_false = []
        for strong in self._strong:
            ruled_out = 0
            for node, _ in strong:
                ruled_out |= if_true[node]
            if_false.append(ruled_out)
        self._if_true.append(if_true)
        self._if_false.append(if_false)

    def reaches(self, length: int) -> bool:
        """Whether chains of so many strong links get anywhere that shorter ones do not."""
        while len(self._if_false) <= length:
            self._extend()
        return length <= _ALL_UP_TO or self._if_false[length] != self._if_false[length - 1]

    def chains(self, length: int) -> list[AlternatingChain]:
        """Those with so many strong links that remove something, each from one of its ends."""
        if length not in self._found:
            self.reaches(length)
            found: dict[tuple[int, ...], AlternatingChain] = {}
            ends = zip(self._rules_out, self._if_false[length], strict=True)
            for start, (near, far) in enumerate(ends):
                if targets := near & far:
                    for path, links in self._from(start, length, targets):
                        chain = AlternatingChain(links, near & self._rules_out[path[-1]])
                        found.setdefault(min(path, path[::-1]), chain)
            self._found[length] = list(found.values())
        return self._found[length]

    def _from(
        self, start: int, length: int, targets: int
    ) -> Iterator[tuple[tuple[int, ...], list[StrongLink]]]:
        if length <= _ALL_UP_TO:
            yield from self._paths((start,), length, targets, is_simple=True)
            return
        targets &= ~self._if_false[length - 1][start]
        while targets:
            path, links = next(self._paths((start,), length, targets, is_simple=False))
            yield path, links
            targets &= ~self._rules_out[path[-1]]

    def _paths(
        self, path: tuple[int, ...], length: int, targets: int, is_simple: bool
    ) -> Iterator[tuple[tuple[int, ...], list[StrongLink]]]:
        """Onward from a false node, to an end that rules out one of the targets."""
        if_true, if_false = self._if_true[length - 1], self._if_false[length - 1]
        for true, house in self._strong[path[-1]]:
            if not if_true[true] & targets or (is_simple and true in path):
                continue
            link = StrongLink(self._nodes[path[-1]], self._nodes[true], house)
            if length == 1:
                yield (*path, true), [link]
            for false in self._weak[true]:
                if if_false[false] & targets and not (is_simple and false in path):
                    onward = self._paths((*path, true, false), length - 1, targets, is_simple)
                    yield from ((whole, [link, *links]) for whole, links in onward)
