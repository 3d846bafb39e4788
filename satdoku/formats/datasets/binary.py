"""Telling apart the files that are not text: Parquet, NumPy's two kinds, and workbooks."""

import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from satdoku.errors import InputError
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.decoding import NUMPY_MARK, PARQUET_MARK, ZIP_MARK


def refuse_text(document: Document) -> Iterator[Entry]:
    """For a text that --from calls one of these."""
    yield document.fault(None, f"this is text, not {document.options.format}; drop --from")


def read_binary(
    file: IO[bytes] | None, chunks: Iterator[bytes], document: Document
) -> Iterator[Entry]:
    """All of them need to seek. Without a `file` that can, the chunks are copied to one."""
    try:
        with ExitStack() as stack:
            if file is None:
                file = stack.enter_context(TemporaryFile())
                file.writelines(chunks)
            yield from _read_by_mark(file, document)
    except InputError as error:
        yield document.fault(None, str(error))
    except OSError as error:
        yield document.fault(None, f"cannot be read: {error.strerror or error}")


def _read_by_mark(file: IO[bytes], document: Document) -> Iterator[Entry]:
    file.seek(0)
    start = file.read(300)
    archive = _archive_of_arrays(file, start) if start.startswith(ZIP_MARK) else None
    file.seek(0)
    if start.startswith(PARQUET_MARK):
        from satdoku.formats.datasets.parquet import ParquetTable
        from satdoku.formats.datasets.tables import read_table

        return read_table(document, ParquetTable(file))
    if start.startswith(NUMPY_MARK) or archive is not None:
        from satdoku.formats.datasets.numpy_files import read_npy, read_npz

        return read_npy(file, document) if archive is None else read_npz(archive, document)
    from satdoku.formats.structured.workbooks import read_workbook

    return iter(read_workbook(file, document.name, document.options))


def _archive_of_arrays(file: IO[bytes], start: bytes) -> zipfile.ZipFile | None:
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        # The first member is named there, even if the end of the file is lost.
        if b".npy" in start:
            raise InputError(f"the NumPy file is damaged ({error})") from None
        return None
    names = archive.namelist()
    return archive if names and all(name.endswith(".npy") for name in names) else None
