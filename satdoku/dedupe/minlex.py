"""The least string among a 9x9 grid's 3,359,232 rearrangements, with its digits relabelled.

The string is built three cells at a time. Every arrangement that gives the least string so far is
kept, and the others are dropped. Digits are labelled in order of appearance, which is always
least. Two things keep the arrangements few:

- Columns that are blank so far are tied: one order stands for all, until a row tells them apart.
- Of identical rows, columns, bands or stacks, only one is tried.

The same code runs in Python and under Numba, so it uses only integers, tuples and lists. Sequences
of small numbers are packed into one integer, four bits each, with the first in the lowest bits.
A grid is 18 packed lines: its rows, then its columns. Transposing it swaps the two halves.
"""

from collections.abc import MutableSequence, Sequence
from itertools import permutations

# The line being written, a bit for each line used, the packed order of the columns, and the packed
# label of each digit. The digit 0 has no label, so its place holds the number of labels given.
Arrangement = tuple[int, int, int, int]

_ORDERS_OF_THREE = tuple(permutations(range(3)))
_COLUMNS_IN_ORDER = 0x876543210
_ABOVE_ALL = 1 << 40


def least_grids(grids: Sequence[Sequence[int]], least: Sequence[MutableSequence[int]]) -> None:
    """Fill in nine rows for each grid, as numbers whose hexadecimal digits are the cells."""
    for at in range(len(grids)):
        lines, rows = grids[at], least[at]
        bands = _band_classes(lines)
        # For each stack, how many of its columns are tied. Blanks are lowest, so these come first.
        if _is_latin_square(lines):
            kept, first_row, tied = _least_two_rows(lines, rows), 2, [0, 0, 0]
        else:
            kept = [(0, 0, _COLUMNS_IN_ORDER, 0), (9, 0, _COLUMNS_IN_ORDER, 0)]
            first_row, tied = 0, [3, 3, 3]
        for row in range(first_row, 9):
            kept = _with_next_row(kept, lines, bands, row)
            rows[row] = 0
            for stack in range(3):
                kept, cells = _with_next_stack(kept, lines, bands, stack, tied)
                rows[row] = rows[row] << 12 | cells
                leading_blanks = (cells < 0x100) + (cells < 0x10) + (cells == 0)
                tied[stack] = min(tied[stack], leading_blanks)


def _item(packed: int, at: int) -> int:
    return packed >> 4 * at & 15


def _sorted_band(lines: Sequence[int], band: int) -> tuple[int, int, int]:
    a, b, c = lines[3 * band], lines[3 * band + 1], lines[3 * band + 2]
    low, high = min(a, b, c), max(a, b, c)
    return low, a + b + c - low - high, high


def _band_classes(lines: Sequence[int]) -> int:
    """For the three bands and then the three stacks, the first that has the same lines."""
    classes = 0
    for band in range(6):
        first = band - band % 3
        while _sorted_band(lines, first) != _sorted_band(lines, band):
            first += 1
        classes |= first << 4 * band
    return classes


def _with_next_row(
    kept: list[Arrangement], lines: Sequence[int], bands: int, row: int
) -> list[Arrangement]:
    """Each arrangement with each line that may follow: one of its band, or of a new band."""
    longer = []
    for last, used, order, labels in kept:
        first_band = last // 9 * 3
        for band in range(first_band, first_band + 3):
            if row % 3:
                may_follow = band == last // 3
            else:
                may_follow = not used >> 3 * band & 7
                for other in range(first_band, band):
                    if not used >> 3 * other & 7 and _item(bands, other) == _item(bands, band):
                        may_follow = False
            if may_follow:
                for line in range(3 * band, 3 * band + 3):
                    if _is_first_unused_of_its_kind(lines, line, used):
                        longer.append((line, used | 1 << line, order, labels))
    return longer


def _is_first_unused_of_its_kind(lines: Sequence[int], line: int, used: int) -> bool:
    for other in range(line - line % 3, line):
        if not used >> other & 1 and lines[other] == lines[line]:
            return False
    return not used >> line & 1


