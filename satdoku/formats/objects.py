"""The puzzle that a Python object stands for."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from io import BytesIO

from satdoku.errors import InputError
from satdoku.formats.common.cells import side_of
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.options import DEFAULTS, ReadOptions
from satdoku.formats.decoding import PICTURE_MARKS
from satdoku.formats.sources import only_puzzle, read_input, read_stream, read_text
from satdoku.formats.structured.json_values import read_json_value
from satdoku.formats.structured.values import read_value
from satdoku.model.geometry import NO_BOXES
from satdoku.model.puzzle import Puzzle


def to_puzzle(value: object, options: ReadOptions = DEFAULTS) -> Puzzle:
    """Exactly one puzzle. A string is always its text, never a path."""
    if isinstance(value, Puzzle):
        if options.box in (None, NO_BOXES if value.is_latin else value.box):
            return value
        if not value.is_bare:
            raise InputError(f"the puzzle has its own regions, so box={options.box} cannot apply")
        rules = Puzzle.blank(value.size, options.box).rules
        reading = value.reading._replace(box_assumed=False)
        return replace(value, rules=rules, reading=reading, claim=None)
    return only_puzzle(read_object(value, options))


def read_object(value: object, options: ReadOptions) -> Iterator[Entry]:
    """Every puzzle of a path, a text, a file's bytes, a mapping, or lists and arrays of cells."""
    if isinstance(value, os.PathLike):
        return read_input(value, options)
    if isinstance(value, str):
        return read_text(value, options)
    if isinstance(value, bytes | bytearray | memoryview):
        if (data := bytes(value)).startswith(PICTURE_MARKS) or not _are_cells(data):
            return read_stream(BytesIO(data), "<text>", options)
        value = list(data)
    document = Document([], "<value>", options, depth=1)
    if isinstance(value, Mapping):
        entries = read_json_value(document, dict(value), 1)
    else:
        entries = read_value(document, value, 1)
    return (replace(each, source=None) if isinstance(each, Puzzle) else each for each in entries)


def _are_cells(data: bytes) -> bool:
    """A byte for each cell, as Puzzle.givens has. Text reaches beyond the values of its length."""
    if max(data, default=0) ** 2 <= len(data) and (side_of(len(data)) or max(data, default=0) < 32):
        return True
    values = data.replace(b"\0", b"")
    return 2 * sum(value < 32 and value not in b"\t\r\n" for value in values) > len(values)
