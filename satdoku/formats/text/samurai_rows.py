"""A Samurai whose gaps are spaces, which leaves rows of 18, 21 and 9 cells."""

import re
from collections.abc import Sequence

from satdoku.formats.common.characters import CellError, counted
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.samurai import ROW_LENGTHS, SIDE, read_samurai
from satdoku.formats.text.labels import Row

_ALIKE_ROWS = 14


def read_short_rows(document: Document, rows: Sequence[Row]) -> Entry | None:
    """None unless most rows have the lengths of a Samurai's."""
    cells = [re.sub(r"[\s|]", "", row.text) for row in rows] if len(rows) < 2 * SIDE else []
    lengths = [len(row) for row in cells]
    if sum(min(lengths.count(n), ROW_LENGTHS.count(n)) for n in (9, 18, 21)) < _ALIKE_ROWS:
        return None
    for row, length, needed in zip(rows, lengths, ROW_LENGTHS, strict=False):
        if length != needed:
            cause = f"the row has {counted(length, 'cell')}, where a Samurai needs {needed}"
            return document.fault(row.number, cause, len(row.text.rstrip()) + 1)
    if len(rows) != SIDE:
        return document.fault(rows[0].number, f"{len(rows)} rows, where a Samurai has {SIDE}")
    try:
        return read_samurai("".join(cells), document.source(rows[0].number))
    except CellError as error:
        ends = [sum(lengths[: at + 1]) for at in range(SIDE)]
        return document.fault(rows[sum(end <= error.cell for end in ends)].number, str(error))
