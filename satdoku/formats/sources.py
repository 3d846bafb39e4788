"""What an INPUT is: a file, a folder, standard input, or the puzzle itself."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader
from itertools import islice
from typing import IO, TYPE_CHECKING, cast

from satdoku.errors import InputError
from satdoku.formats import decoding
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.document import Document, Entry, StreamError, split_lines
from satdoku.formats.common.kept_columns import noting_no_columns, saved_lines
from satdoku.formats.common.options import DEFAULTS, ReadOptions
from satdoku.formats.dispatch import read_document
from satdoku.formats.file_names import names_a_file
from satdoku.formats.pipes import StreamDocument
from satdoku.model.puzzle import Puzzle, Unreadable

if TYPE_CHECKING:
    from pathlib import Path

Source = str | os.PathLike[str]

_LOST_BYTE = (
    "\ufffd in its id or a kept column stands for a byte that does not fit the encoding of the "
    "file's start; save the file as UTF-8"
)


def read_input(source: Source, options: ReadOptions = DEFAULTS) -> Iterator[Entry]:
    """Every puzzle of an INPUT, with an Unreadable in the place of each that is not one."""
    if source == "-":
        entries = _read_standard_input(options)
    elif isinstance(source, str) and not os.path.lexists(source) and not names_a_file(source):
        entries = read_text(source, options, "<argument>")
    else:
        read = _read_folder if os.path.isdir(source) else _read_file
        entries = read(os.fspath(source), options)
    needs_columns = options.keep_columns and not options.rewriting
    return map(noting_no_columns, entries) if needs_columns else entries


def read_text(text: str, options: ReadOptions = DEFAULTS, name: str = "<text>") -> Iterator[Entry]:
    split = saved_lines if options.keep_columns else split_lines
    return read_document(Document(split(text.removeprefix("\ufeff")), name, options))


def input_files(source: Source) -> "list[Path] | None":
    """The regular files behind an INPUT: none for literal text, and None for a stream."""
    from pathlib import Path

    if source == "-":
        return None
    path = os.fspath(source)
    if os.path.isdir(path) or os.path.isfile(path):
        return [Path(each) for each in _files_below(path) if os.path.isfile(each)]
    return None if os.path.exists(path) else []


def only_puzzle(entries: Iterable[Entry]) -> Puzzle:
    found = list(islice(raising(entries), 2))
    if len(found) > 1:
        place = f"{found[1].source}: " if found[1].source else ""
        raise InputError(f"{place}a second puzzle, where exactly one is needed")
    if not found:
        raise InputError("no puzzle found")
    return found[0]


def raising(entries: Iterable[Entry]) -> Iterator[Puzzle]:
    for entry in entries:
        if isinstance(entry, Unreadable):
            raise InputError(entry.message)
        yield entry


def _files_below(folder: str) -> Iterator[str]:
    """In name order, without hidden ones and the folder's own notes.

    A file, or a folder that cannot be listed, stands for itself.
    """
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError:
        yield folder
        return
    for child in children:
        if child.name.lower().startswith((".", "~$", "readme", "license", "licence", "_success")):
            continue
        if child.is_dir(follow_symlinks=False):
            yield from _files_below(child.path)
        elif child.is_file() or child.is_dir() or not os.path.exists(child.path):
            yield child.path


def _read_folder(folder: str, options: ReadOptions) -> Iterator[Entry]:
    path = None
    for path in _files_below(folder):
        yield from _read_file(path, options)
    if path is None:
        yield Unreadable(folder, f"{folder}: the folder holds no files")


def _read_file(path: str, options: ReadOptions) -> Iterator[Entry]:
    try:
        stream = open(path, "rb")  # noqa: SIM115 (only the opening may fail in this way)
    except (FileNotFoundError, ValueError):
        yield Unreadable(path, f"{path}: no such file")
    except OSError as error:
        yield Unreadable(path, f"{path}: cannot be read: {error.strerror or error}")
    else:
        with stream:
            yield from read_stream(stream, path, options)


def _read_standard_input(options: ReadOptions) -> Iterator[Entry]:
    if sys.stdin is None:
        return iter([Unreadable("<stdin>", "<stdin>: standard input is closed")])
    if not hasattr(sys.stdin, "buffer"):
        return read_text(sys.stdin.read(), options, "<stdin>")
    return read_stream(sys.stdin.buffer, "<stdin>", options)


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    try:
        # read1 returns what a slow pipe has so far, where read would wait for a full chunk.
        read = getattr(stream, "read1", stream.read)
        if first := read(decoding.CHUNK):
            yield first
            # That emptied the buffer. A thread that waits in it would hold its lock at exit.
            read = stream.raw.read if isinstance(stream, BufferedReader) else read
            yield from iter(partial(read, decoding.CHUNK), b"")
    except OSError as error:
        raise StreamError(f"cannot be read: {error.strerror or error}") from None


def read_stream(stream: IO[bytes], name: str, options: ReadOptions = DEFAULTS) -> Iterator[Entry]:
    try:
        file = stream if stream.seekable() and not stream.tell() else None
        start, chunks = decoding.opening(_chunks(stream))
        if start.startswith(decoding.GZIP_MARK):
            file, (start, chunks) = None, decoding.opening(decoding.unzipped(chunks))
        if start.startswith((decoding.ZIP_MARK, decoding.PARQUET_MARK, decoding.NUMPY_MARK)):
            from satdoku.formats.datasets.binary import read_binary

            return read_binary(file, chunks, Document([], name, options))
        if start.startswith(decoding.PICTURE_MARKS):
            from satdoku.formats.pictures import sightings

            return (each.entry for each in sightings(chunks, Document([], name, options)))
        texts = filter(None, decoding.decoded_texts(start, chunks, options.keep_columns))
        return _read_decoded(texts, name, options, stream.seekable())
    except StreamError as error:
        return iter([Unreadable(name, f"{name}: {error}")])


def _read_decoded(
    texts: Iterator[str], name: str, options: ReadOptions, is_file: bool
) -> Iterator[Entry]:
    has_lost_bytes = False

    def watched(text: str) -> str:
        nonlocal has_lost_bytes
        has_lost_bytes |= "\ufffd" in text
        return text

    def noted(entry: Entry) -> Entry:
        if has_lost_bytes and isinstance(entry, Puzzle):
            row = entry.reading.row if options.keep_columns else None
            if "\ufffd" in f"{entry.id}{row}":
                return with_remarks(entry, warnings=[_LOST_BYTE])
        return entry

    texts = map(watched, texts)
    if options.arrays:
        from satdoku.formats.datasets.stretches import read_arrays

        return map(noted, cast(Iterator[Entry], read_arrays(texts, name, options, is_file)))
    return map(noted, read_document(StreamDocument(texts, name, options, is_file)))
