"""Reading Parquet, with the extra of that name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any

from satdoku.errors import InputError, SatdokuError, UsageError
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.kept_columns import distinct_names
from satdoku.formats.common.limits import MAX_BATCH_BYTES
from satdoku.formats.datasets.tables import Column, read_table


def load_arrow(error: type[SatdokuError] = UsageError) -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise error("Parquet needs an extra: pip install '.[parquet]'") from None
    return pyarrow


@contextmanager
def _naming_damage(arrow: Any) -> Iterator[None]:
    try:
        yield
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"the Parquet file is damaged ({str(error).strip()})") from None


def read_parquet(file: IO[bytes], document: Document) -> Iterator[Entry]:
    return read_table(document, _ParquetTable(file))


class _ParquetTable:
    def __init__(self, file: IO[bytes]) -> None:
        self._arrow = load_arrow(InputError)
        with _naming_damage(self._arrow):
            # Without a buffer size, a whole row group is loaded at once.
            self._file = self._arrow.parquet.ParquetFile(
                file, buffer_size=1 << 20, pre_buffer=False
            )
            schema = self._file.schema_arrow
            self.names: list[str] = schema.names
            self.row_count: int = self._file.metadata.num_rows
            self.types: Mapping[str, object] = dict(
                zip(distinct_names(self.names), schema.types, strict=True)
            )

    def batches(self, wanted: Sequence[int], rows: int) -> Iterator[list[Column]]:
        names = [self.names[at] for at in wanted]
        # A name selects all the columns that have it, or that start with it and a dot.
        by_name = len(set(self.names)) == len(self.names) and "." not in "".join(self.names)
        with _naming_damage(self._arrow):
            for at in range(self._file.num_row_groups):
                group = self._file.metadata.row_group(at)
                fitting = MAX_BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
                for batch in self._file.iter_batches(
                    max(1, min(rows, fitting)), [at], names if by_name else None, use_threads=False
                ):
                    batch.validate(full=True)
                    yield [self._column(batch[each]) for each in (names if by_name else wanted)]

    def _column(self, values: Any) -> Column:
        """Grids of numbers stay arrays, which is many times quicker than lists."""
        cells, shape = getattr(values, "storage", values), [len(values)]
        while hasattr(cells, "value_lengths") and not self._arrow.types.is_map(cells.type):
            lengths = cells.value_lengths().unique().to_pylist()
            if len(lengths) != 1 or not lengths[0]:
                break
            cells, shape = cells.flatten(), [*shape, *lengths]
        is_number = self._arrow.types.is_integer(cells.type) or cells.type in ("float", "double")
        if is_number and not cells.null_count:
            array: Column = cells.to_numpy().reshape(shape)
            return array
        return list(values.to_pylist())
