"""A full grid on which clues are proposed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Rule

# The clue on these cells, if there is one.
Maker = Callable[[list[str]], Rule | None]
# Rows down, and columns to the right.
_Step = tuple[int, int]

_STEPS = [(down, right) for down, right in product((-1, 0, 1), repeat=2) if down or right]


class Sketch(NamedTuple):
    geometry: Geometry
    solution: bytes
    random: Random
    # The box or jigsaw region of each cell that has one, by the cell's name.
    regions: Mapping[str, str]

    def value(self, name: str) -> int:
        return self.solution[self.geometry.parse(name)] + self.geometry.offset

    def admits(self, clue: Rule) -> bool:
        try:
            clue.validate(self.geometry)
        except InputError:
            return False
        return True

    def obeys(self, clue: Rule) -> bool:
        return self.admits(clue) and clue.holds(self.solution, self.geometry)

    def lines(self, make: Maker) -> Iterator[Rule]:
        """True clues on lines that neither cross themselves nor turn by more than a right angle."""
        longest = min(self.geometry.size - 1, 7)
        return self._grown(make, _STEPS, range(3, max(longest, 4) + 1), rounds=5, tries=60)

    def areas(self, make: Maker, fewest: int = 2) -> Iterator[Rule]:
        """True clues on a few cells, each of which shares an edge with the next."""
        steps = [step for step in _STEPS if 0 in step]
        return self._grown(make, steps, range(fewest, fewest + 3), rounds=2, tries=20)

    def _grown(
        self, make: Maker, steps: list[_Step], lengths: range, rounds: int, tries: int
    ) -> Iterator[Rule]:
        geometry, random = self.geometry, self.random
        for start in [*geometry.grid_cells] * rounds:
            path, longest = [geometry.position(start)], random.choice(lengths[1:])
            for _ in range(tries):
                # Two cells at once, since a palindrome or a renban may not hold in between.
                longer = self._extended(path, steps)
                longer = random.choice([longer, self._extended(longer, steps)])
                if not len(path) < len(longer) <= longest:
                    continue
                clue = make([geometry.name(geometry.cell(*place)) for place in longer])
                if clue is not None and self.obeys(clue):
                    path = longer
                    yield from [clue] if len(path) in lengths else ()

    def _extended(self, path: Sequence[_Step], steps: list[_Step]) -> list[_Step]:
        """With one more cell at either end, if a random step finds room. Most go straight on."""
        way = self.random.choice((1, -1))
        *rest, (row, column) = path = list(path[::way])
        ahead = (row - rest[-1][0], column - rest[-1][1]) if rest else (0, 0)
        onward = [step for step in steps if step[0] * ahead[0] + step[1] * ahead[1] >= 0]
        weights = [(1 if all(step) else 3) * (3 if step == ahead else 1) for step in onward]
        ((down, right),) = self.random.choices(onward, weights)
        end = row + down, column + right
        crosses = {(row + down, column), (row, column + right)} <= {*path}
        has_room = self.geometry.contains(*end) and end not in path and not crosses
        return ([*path, end] if has_room else path)[::way]
