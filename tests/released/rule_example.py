"""The examples of docs/extending-rules.md in release 0.1.0, unchanged."""

from dataclasses import dataclass
from math import prod

import satdoku
from satdoku.variants import Condition, Rule, parse_cell
from satdoku_encoders.primitives import AllDifferent, Automaton


@dataclass(frozen=True)
class ProductCage(Rule):
    """Different digits with this product."""

    name = "product cage"
    cells: tuple[str, ...]
    product: int

    def at(self, size):
        return tuple(parse_cell(name, size) for name in self.cells)

    def validate(self, size):
        self.at(size)  # Raises InputError for a cell outside the grid.

    def describe(self):
        return f"the product cage of {self.product} at {self.cells[0]}"

    def groups(self, size):
        return [self.at(size)]

    def conditions(self, size):
        yield Condition(self.at(size), lambda digits: prod(digits) == self.product, gist=prod)

    def lower(self, size):
        yield AllDifferent(self.at(size))
        yield Automaton(
            self.at(size),
            starts=[self.product],
            step=lambda rest, digit: None if rest % digit else rest // digit,
            accepts=lambda rest: rest == 1,
        )


puzzle = satdoku.Puzzle.blank(4).with_rules(ProductCage(("r1c1", "r1c2", "r2c1"), 8))
assert satdoku.solve(puzzle).status == "multiple"

every_grid = satdoku.count(satdoku.Puzzle.blank(4), list=True).solutions
expected = {grid for grid in every_grid if puzzle.rules[-1].holds(grid.cells, 4)}
for backend in ("cadical153", "cpsat"):
    assert set(satdoku.count(puzzle, list=True, backend=backend).solutions) == expected
