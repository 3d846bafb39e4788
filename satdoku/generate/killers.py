"""Cutting a full grid into cages that have no other solution. This runs in a worker."""

from collections.abc import Iterable
from random import Random

from satdoku.engine.live import LiveSolver
from satdoku.errors import LimitError
from satdoku.generate.grading import Reach, reach_of
from satdoku.generate.recipe import Recipe, images
from satdoku.model.puzzle import Puzzle
from satdoku.rules.cages import Cage

# Cells in a cage, by grade. One more is allowed where a cell would be left alone.
_LARGEST = {"easy": 2, "medium": 3, "hard": 3, "expert": 4, "extreme": 5, None: 4}
_MOST_RECUTS = 150
# A layout that is harder to decide is cut again.
_CONFLICTS = 20_000

# Each cell's cage.
_Layout = dict[int, frozenset[int]]


class _Cutter:
    def __init__(self, recipe: Recipe, solution: bytes, random: Random) -> None:
        self._recipe, self._solution, self._random = recipe, solution, random
        self._geometry = geometry = recipe.frame.geometry
        self._image = images(geometry, recipe.symmetry)
        self._largest = min(_LARGEST[recipe.grade], 5 if 6 < geometry.digit_count <= 9 else 3)
        caged = (rule.cells for rule in recipe.frame.rules if isinstance(rule, Cage))
        taken = {image for names in caged for name in names for image in self._turns(name)}
        self.cells = [cell for cell in geometry.grid_cells if cell not in taken]

    def _turns(self, name: str) -> list[int]:
        cell = self._geometry.parse(name)
        return [each for each, _ in self._images(cell, cell)] if cell < len(self._image) else []

    def _images(self, one: int, other: int) -> list[tuple[int, int]]:
        pairs = [(one, other)]
        while (pair := (self._image[pairs[-1][0]], self._image[pairs[-1][1]])) != pairs[0]:
            pairs.append(pair)
        return pairs

    def recut(self, layout: _Layout, cells: Iterable[int]) -> _Layout:
        """The layout with these cells' cages dissolved, and their cells joined anew."""
        turned = {each for cell in cells for each, _ in self._images(cell, cell)}
        loose = sorted({each for cell in turned for each in layout.get(cell, [cell])})
        layout = layout | {cell: frozenset([cell]) for cell in loose}
        edges = [(a, b) for a in loose for b in self._geometry.neighbours(a) if b in layout]
        self._random.shuffle(edges)
        for largest in self._largest, self._largest + 1:
            for one, other in edges:
                is_alone = len(layout[one]) == 1
                if is_alone or (largest == self._largest and self._random.random() < 0.1):
                    layout = self._joined(layout, one, other, largest) or layout
        return layout

    def _joined(self, layout: _Layout, one: int, other: int, largest: int) -> _Layout | None:
        joined = layout.copy()
        for a, b in self._images(one, other):
            cage = joined[a] | joined[b]
            if not len({self._solution[cell] for cell in cage}) == len(cage) <= largest:
                return None
            joined |= dict.fromkeys(cage, cage)
        return joined

    def puzzle(self, layout: _Layout) -> Puzzle:
        name, offset = self._geometry.name, self._geometry.offset
        return self._recipe.frame.with_rules(
            *(
                Cage(list(map(name, cage)), sum(self._solution[cell] + offset for cell in cage))
                for cage in sorted(map(sorted, set(layout.values())))
            )
        )

    def reach(self, layout: _Layout) -> Reach:
        """The cells at which the layout is not yet good, as open ones."""
        puzzle, grade = self.puzzle(layout), self._recipe.grade
        if grade in ("easy", "medium", "hard"):
            # What these techniques finish has one solution.
            return reach_of(puzzle, grade)
        with LiveSolver.load(puzzle, self._recipe.pair) as solver:
            solver.forbid(self._solution, puzzle.givens)
            try:
                other = solver.solve((), _CONFLICTS)
            except LimitError:
                return Reach(set(self.cells), False)
        if other is not None:
            return Reach({at for at, d in enumerate(other) if d != self._solution[at]}, False)
        return Reach(set(), True) if grade is None else reach_of(puzzle, grade)

    def around(self, layout: _Layout, cells: Iterable[int]) -> list[int]:
        """One of the cells, and its neighbours."""
        cell = self._random.choice(sorted(layout.keys() & cells) or self.cells)
        return [cell, *(each for each in self._geometry.neighbours(cell) if each in layout)]

    def alone(self, layout: _Layout) -> list[int]:
        """The cages of one cell that have a neighbour to join. Each is a given in disguise."""
        singles = (cell for cell, cage in layout.items() if len(cage) == 1)
        return [cell for cell in singles if layout.keys() & self._geometry.neighbours(cell)]


def killer(recipe: Recipe, solution: bytes, random: Random) -> Puzzle | None:
    cutter = _Cutter(recipe, solution, random)
    layout = cutter.recut({}, cutter.cells)
    best: tuple[_Layout, set[int]] | None = None
    for _ in range(_MOST_RECUTS):
        if alone := cutter.alone(layout):
            layout = cutter.recut(layout, cutter.around(layout, alone))
            continue
        reach = cutter.reach(layout)
        if not (reach.open_cells and layout):
            return cutter.puzzle(layout) if reach.has_grade else None
        # How far deduction gets is a measure of progress. How far two solutions differ is none.
        if best is None or recipe.grade is None or len(reach.open_cells) <= len(best[1]):
            best = layout, reach.open_cells
        layout = cutter.recut(best[0], cutter.around(*best))
    return None