def _with_next_stack(
    kept: list[Arrangement], lines: Sequence[int], bands: int, stack: int, tied: list[int]
) -> tuple[list[Arrangement], int]:
    """The arrangements that give the least three cells in this stack, and those cells."""
    best, least = kept[:0], _ABOVE_ALL
    shift, ties = 12 * stack, tied[stack]
    last_rival = stack
    while ties == 3 and last_rival < 2 and tied[last_rival + 1] == 3:
        last_rival += 1
    for line, used, order, labels in kept:
        tried = 0
        for rival in range(stack, last_rival + 1):
            columns = order >> 12 * rival & 0xFFF
            kind = _stack_kind(lines, bands, line, _item(columns, 0) // 3)
            if tried >> kind & 1:
                continue
            tried |= 1 << kind
            # The rival changes places with this stack, whose own place is left empty.
            others = order ^ (columns ^ order >> shift & 0xFFF) << 12 * rival
            others &= ~(0xFFF << shift)
            for i, j, k in _ORDERS_OF_THREE:
                a, b, c = _item(columns, i), _item(columns, j), _item(columns, k)
                if (i or j > k) and not _is_new_order(lines, line, columns, (i, j, k), ties):
                    continue
                cells, new_labels = _labelled(lines[line], (a, b, c), labels)
                if cells < least:
                    best.clear()
                    least = cells
                if cells == least:
                    best.append((line, used, others | (a | b << 4 | c << 8) << shift, new_labels))
                if ties < 2:
                    break
    return best, least


def _stack_kind(lines: Sequence[int], bands: int, line: int, stack: int) -> int:
    """Equal for tied stacks that this line cannot tell apart."""
    if not lines[line] >> 12 * stack & 0xFFF:
        return 6
    return _item(bands, stack + 3 if line < 9 else stack)


def _is_new_order(
    lines: Sequence[int], line: int, columns: int, places: tuple[int, int, int], ties: int
) -> bool:
    """Whether it moves only tied columns, and swaps no two that this line cannot tell apart."""
    across = 9 if line < 9 else 0
    for left, right in ((0, 1), (0, 2), (1, 2)):
        if places[left] > places[right]:
            one, other = _item(columns, places[left]), _item(columns, places[right])
            both_blank = not (_item(lines[line], one) or _item(lines[line], other))
            if places[left] >= ties or both_blank or lines[across + one] == lines[across + other]:
                return False
    return True


def _labelled(digits: int, columns: tuple[int, int, int], labels: int) -> tuple[int, int]:
    """The three cells, and the labels with those of any new digits."""
    cells = 0
    for column in columns:
        cells <<= 4
        digit = _item(digits, column)
        if digit:
            if not _item(labels, digit):
                labels += 1
                labels |= _item(labels, 0) << 4 * digit
            cells |= _item(labels, digit)
    return cells, labels


def _is_latin_square(lines: Sequence[int]) -> bool:
    for line in lines:
        digits = 0
        for column in range(9):
            digits |= 1 << _item(line, column)
        if digits != 0b1111111110:
            return False
    return True


def _least_two_rows(lines: Sequence[int], rows: MutableSequence[int]) -> list[Arrangement]:
    """A full grid's first row is 123456789 in all 23,328 ways, so the second has to choose."""
    best = [(0, 0, 0, 0)]
    rows[0], rows[1] = 0x123456789, _ABOVE_ALL
    for top in range(18):
        for line in range(top - top % 3, top - top % 3 + 3):
            if line != top:
                _try_second_row(lines, top, line, rows, best)
    return best


def _try_second_row(
    lines: Sequence[int], top: int, line: int, rows: MutableSequence[int], best: list[Arrangement]
) -> None:
    used = 1 << top | 1 << line
    for left, middle, right in _ORDERS_OF_THREE:
        for left_order in _ORDERS_OF_THREE:
            start = _stack_in_order(left, left_order)
            corner = _item(lines[line], _item(start, 0))
            for middle_order in _ORDERS_OF_THREE:
                front = start | _stack_in_order(middle, middle_order) << 12
                # The corner's digit can always be brought to the second or the fourth column.
                second, fourth = _item(front, 1), _item(front, 3)
                if corner != _item(lines[top], second) and corner != _item(lines[top], fourth):
                    continue
                if _second_row(lines[top], lines[line], front, 6)[0] > rows[1] >> 12:
                    continue
                for right_order in _ORDERS_OF_THREE:
                    order = front | _stack_in_order(right, right_order) << 24
                    cells, labels = _second_row(lines[top], lines[line], order, 9)
                    if cells < rows[1]:
                        best.clear()
                        rows[1] = cells
                    if cells == rows[1]:
                        best.append((line, used, order, labels))


def _second_row(top: int, digits: int, order: int, width: int) -> tuple[int, int]:
    """Its first cells, and the labels. A digit with no label yet counts as the next one."""
    labels, cells = width, 0
    for at in range(width):
        labels |= at + 1 << 4 * _item(top, _item(order, at))
    for at in range(width):
        label = _item(labels, _item(digits, _item(order, at)))
        cells = cells << 4 | (label if label else width + 1)
    return cells, labels


def _stack_in_order(stack: int, places: tuple[int, ...]) -> int:
    return 0x333 * stack + (places[0] | places[1] << 4 | places[2] << 8)
