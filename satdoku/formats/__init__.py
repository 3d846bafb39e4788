"""Readers and writers.

Bytes become lines (`decoding`), the first reader that claims the text takes it (`dispatch`), and
every reader hands its cells to one builder (`common.cells`).
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from satdoku.formats.catalog import FORMATS
from satdoku.formats.common.alphabets import format_line, symbols
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.sources import input_files, read_input, read_one, read_text

if TYPE_CHECKING:
    from satdoku.formats.objects import to_puzzle
    from satdoku.formats.writers import puzzle_record

__all__ = [
    "FORMATS",
    "ReadOptions",
    "format_line",
    "input_files",
    "puzzle_record",
    "read_input",
    "read_one",
    "read_text",
    "symbols",
    "to_puzzle",
]

# Loaded on first use, so that reading one line starts quickly.
_HOMES = {"to_puzzle": "objects", "puzzle_record": "writers"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
