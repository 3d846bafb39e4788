"""The columns of Arrow, as the readers and writers of tables take them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import numpy as np

from satdoku.formats.datasets.rows import Stored
from satdoku.formats.datasets.tables import Column


def column_of(values: Any, arrow: Any) -> Column:
    """Grids of numbers stay arrays, which is many times quicker than lists."""
    cells, shape = getattr(values, "storage", values), [len(values)]
    if getattr(values.type, "permutation", None):
        return [each.to_numpy().tolist() if each.is_valid else None for each in values]
    while hasattr(cells, "value_lengths") and not arrow.types.is_map(cells.type):
        lengths = cells.value_lengths().unique().to_pylist()
        if len(lengths) != 1 or not lengths[0]:
            break
        cells, shape = cells.flatten(), [*shape, *lengths]
    is_number = arrow.types.is_integer(cells.type) or cells.type in ("float", "double")
    if is_number and not cells.null_count:
        array: Column = cells.to_numpy().reshape(shape)
        return array
    # Python has no nanoseconds, and no date past the year 9999.
    with suppress(OverflowError, ValueError):
        if values.type != arrow.time64("ns"):
            return list(values.to_pylist())
    with suppress(arrow.ArrowException):
        return list(values.cast(arrow.string()).to_pylist())
    return [" ".join(values[at : at + 1].to_string()[1:-1].split()) for at in range(len(values))]


def kept_values(values: Any, plain: list[Any]) -> list[Any]:
    """Where Python's values would not give the column back, each remembers its place in it."""
    kind = str(values.type)
    if not any(name in kind for name in ("time", "date", "duration", "dictionary", "extension")):
        return plain
    return [Stored(each, values, at) for at, each in enumerate(plain)]


def joined(values: Sequence[Stored | None], kind: Any, arrow: Any) -> Any:
    """The Arrow column of values that came from columns of this kind."""
    parts = []
    for _, alike in groupby(values, lambda each: id(each and each.column)):
        first, *rest = alike
        if first is None:
            parts.append(arrow.nulls(1 + len(rest), kind))
        else:
            parts.append(first.column.take(np.array([each.at for each in (first, *rest) if each])))
    return arrow.chunked_array(parts, kind)
