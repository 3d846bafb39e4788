"""Givens as row, column and value."""

from collections.abc import Sequence

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, with_remarks
from satdoku.formats.common.characters import CellError
from satdoku.formats.common.shapes import has_clash
from satdoku.model.geometry import MAX_SIZE, cell_name
from satdoku.model.puzzle import Puzzle

# Any other largest number is likelier a sparse grid of one of these sizes, so the user is asked.
_USUAL_SIZES = {4, 6, 9, 12, 16, 25, 36}
_VALUE_FIRST = "--from value-first reads them so, and --from triples as row, column and value"


def from_triples(
    builder: Builder, triples: Sequence[Sequence[int]], stated: Sequence[int], source: str
) -> Puzzle:
    """For triples whose text does not say in what order their numbers stand."""
    turned = [(row, column, value) for value, row, column in triples]
    if builder.options.format in ("triples", "value-first"):
        is_turned = builder.options.format == "value-first"
        return from_ordered(builder, turned if is_turned else triples, stated, source)
    if builder.options.is_latin and max(map(max, triples), default=4) < 4:
        raise InputError("squares of order 3 need a file each; for triples, say --from triples")
    try:
        puzzle = from_ordered(builder, triples, stated, source)
    except InputError as error:
        if _fits(builder, turned, stated):
            cause = f"{error}; if the value stands first, say --from value-first"
            raise CellError(cause, error.cell if isinstance(error, CellError) else 0) from None
        raise
    clashes = has_clash(puzzle)
    seems_turned = clashes or (_runs_by_cell(turned) and not _runs_by_cell(triples))
    if seems_turned and _fits(builder, turned, stated):
        doubt = f"the order of the triples, which may be value, row and column; {_VALUE_FIRST}"
    elif clashes and _fits(builder, [(a, c, b) for a, b, c in triples], stated):
        doubt = "the order of the triples, which may be row, value and column; a header settles it"
    elif not {0, puzzle.size} & {place for triple in triples for place in triple[:2]}:
        doubt = "the triples' first row, which may be 0; --from triples counts from 1"
    else:
        return puzzle
    return with_remarks(puzzle, unread=[doubt])


def _runs_by_cell(triples: Sequence[Sequence[int]]) -> bool:
    """Whether they are listed row by row, or column by column."""
    orders = ([(a, b) for a, b, _ in triples], [(b, a) for a, b, _ in triples])
    return any(order == sorted(order) for order in orders)


def _fits(builder: Builder, triples: Sequence[Sequence[int]], stated: Sequence[int]) -> bool:
    try:
        return not has_clash(from_ordered(builder, triples, stated, ""))
    except InputError:
        return False


def from_ordered(
    builder: Builder, triples: Sequence[Sequence[int]], stated: Sequence[int], source: str
) -> Puzzle:
    """`stated` are the sizes that the text allows. A CellError counts triples, not cells."""
    if not triples:
        raise InputError("there is no row, column and value")
    places = [place for row, column, _ in triples for place in (row, column)]
    first = min(*places, 1)
    values = [value for _, _, value in triples]
    largest = max(max(places) + 1 - first, *values)
    sizes = [size for size in stated if size >= largest] if stated else {largest} & _USUAL_SIZES
    size = builder.options.size or min(sizes, default=None)
    if not size or not largest <= size <= MAX_SIZE:
        raise InputError(f"the triples run to {largest}; say how large the grid is with --box")
    if first == 0 and 0 in values and size not in values:
        raise InputError("the values may count from 0, as the rows do; number them from 1")
    cells: dict[int, int] = {}
    for at, (row, column, value) in enumerate(triples):
        cell = (row - first) * size + column - first
        if cells.setdefault(cell, value) != value:
            raise CellError(f"{cell_name(cell, size)} is given two values", at)
    try:
        puzzle = builder.from_words([str(cells.get(cell, 0)) for cell in range(size**2)], source)
    except CellError as error:
        raise InputError(str(error)) from None
    note = f"the givens are placed in a {size}x{size}, with rows and columns counted from {first}"
    # A list of every cell leaves no doubt.
    return with_remarks(puzzle, [note] if len(cells) < size**2 else [])
