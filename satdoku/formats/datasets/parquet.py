"""Reading Parquet, with the extra of that name, and the columns of Arrow."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO, Any

import numpy as np

from satdoku.errors import InputError, SatdokuError, UsageError
from satdoku.formats.common.document import naming_damage
from satdoku.formats.common.kept_columns import Stored, distinct_names
from satdoku.formats.common.limits import MAX_BATCH_BYTES
from satdoku.formats.datasets.tables import Column, TypedTable
from satdoku.model.arrays import InputColumns

# Without a buffer size, a whole row group is loaded at once.
_BUFFERING = {"buffer_size": 1 << 20, "pre_buffer": False}
_PROBED_ROWS = 64


def load_arrow(error: type[SatdokuError] = UsageError) -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise error("Parquet needs an extra: pip install '.[parquet]'") from None
    return pyarrow


class ParquetTable(TypedTable):
    def __init__(self, file: IO[bytes]) -> None:
        self._arrow = load_arrow(InputError)
        with naming_damage("the Parquet file", self._arrow.ArrowException, OverflowError):
            self._source, self._latest = file, list[Any]()
            self._file = self._arrow.parquet.ParquetFile(file, **_BUFFERING)
            schema = self._file.schema_arrow
            self.names = schema.names
            self.row_count = self._file.metadata.num_rows
            self.types = dict(zip(distinct_names(self.names), schema.types, strict=True))

    def batches(self, wanted: Sequence[int], rows: int) -> Iterator[list[Column]]:
        names = [self.names[at] for at in wanted]
        # A name selects all the columns that have it, or that start with it and a dot.
        by_name = len(set(self.names)) == len(self.names) and "." not in "".join(self.names)
        selected = names if by_name else None
        with naming_damage("the Parquet file", self._arrow.ArrowException, OverflowError):
            for at in range(self._file.num_row_groups):
                size = max(1, min(rows, MAX_BATCH_BYTES // self._row_bytes(at, selected)))
                for batch in self._file.iter_batches(size, [at], selected, use_threads=False):
                    batch.validate(full=True)
                    self._latest = [batch[each] for each in (names if by_name else wanted)]
                    yield [column_of(each, self._arrow) for each in self._latest]

    def as_kept(self, fields: dict[str, list[Any]], puzzle: str) -> InputColumns:
        """Where Python's values would not give a column back, each remembers its place in it."""
        stored = dict(zip(fields, self._latest, strict=True))
        for name, values in stored.items():
            if re.search("time|date|duration|dictionary|extension", str(values.type)):
                fields[name] = [Stored(each, values, at) for at, each in enumerate(fields[name])]
        return InputColumns(fields, puzzle, self.types, stored)

    def _row_bytes(self, at: int, names: list[str] | None) -> int:
        """A dictionary stores a text once, however many rows repeat it."""
        group, total = self._file.metadata.row_group(at), 0
        for chunk in map(group.column, range(group.num_columns)):
            path = chunk.path_in_schema
            if names is None or path.partition(".")[0] in names:
                total += chunk.total_uncompressed_size + 8 * chunk.num_values
                if chunk.has_dictionary_page and chunk.physical_type == "BYTE_ARRAY":
                    total += chunk.num_values * self._longest_text(at, path)
        return total // max(int(group.num_rows), 1) + 1

    def _longest_text(self, group: int, path: str) -> int:
        """A column that is read as a dictionary brings all of it with its first value."""
        file = self._arrow.parquet.ParquetFile(
            self._source, metadata=self._file.metadata, read_dictionary=[path], **_BUFFERING
        )
        for batch in file.iter_batches(_PROBED_ROWS, [group], [path], use_threads=False):
            batch.validate(full=True)
            dictionaries = list(_dictionaries_in(batch[0]))
            if not dictionaries or any(map(len, dictionaries)):
                return max(map(_longest, filter(len, dictionaries)), default=0)
        return 0


def _dictionaries_in(values: Any) -> Iterator[Any]:
    if hasattr(values, "dictionary"):
        yield values.dictionary
    elif hasattr(values, "values"):
        yield from _dictionaries_in(values.values)
    elif hasattr(values, "field"):
        for at in range(values.type.num_fields):
            yield from _dictionaries_in(values.field(at))


def _longest(texts: Any) -> int:
    offsets = "<i8" if "large" in str(texts.type) else "<i4"
    return int(np.diff(np.frombuffer(texts.buffers()[1], offsets, len(texts) + 1)).max())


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
