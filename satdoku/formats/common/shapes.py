"""Signs that a square of numbers is a layout, a chart of clues, or several grids."""

from collections import Counter
from collections.abc import Sequence
from operator import eq

from satdoku.formats.common import thresholds
from satdoku.formats.common.characters import values_among
from satdoku.model.puzzle import Puzzle

# The sides of the grids that are made to overlap.
_OVERLAPPING_SIZES = (4, 6, 9, 16)


def is_layout(cells: Sequence[object], size: int) -> bool:
    """Whether a grid is a map of jigsaw regions: equal shares, lying in patches."""
    counts = Counter(cells)
    if len(counts) > size + thresholds.STRAY_SYMBOLS or max(counts.values(), default=0) > size + 1:
        return False
    pairs = sum(map(eq, cells, cells[1:])) + sum(map(eq, cells, cells[size:]))
    return pairs >= thresholds.LAYOUT_PAIRS * size


def is_chart(rows: Sequence[Sequence[str]]) -> bool:
    """Whether these are too far from a Sudoku's rows to be mistyped ones, as totals are."""
    width = max(map(len, rows))
    # Longer rows may be whole puzzles or overlapping grids, and longer words candidates.
    if width > 16 or any(len(word) > 2 for row in rows for word in row):
        return False
    lines = [*rows, *zip(*rows, strict=False)]
    values = list(map(values_among, lines))
    repeats = sum(len(line) - len(set(line)) for line in values)
    large = sum(word.isdecimal() and int(word) > max(width, 9) for row in rows for word in row)
    return repeats + large > max(len(rows), thresholds.STRAY_SYMBOLS)


def has_clash(puzzle: Puzzle) -> bool:
    groups = (group for rule in puzzle.rules for group in rule.groups(puzzle.geometry))
    houses = ([puzzle.givens[cell] for cell in group if puzzle.givens[cell]] for group in groups)
    return any(len(set(house)) < len(house) for house in houses)


def overlapping_size(givens: bytes, size: int) -> int | None:
    """The side of smaller grids, if the givens keep to their digits too well for chance."""
    # A 9x9 that lacks its highest digits is an exercise in counting, and no such puzzle.
    if size in (4, 9):
        return None
    count = len(givens) - givens.count(0)
    for small in _OVERLAPPING_SIZES:
        is_telling = small < size - 1 and count >= 2 * small - 1
        if is_telling and 100 * (small / size) ** count < thresholds.CHANCE_PERCENT:
            slips = len(givens.translate(None, bytes(range(small + 1))))
            if slips <= count // thresholds.GIVENS_A_SLIP:
                return small
    return None
