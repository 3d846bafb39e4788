"""explain."""

from collections.abc import Iterable

from satdoku.engine.question import seconds_allowed
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.model.explanation import Explanation
from satdoku.model.geometry import BoxLike
from satdoku.reference.deduction import deduce
from satdoku.reference.techniques import select


def explain(
    puzzle: object,
    *,
    techniques: str | Iterable[str] | None = None,
    cell: str | None = None,
    hint: bool = False,
    working: bool = False,
    timeout: float | None = None,
    box: BoxLike | None = None,
) -> Explanation:
    """Deduce step by step, without guessing.

    `cell` stops once that cell is filled, and `hint` after one step. `working` spells out
    every naked single.
    """
    read = to_puzzle(puzzle, ReadOptions(box=box))
    return deduce(
        read,
        select(techniques),
        focus=None if cell is None else read.geometry.parse(cell),
        most_steps=1 if hint else None,
        show_working=working,
        seconds=seconds_allowed(timeout),
    )
