"""Different copies of a puzzle, each the same but for a shuffle."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdoku.dedupe.turning import turned_rules, turns
from satdoku.engine.counting.relabelling import ignores_values
from satdoku.engine.screening import wholly_read
from satdoku.formats.common.document import Entry
from satdoku.formats.datasets.kept_grids import grid_fields
from satdoku.model.geometry import Box, digits_of, mask_of
from satdoku.model.puzzle import Puzzle, Reading, Unreadable
from satdoku.rules.base import Rule

_AT_ONCE = 128
# So many vain draws in a row, for each copy found, miss one with a chance of e to the minus this.
_PATIENCE = 25


class Shuffle(NamedTuple):
    # The cell that comes to each cell.
    sources: NDArray[np.intp]
    # What each digit becomes, as a table for `bytes.translate`.
    digits: bytes
    rules: tuple[Rule, ...]
    # Equal for rules that demand the same.
    demands: Hashable = None

    def grid(self, cells: bytes) -> bytes:
        return np.frombuffer(cells, np.uint8)[self.sources].tobytes().translate(self.digits)

    def candidates(self, masks: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(mask_of(self.digits[x] for x in digits_of(masks[at])) for at in self.sources)


def _relabelling(digits: Iterable[int]) -> bytes:
    return bytes([0, *digits]).ljust(256)


class Shuffler:
    """`count` copies of each puzzle. `warn` is told of a puzzle with fewer, or a column's loss."""

    def __init__(self, count: int, seed: int, warn: Callable[[str], None]) -> None:
        self._count, self._warn = count, warn
        self._random = np.random.default_rng([int(seed < 0), abs(seed)])
        self._emptied: set[str] = set()
        self._arrangements, self._relabellings = cache(self._arranging), cache(self._labelling)

    def copies(self, entries: Iterable[Entry | None]) -> Iterator[Entry | None]:
        for entry in wholly_read(entries):
            if not isinstance(entry, Puzzle):
                yield entry
            elif entry.reading.fog is not None:
                source = entry.source or "<value>"
                yield Unreadable(source, f"{source}: fog cannot be shuffled", entry.id)
            else:
                yield from self._copies_of(entry)

    def _copies_of(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        geometry, claim, source = puzzle.geometry, puzzle.claim, puzzle.source
        # The setter's prose and a game's progress speak of the original's cells.
        reading = Reading(puzzle.reading.alphabet, author=puzzle.reading.author)
        row, grids = puzzle.reading.row, grid_fields(puzzle)
        for name in (x for x in grids if grids[x] is None and x not in self._emptied):
            self._emptied.add(name)
            self._warn(f"{source}: {name!r} is left empty where it describes the original's cells")
        for shuffle, givens, masks in self.different(puzzle):
            if row is not None:
                fields = {name: spell and spell(shuffle.grid) for name, spell in grids.items()}
                reading = reading._replace(row=row._replace(fields={**row.fields, **fields}))
            own = claim and claim._replace(solution=claim.solution and shuffle.grid(claim.solution))
            yield Puzzle(geometry, givens, shuffle.rules, masks, source, puzzle.id, reading, own)

    def different(self, puzzle: Puzzle) -> Iterator[tuple[Shuffle, bytes, tuple[int, ...] | None]]:
        """The puzzle itself comes last, and only if the others are too few."""
        shuffles = self._shuffles(puzzle)
        same = next(shuffles)
        seen, misses = {(puzzle.givens, puzzle.candidates, same.demands)}, 0
        for shuffle in shuffles:
            givens = shuffle.grid(puzzle.givens)
            masks = puzzle.candidates and shuffle.candidates(puzzle.candidates)
            if (key := (givens, masks, shuffle.demands)) not in seen:
                seen.add(key)
                misses = 0
                yield shuffle, givens, masks
                if len(seen) > self._count:
                    return
            elif (misses := misses + 1) > _PATIENCE * (len(seen) + 1):
                break
        yield same, puzzle.givens, puzzle.candidates
        if len(seen) < self._count:
            which = "" if puzzle.is_bare else " that are known to keep its rules"
            self._warn(
                f"{puzzle.source or '<value>'}: the shuffles{which} give only {len(seen):,} of the "
                f"{self._count:,} different copies, the puzzle itself among them"
            )

    def _shuffles(self, puzzle: Puzzle) -> Iterator[Shuffle]:
        """The one that changes nothing, and then random ones, all equally likely."""
        geometry, rules = puzzle.geometry, puzzle.rules
        same = Shuffle(np.arange(len(geometry.cells)), _relabelling(geometry.digits), rules)
        relabellings = self._relabellings(geometry.digit_count)
        if puzzle.is_bare:
            yield same
            for sources in self._arrangements(puzzle.size, puzzle.box or Box(1, 1)):
                yield Shuffle(sources, next(relabellings), rules)
        if geometry.layers or any(rule.has_formula for rule in rules):
            yield same
            return
        is_free = all(ignores_values(rule, puzzle) for rule in rules)
        ways = list(product(turns(geometry), [False] if is_free else [False, True]))
        kept = cache(lambda at: turned_rules(puzzle, *ways[at]))
        yield Shuffle(same.sources, same.digits, *kept(0) or ())
        while True:
            sources, is_reversed = ways[at := int(self._random.integers(len(ways)))]
            if found := kept(at):
                digits = _relabelling(geometry.digits[::-1]) if is_reversed else same.digits
                yield Shuffle(sources, next(relabellings) if is_free else digits, *found)

    def _orders(self, *shape: int) -> NDArray[np.intp]:
        return self._random.random((_AT_ONCE, *shape)).argsort()

    def _labelling(self, count: int) -> Iterator[bytes]:
        while True:
            yield from map(_relabelling, (self._orders(count) + 1).tolist())

    def _arranging(self, size: int, box: Box) -> Iterator[NDArray[np.intp]]:
        while True:
            rows, columns = (
                lines * self._orders(size // lines)[..., None] + self._orders(size // lines, lines)
                for lines in box
            )
            cells = size * rows.reshape(-1, size, 1) + columns.reshape(-1, 1, size)
            if box.rows == box.columns:
                across = self._random.random(_AT_ONCE) < 0.5
                cells[across] = cells[across].swapaxes(1, 2)
            yield from cells.reshape(_AT_ONCE, -1)
