"""One pattern of clues, copied to several places."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Rule
from satdoku.rules.clue import Clue
from satdoku.rules.composite.logic import And, Composite
from satdoku.rules.fields import Cell, Cells

MOST_COPIES = 100_000


@dataclass(frozen=True)
class Replicate(And):
    """The rules hold when moved from the origin to each of the targets."""

    name = "replicate"
    targets: Cells
    origin: Cell = "r1c1"

    def parts(self, geometry: Geometry) -> Sequence[Rule]:
        top, left = geometry.position(geometry.parse(self.origin))
        moves = [
            partial(_moved_cell, geometry, row - top, column - left)
            for row, column in map(geometry.position, geometry.parse_all(self.targets))
        ]
        return [moved(rule, move) for move in moves for rule in self.rules]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if clue_count(self) > MOST_COPIES:
            yield f"it makes more than {MOST_COPIES:,} clues"
        # A copy that cannot be made is a fault of this rule, and must bear its name.
        self.parts(geometry)

    def describe(self) -> str:
        return f"the copies of {self._first()}"


def clue_count(rule: Rule) -> int:
    count = sum(map(clue_count, rule.rules)) + 1 if isinstance(rule, Composite) else 1
    return count * len(rule.targets) if isinstance(rule, Replicate) else count


def _moved_cell(geometry: Geometry, down: int, right: int, name: str) -> str:
    for cell in geometry.moves_from(geometry.parse(name), [(down, right)]):
        return geometry.name(cell)
    raise InputError(f"a copy of {name} falls outside the grid")


def moved(rule: Rule, move: Callable[[str], str]) -> Rule:
    if isinstance(rule, Replicate):
        return replace(rule, targets=list(map(move, rule.targets)))
    if isinstance(rule, Composite):
        return replace(rule, rules=[moved(each, move) for each in rule.rules])
    if not isinstance(rule, Clue) or not any(rule.named_cells()):
        raise InputError(f"{rule.describe()} names no cell, so it cannot be moved")
    return rule.renamed(move)
