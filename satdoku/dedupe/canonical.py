"""Canonical forms of many puzzles, compiled where that pays."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from inspect import isfunction
from itertools import islice, permutations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts.bulk import rows_of
from satdoku.dedupe import minlex
from satdoku.engine.screening import wholly_read
from satdoku.formats.common.document import Entry
from satdoku.model.geometry import Box, Geometry, box_shapes
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.system import make_private

# None says that the input has paused, so that what came before should be answered now.
Arrival = Entry | None

_CHUNK = 2048
# Compiled code does not hear Ctrl-C, so it gets this many at a time.
_AT_ONCE = 128
# Loading Numba takes about as long as Python needs for this many.
_WORTH_COMPILING = 100
_SHIFTS = 4 * np.arange(9, dtype=np.int64)
_SLOW = "canonical forms are some 50 times as quick with the extra `fast`: pip install '.[fast]'"


def canonical_grids(grids: NDArray[np.uint8], compiled: bool) -> NDArray[np.uint8]:
    squares = grids.reshape(-1, 9, 9)
    lines = np.concatenate([squares, squares.swapaxes(1, 2)], axis=1) @ (1 << _SHIFTS)
    least = np.zeros((len(grids), 9), np.int64)
    if compiled and (search := compiled_least_grids()):
        for start in range(0, len(grids), _AT_ONCE):
            search(lines[start : start + _AT_ONCE], least[start : start + _AT_ONCE])
    elif len(grids):
        rows = least.tolist()
        minlex.least_grids(lines.tolist(), rows)
        least[:] = rows
    return (least[:, :, None] >> _SHIFTS[::-1] & 15).astype(np.uint8).reshape(-1, 81)


@cache
def _arrangements(box: Box) -> NDArray[np.intp]:
    """For each cell, the cell that every rearrangement of a small grid brings there."""
    size = box.rows * box.columns
    orders = np.array(list(permutations(range(size))))
    rows, columns = (
        orders[(np.ptp(orders.reshape(len(orders), -1, lines) // lines, axis=2) == 0).all(axis=1)]
        for lines in box
    )
    cells = (size * rows[:, None, :, None] + columns[:, None, :]).reshape(-1, size, size)
    if box.rows == box.columns:
        cells = np.concatenate([cells, cells.swapaxes(1, 2)])
    return np.ascontiguousarray(cells.reshape(len(cells), -1).T)


def _least_small(givens: bytes, box: Box) -> bytes:
    """A 6x6 has only 3,456 rearrangements, so all are tried, and weeded out cell by cell."""
    grid, arrangements = np.frombuffer(givens, np.uint8), _arrangements(box)
    kept, least = np.arange(arrangements.shape[1]), [0]
    labels = np.zeros((box.rows * box.columns + 1, len(kept)), np.uint8)
    for sources in arrangements:
        digits = grid[sources[kept]]
        cells = labels[digits, kept]
        cells[(digits > 0) & (cells == 0)] = max(least) + 1
        labels[digits, kept] = cells
        least.append(int(cells.min()))
        kept = kept[cells == least[-1]]
    return bytes(least[1:])


def _or_refusal(entry: Arrival) -> Arrival:
    if not isinstance(entry, Puzzle):
        return entry
    if entry.size not in (4, 6, 9):
        this = f"is {entry.geometry}"
    elif not entry.is_classic or entry.box not in box_shapes(entry.size):
        this = "has other rules"
    elif entry.candidates and entry.domains() != replace(entry, candidates=None).domains():
        this = "restricts candidates"
    else:
        return entry
    source = entry.source or "<value>"
    only = "only a classic 4x4, 6x6 or 9x9 with plain givens has a canonical form"
    return Unreadable(source, f"{source}: {only}, and this puzzle {this}", entry.id)


def _next_chunk(entries: Iterator[Arrival]) -> list[Arrival]:
    chunk = []
    for entry in islice(entries, _CHUNK):
        chunk.append(entry)
        if entry is None:
            break
    return chunk


class CanonicalForms:
    """The canonical forms of one run. `note` is told, once, if it is long and Numba is missing."""

    def __init__(self, note: Callable[[str], None] = lambda _: None) -> None:
        self._note = note
        self._count = 0
        self._is_long = False

    def chunks(
        self, entries: Iterable[Arrival], keep_boxes: bool = False
    ) -> Iterator[tuple[list[Arrival], list[bytes]]]:
        """The entries, with refusals in their places, and the form of each that is still a Puzzle.

        Without `keep_boxes`, a grid with tall boxes has the form of its transpose.
        """
        remaining = map(_or_refusal, wholly_read(entries))
        while chunk := _next_chunk(remaining):
            puzzles = [each for each in chunk if isinstance(each, Puzzle)]
            givens = [each.givens for each in puzzles if each.size == 9]
            self._count += len(givens)
            if self._count >= _WORTH_COMPILING and not self._is_long:
                self._is_long = True
                if compiled_least_grids() is None:
                    self._note(_SLOW)
            nines = map(bytes, canonical_grids(rows_of(givens, Geometry.square(9)), self._is_long))
            yield chunk, [next(nines) if x.size == 9 else _small(x, keep_boxes) for x in puzzles]

    def rewritten(self, entries: Iterable[Arrival]) -> Iterator[Arrival]:
        for chunk, forms in self.chunks(entries, keep_boxes=True):
            next_form = iter(forms).__next__
            for entry in chunk:
                yield _with_givens(entry, next_form()) if isinstance(entry, Puzzle) else entry


def _small(puzzle: Puzzle, keep_boxes: bool) -> bytes:
    size, usual = puzzle.size, box_shapes(puzzle.size)[0]
    if keep_boxes or puzzle.box == usual:
        return _least_small(puzzle.givens, puzzle.box or usual)
    return _least_small(b"".join(puzzle.givens[column::size] for column in range(size)), usual)


def _with_givens(puzzle: Puzzle, givens: bytes) -> Puzzle:
    # Kept columns describe the original, so its own column is now kept with them.
    row = puzzle.reading.row
    reading = puzzle.reading._replace(alphabet=None, row=row and row._replace(puzzle=None))
    return replace(puzzle, givens=givens, candidates=None, reading=reading, claim=None)


_SIGNATURE = "(int64[:, ::1], int64[:, ::1])"


@cache
def compiled_least_grids() -> Any:
    """`minlex` under Numba. None without Numba, or where executable memory is forbidden."""
    try:
        from numba import njit
        from numba.extending import register_jitable
    except (ImportError, OSError):
        return None
    for name, member in vars(minlex).items():
        if name.startswith("_") and isfunction(member):
            register_jitable(member)
    # Numba raises RuntimeError if it finds no folder that it can write.
    with suppress(RuntimeError, OSError):
        search = njit(cache=True, nogil=True)(minlex.least_grids)
        _load_or_compile(search)
        return search
    return njit(nogil=True)(minlex.least_grids)


def _load_or_compile(search: Any) -> None:
    """Use Numba's cache only while it is whole and the user's own: Numba runs whatever it finds."""
    folder = Path(search.stats.cache_path)
    # Whoever can write beside the package can change the package.
    was_private = folder.parent == Path(minlex.__file__).parent or make_private(folder)
    seal = folder / "minlex.sha256"
    if not (was_private and seal.exists() and seal.read_bytes() == _digest(folder)):
        for path in (seal, *_files(folder)):
            path.unlink(missing_ok=True)
    search.compile(_SIGNATURE)
    if search.stats.cache_misses:
        seal.write_bytes(_digest(folder))


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("minlex.*.nb[ic]"))


def _digest(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files(folder))).digest()
