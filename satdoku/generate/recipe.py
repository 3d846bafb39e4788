"""What sort of puzzle to generate."""

from collections.abc import Callable, Collection
from functools import cache
from numbers import Real
from typing import NamedTuple

from satdoku.arguments import integer_argument
from satdoku.contracts.registry import Pair
from satdoku.engine.defaults import for_generating, named_pair
from satdoku.errors import UsageError
from satdoku.explain.rating import GRADES
from satdoku.generate.clue_kinds import ClueKind, clue_kinds
from satdoku.model.geometry import NO_BOXES, Geometry
from satdoku.model.puzzle import Puzzle

# Cells that the symmetry takes to one another.
Orbit = tuple[int, ...]

# Where a cell goes, given its row, its column, the last row and the last column.
_Move = Callable[[int, int, int, int], tuple[int, int]]
SYMMETRIES: dict[str, _Move] = {
    "none": lambda row, column, bottom, right: (row, column),
    "rotational": lambda row, column, bottom, right: (bottom - row, right - column),
    "quarter": lambda row, column, bottom, right: (column, bottom - row),
    "mirror": lambda row, column, bottom, right: (row, right - column),
    "flip": lambda row, column, bottom, right: (bottom - row, column),
    "diagonal": lambda row, column, bottom, right: (column, row),
}
KINDS = ("proper", "ambiguous", "impossible")
ATTEMPTS = 1000
# McGuire, Tugemann and Civario showed it for 9x9; the smaller ones are known by enumeration.
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}


class Recipe(NamedTuple):
    # Its rules and givens are in every puzzle.
    frame: Puzzle
    symmetry: str
    minimal: bool
    givens: int | None
    fill: float | None
    kind: str
    pair: Pair
    grade: str | None = None
    clues: tuple[ClueKind, ...] = ()
    balanced: bool = False

    @property
    def is_killer(self) -> bool:
        """Cages over the whole grid. Beside other kinds, they are clues like any."""
        return [kind.name for kind in self.clues] == ["killer"]

    @property
    def has_blank_frame(self) -> bool:
        frame = self.frame
        return frame.is_bare and frame == Puzzle.blank(frame.size, frame.box or NO_BOXES)


def recipe_for(
    frame: Puzzle,
    symmetry: str = "none",
    minimal: bool = False,
    givens: int | None = None,
    fill: float | None = None,
    kind: str = "proper",
    grade: str | None = None,
    variant: object = None,
    balanced: bool = False,
) -> Recipe:
    """A recipe from a user's options. Raises UsageError if they cannot work together."""
    givens = None if givens is None else integer_argument("givens", givens)
    require_options(symmetry, grade)
    require_choice("kind", kind, KINDS)
    images(frame.geometry, symmetry)
    clues = () if variant is None else clue_kinds(variant)
    if (grade or clues) and (fill is not None or kind != "proper"):
        raise UsageError("a puzzle with a grade or a variant is proper: it takes no fill or kind")
    if fill is not None and not (isinstance(fill, Real) and 0 <= fill <= 1):
        raise UsageError(f"the fill is a share from 0 to 1, such as 0.45; got {fill!r}")
    if fill is not None and (minimal or givens is not None or kind != "proper"):
        raise UsageError("a fill thins the grid blindly: it takes no kind, givens or minimal")
    size, cells = frame.size, len(frame.givens)
    fewest = cells - frame.givens.count(0)
    if kind != "ambiguous" and frame.is_classic and frame.candidates is None:
        fewest = max(fewest, _FEWEST_GIVENS.get(size, size - 1))
    if givens is not None and not fewest <= givens <= cells:
        raise UsageError(f"such a {frame.geometry} puzzle has from {fewest} to {cells} givens")
    pair = named_pair(*for_generating(frame, bool(clues) or not frame.is_classic))
    recipe = Recipe(frame, symmetry, minimal, givens, fill, kind, pair, grade, clues, balanced)
    if recipe.is_killer and (minimal or givens is not None):
        raise UsageError("a killer has cages instead of givens: it takes no givens or minimal")
    if clues and not recipe.is_killer and (symmetry != "none" or givens is not None):
        raise UsageError(
            "clues stand where a solution allows them, with as few givens as can be: "
            "of the variants only a killer takes a symmetry, and none a number of givens"
        )
    if balanced and (fill is None or symmetry != "none" or not recipe.has_blank_frame):
        raise UsageError("balanced holes need a fill, and take no symmetry or rules")
    return recipe


def require_options(symmetry: str, grade: str | None) -> None:
    require_choice("symmetry", symmetry, SYMMETRIES)
    if grade is not None:
        require_choice("grade", grade, GRADES)


def require_choice(what: str, chosen: str, choices: Collection[str]) -> None:
    if chosen not in choices:
        raise UsageError(f"unknown {what} {chosen!r}; choose from {', '.join(choices)}")


@cache
def images(geometry: Geometry, symmetry: str) -> tuple[int, ...]:
    """Where the symmetry takes each cell of the grid."""
    last = geometry.rows - 1, geometry.columns - 1
    places = [SYMMETRIES[symmetry](*geometry.position(cell), *last) for cell in geometry.grid_cells]
    if not all(geometry.contains(*place) for place in places):
        raise UsageError(f"this {geometry} grid has no {symmetry} symmetry")
    return tuple(geometry.cell(*place) for place in places)


@cache
def orbits(geometry: Geometry, symmetry: str) -> tuple[Orbit, ...]:
    to = images(geometry, symmetry)
    turns = ({cell, to[cell], to[to[cell]], to[to[to[cell]]]} for cell in geometry.grid_cells)
    return tuple(sorted({tuple(sorted(members)) for members in turns}))
