"""What would make a puzzle proper, and what a proper one could do without.

Each function runs in a worker and yields as it learns, so that a timeout loses nothing.
"""

from collections.abc import Iterator, Sequence

from satdoku.engine.live import Oracle
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.registry import Pair

# On a large grid only this many givens are movable at a time, which keeps the formula small.
_BLOCK = 48
_LARGEST_WHOLE = 16


def _without_each(
    puzzle: Puzzle, pair: Pair, cells: Sequence[int]
) -> Iterator[tuple[int, Oracle, list[int]]]:
    """Each of these givens, with the assumptions that state the puzzle without it."""
    step = len(puzzle.givens) if puzzle.size <= _LARGEST_WHOLE else _BLOCK
    for start in range(0, len(cells), step):
        block = cells[start : start + step]
        with Oracle(puzzle, pair, block) as oracle:
            stated = [oracle.holds(cell, puzzle.givens[cell]) for cell in block]
            for at, cell in enumerate(block):
                yield cell, oracle, stated[:at] + stated[at + 1 :]


def repairs(puzzle: Puzzle, pair: Pair, suspects: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each new digit for one of these givens that makes the puzzle unique."""
    for cell, oracle, others in _without_each(puzzle, pair, suspects):
        tried = [puzzle.givens[cell]]
        while solution := oracle.solve([*others, *(-oracle.holds(cell, each) for each in tried)]):
            digit = solution[cell]
            if digit in tried:
                raise BackendError("the backend ignored an assumption")
            tried.append(digit)
            if oracle.rival(solution, [*others, oracle.holds(cell, digit)]) is None:
                yield cell, digit


def redundant_givens(puzzle: Puzzle, pair: Pair, cells: Sequence[int]) -> Iterator[int]:
    """For a unique puzzle: the givens that the others force anyway."""
    for cell, oracle, others in _without_each(puzzle, pair, cells):
        if oracle.solve([*others, -oracle.holds(cell, puzzle.givens[cell])]) is None:
            yield cell


def covering_solutions(puzzle: Puzzle, pair: Pair, known: Sequence[bytes]) -> Iterator[bytes]:
    """Further solutions, until every digit that a cell can take has been seen in one."""
    with Oracle(puzzle, pair) as oracle:
        unseen = {
            (cell, digit): oracle.holds(cell, digit)
            for cell, given in enumerate(puzzle.givens)
            for digit in range(1, puzzle.size + 1)
            if not given and oracle.can_hold(cell, digit)
        }
        found = list(known)
        while True:
            before = len(unseen)
            for solution in found:
                for entry in enumerate(solution):
                    unseen.pop(entry, None)
            if len(unseen) == before:
                raise BackendError("the backend ignored a clause")
            selector = oracle.switch(list(unseen.values()))
            other = oracle.solve([selector])
            oracle.retire(selector)
            if other is None:
                return
            yield other
            found = [other]


def pinning_cells(
    puzzle: Puzzle, pair: Pair, solution: bytes, freedom: Sequence[int]
) -> Iterator[list[int]]:
    """Ever fewer cells whose digits make `solution` the only one. The last has none to spare.

    Cells with more `freedom` are tried first, as they tend to rule out more.
    """
    with Oracle(puzzle, pair) as oracle:
        different = oracle.other_than(solution)

        def rival(pinned: Sequence[int]) -> bytes | None:
            return oracle.solve([different, *(oracle.holds(at, solution[at]) for at in pinned)])

        pinned: list[int] = []
        while (other := rival(pinned)) is not None:
            differing = [cell for cell, digit in enumerate(other) if digit != solution[cell]]
            if not differing or set(differing) & set(pinned):
                raise BackendError("the backend ignored an assumption")
            pinned.append(max(differing, key=freedom.__getitem__))
        yield pinned
        for cell in list(pinned):
            fewer = [each for each in pinned if each != cell]
            if rival(fewer) is None:
                pinned = fewer
                yield pinned
