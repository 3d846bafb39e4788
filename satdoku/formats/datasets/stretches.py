"""Taking the ordinary rows of a typed table as arrays, where the caller allows that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from satdoku.formats.arrays.document import FEWEST_LINES, is_plain
from satdoku.formats.arrays.layouts import Block, TableLayout
from satdoku.formats.common.document import Columns, Document, Entry
from satdoku.formats.structured.columns import is_more_than_a_fact
from satdoku.model.puzzle import Puzzle


def in_stretches(
    document: Document,
    first: int,
    read_row: Callable[[int], list[Entry]],
    puzzles: Sequence[str],
    solutions: Sequence[str] | None = None,
    ids: Sequence[Any] | None = None,
    unknown: Sequence[Sequence[str]] = (),
) -> Iterator[Entry]:
    """A batch's entries. After a row that reads the same both ways, its like go as one array."""
    kinds = set(map(type, ids or [""]))
    columns = [puzzles, *filter(None, [solutions, ids and list(map(str, ids))]), *unknown]
    count, width = len(puzzles), len(columns)
    block = None
    if document.options.arrays and count > FEWEST_LINES and kinds in ({int}, {str}):
        text = "\n".join(map("\t".join, zip(*columns, strict=True)))
        is_whole = text.count("\n") == count - 1 and "\r" not in text and len(text) > 81
        block = Block(f"{text}\n", document.name, first) if is_whole else None
    id = None if ids is None else 1 + (solutions is not None)
    places = Columns(
        *("\t", width, 0, None if solutions is None else 1, id),
        tuple(range(width - len(unknown), width)),
        is_more_than_a_fact,
    )
    at = 0
    while at < count:
        yield from (entries := read_row(at))
        sample, at = entries[0] if len(entries) == 1 else None, at + 1
        if block is None or not isinstance(sample, Puzzle):
            continue
        array, stop = block.read(
            TableLayout("." if "." in puzzles[at - 1] else "0", places), at - 1
        )
        if stop - at >= FEWEST_LINES and is_plain(sample):
            obstacle = sample.claim and sample.claim.obstacle
            array = replace(array, has_integer_ids=kinds == {int}, obstacle=obstacle)
            own = array.puzzle(at - 1)
            if (own, own.id, own.claim) == (sample, sample.id, sample.claim):
                yield cast(Entry, array.part(at, stop))
                at = stop
