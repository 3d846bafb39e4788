"""NumPy's .npy and .npz files. They are read in batches, so a header cannot claim memory."""

import shutil
import sys
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from math import prod
from tempfile import TemporaryFile
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from satdoku.errors import InputError
from satdoku.formats.common import limits
from satdoku.formats.common.cells import side_of
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry, naming_damage
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.datasets.tables import BATCH_ROWS, Column, TypedTable, read_grids, read_table
from satdoku.formats.structured.field_names import role_of

_HEADER_READERS = {(1, 0): npy.read_array_header_1_0, (2, 0): npy.read_array_header_2_0}
_DAMAGE = zipfile.BadZipFile, zlib.error, TypeError, SyntaxError, TokenError, OverflowError
_SHAPES = "puzzles have the shape (N, 81) or (N, 9, 9), or the like for other sizes"


class _StoredArray:
    """One array in a file that can seek."""

    def __init__(self, file: IO[bytes], options: ReadOptions) -> None:
        read_header = _HEADER_READERS.get(npy.read_magic(file))
        if read_header is None:
            raise InputError("only versions 1 and 2 of the .npy format are read")
        with warnings.catch_warnings(action="ignore"):
            shape, self.by_columns, self.dtype = read_header(file)
        if min(shape, default=0) < 0:
            raise ValueError("its shape is negative")
        self.file, self.start, self.options = file, file.tell(), options
        # An axis of length 1, such as an image's channel, changes nothing in the file.
        self.shape = (*(shape[:1] or [1]), *(length for length in shape[1:] if length != 1))
        kind, (count, *row) = self.dtype.kind, self.shape
        # A string for each puzzle.
        self.is_text = not row and kind in "US" and self.dtype.itemsize >= 16
        is_square = row == [count] or (not row and kind in "iuf")
        self.is_one_grid = is_square and side_of(prod(self.shape), options) is not None
        is_grid = len(row) in (1, 2) and row[0] == row[-1] and bool(side_of(prod(row), options))
        self.has_a_grid_a_row = self.is_text or (is_grid and kind in "iufUS")

    def refusal(self) -> str | None:
        if self.dtype.hasobject:
            return "holds pickled objects, which are never loaded; save numbers or strings"
        if self.dtype.kind not in "iufbUSMm":
            return f"holds {shown(str(self.dtype))}; save numbers or strings"
        if not prod(self.shape) * self.dtype.itemsize:
            return "is empty"
        if prod(self.shape[1:]) * self.dtype.itemsize > limits.MAX_ARRAY_ROW_BYTES:
            return f"has rows of over {limits.MAX_ARRAY_ROW_BYTES:,} bytes, the limit"
        return None

    @property
    def batch_rows(self) -> int:
        return limits.MAX_BATCH_BYTES // (prod(self.shape[1:]) * self.dtype.itemsize)

    def batches(self, rows: int) -> Iterator[NDArray[Any]]:
        count, *row = self.shape
        width, rows = prod(row), min(rows, self.batch_rows)
        for first in range(0, count, rows):
            taken = min(rows, count - first)
            if self.by_columns:
                parts = [self._items(cell * count + first, taken) for cell in range(width)]
                batch = np.concatenate(parts) if min(map(len, parts)) == taken else parts[0][:0]
            else:
                batch = self._items(first * width, taken * width)
            if whole := len(batch) // width:
                order: Any = "F" if self.by_columns else "C"
                yield batch[: whole * width].reshape((whole, *row), order=order)
            if whole < taken:
                raise InputError(f"the array is cut off after {first + whole:,} of {count:,} rows")

    def _items(self, first: int, count: int) -> NDArray[Any]:
        size = self.dtype.itemsize
        with naming_damage("the NumPy file", *_DAMAGE):
            self.file.seek(self.start + first * size)
            data = self.file.read(count * size)
            items = np.frombuffer(data, self.dtype, len(data) // size)
            if self.dtype.kind == "U" and len(items):
                # Python would fail later on a code that is no character.
                codes = items.view(self.dtype.byteorder + "u4")
                if codes.max() > sys.maxunicode:
                    raise ValueError("a string is not Unicode")
        return items


class _ArrayTable(TypedTable):
    """Arrays with the same number of rows, as a table."""

    def __init__(self, arrays: dict[str, _StoredArray]) -> None:
        self.names, self._arrays = list(arrays), list(arrays.values())
        self.row_count = self._arrays[0].shape[0]
        self.types = {
            name: each.dtype.newbyteorder("=")
            for name, each in arrays.items()
            if len(each.shape) == 1 and each.dtype.kind in "iuf" and each.dtype.itemsize <= 8
        }

    def batches(self, wanted: Sequence[int], rows: int) -> Iterator[list[Column]]:
        arrays = [self._arrays[at] for at in wanted]
        rows = max(1, min(rows, *(each.batch_rows // len(arrays) for each in arrays)))
        # One that is cut off ends in a shorter batch, and then raises.
        for batch in zip(*(each.batches(rows) for each in arrays), strict=True):
            yield [each[: min(map(len, batch))] for each in batch]


def read_npy(file: IO[bytes], document: Document) -> Iterator[Entry]:
    with naming_damage("the NumPy file", *_DAMAGE):
        array = _StoredArray(file, document.options)
    yield from _read_alone(document, "the array", array)


def _read_alone(document: Document, name: str, array: _StoredArray) -> Iterator[Entry]:
    if refusal := array.refusal():
        raise InputError(f"{name} {refusal}")
    if not (array.is_one_grid or array.has_a_grid_a_row) or array.dtype.kind in "bMm":
        raise InputError(f"{name} has the shape {array.shape}, of {array.dtype}; {_SHAPES}")
    if array.is_text:
        return read_table(document.with_column("puzzle"), _ArrayTable({"puzzle": array}))
    batches = array.batches(BATCH_ROWS)
    if len(array.shape) == 1:
        return read_grids(document, iter([np.concatenate(list(batches))]), (1, *array.shape))
    return read_grids(document, batches, array.shape)


def read_npz(archive: zipfile.ZipFile, document: Document) -> Iterator[Entry]:
    """Arrays with as many rows as the puzzles are their further columns."""
    with ExitStack() as stack:
        with naming_damage("the NumPy file", *_DAMAGE):
            members = archive.infolist()
            _check_growth(members)
            named = {each.filename.removesuffix(".npy"): each for each in members}
            files = {key: stack.enter_context(archive.open(each)) for key, each in named.items()}
            arrays = {key: _StoredArray(file, document.options) for key, file in files.items()}
            name = _puzzle_array(arrays, document.options.column)
            puzzles = arrays[name]
            alone = puzzles.refusal() or puzzles.is_one_grid or not puzzles.has_a_grid_a_row
            alike = {key: x for key, x in arrays.items() if x.shape[0] == puzzles.shape[0]}
            columns = {name: puzzles} if alone else alike
            for key, each in columns.items():
                if each.by_columns and not each.refusal():
                    columns[key] = _unpacked(each, stack.enter_context(TemporaryFile()))
        if len(columns) == 1:
            yield from _read_alone(document, f"the array {shown(name)}", columns[name])
            return
        for key, each in list(columns.items()):
            if refusal := each.refusal():
                if document.options.keep_columns or role_of(key) == "solution":
                    yield document.fault(None, f"the array {shown(key)} {refusal}")
                del columns[key]
        yield from read_table(document.with_column(name), _ArrayTable(columns))


def _check_growth(members: list[zipfile.ZipInfo]) -> None:
    packed = sum(each.compress_size for each in members)
    allowed = max(limits.GZIP_ALLOWANCE, limits.MAX_GZIP_RATIO * packed)
    if sum(each.file_size for each in members) > allowed:
        growth = f"over {limits.MAX_GZIP_RATIO} times, the limit"
        raise InputError(f"the arrays grow {growth}; save them uncompressed")


def _unpacked(array: _StoredArray, scratch: IO[bytes]) -> _StoredArray:
    """In a zip file, each step back would unpack it again from its start."""
    array.file.seek(0)
    shutil.copyfileobj(array.file, scratch)
    scratch.seek(0)
    return _StoredArray(scratch, array.options)


def _puzzle_array(arrays: dict[str, _StoredArray], wanted: str | None) -> str:
    listed = ", ".join(map(shown, list(arrays)[:20]))
    if wanted is not None:
        if wanted not in arrays:
            raise InputError(f"no array is called {wanted!r}; there are {listed}")
        return wanted
    named = [name for name in arrays if role_of(name) == "puzzle"]
    grids = [name for name, each in arrays.items() if each.has_a_grid_a_row or each.is_one_grid]
    unsolved = [name for name in grids if role_of(name) != "solution"]
    choices = [name for name in named if name in grids] or named or unsolved or list(arrays)
    if len(choices) > 1:
        raise InputError(f"it has the arrays {listed}; choose the puzzles with --column")
    return choices[0]
