"""The pattern of a step, drawn on its pencil marks: two sets, or a chain with its links."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product
from math import dist

from satdoku.display.svg.canvas import GREY, Point, disc, stroke, toward

# A cell and a digit.
Mark = tuple[int, int]

# The second has a rim, to stay apart in grey.
FIRST_SET, SECOND_SET = "#b5d4ff", "#9be3a8"
_BOW, _PIECES = 0.13, 40


class Pattern:
    def __init__(self, sets: Sequence[Collection[Mark]], nodes: Sequence[Collection[Mark]]) -> None:
        self._nodes = nodes
        self._sides = {mark: at % 2 for at, marks in enumerate(sets or nodes) for mark in marks}
        # Where its marks were drawn.
        self.spots: dict[Mark, Point] = {}
        self._radius = 0.0

    def beneath(self, mark: Mark, at: Point, radius: float) -> Iterator[str]:
        if mark in self._sides:
            self.spots[mark], self._radius = at, radius + 0.5
            look = (SECOND_SET, GREY) if self._sides[mark] else (FIRST_SET, "none")
            yield disc(at, self._radius, *look, width=0.8)

    def links(self, colour: str) -> Iterator[str]:
        """Strong ones are solid, and weak ones dashed. The cells of one node are tied together."""
        nodes = [sorted(self.spots[m] for m in node if m in self.spots) for node in self._nodes]
        for one, other in (pair for node in nodes for pair in pairwise(node)):
            ends = toward(one, other, self._radius), toward(other, one, self._radius)
            yield f'<g opacity="0.35">{stroke([ends], GREY, 4)}</g>'
        for at, (first, second) in enumerate(pairwise(nodes)):
            if first and second:
                start, end = min(product(first, second), key=lambda pair: dist(*pair))
                line = stroke([self._arc(start, end)], colour, 1.6, "4 3" if at % 2 else "")
                yield f'<g opacity="0.85">{line}</g>'

    def _arc(self, start: Point, end: Point) -> list[Point]:
        """It bows, to keep off the same digit in the cells between."""
        across, down, length = end[0] - start[0], end[1] - start[1], dist(start, end) or 1
        bow = 4 * min(max(_BOW * length, 9), 16) / length
        shares = [piece / _PIECES for piece in range(_PIECES + 1)]
        points = [
            (
                start[0] + t * (across + bow * (1 - t) * down),
                start[1] + t * (down - bow * (1 - t) * across),
            )
            for t in shares
        ]
        return [at for at in points if min(dist(at, start), dist(at, end)) > self._radius] or [
            start
        ]
