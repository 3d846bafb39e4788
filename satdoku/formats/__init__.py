"""Readers and writers.

Bytes become lines (`decoding`), the first reader that claims the text takes it (`dispatch`), and
every reader hands its cells to one builder (`common.cells`).
"""

from typing import TYPE_CHECKING

from satdoku.lazy import export_lazily

if TYPE_CHECKING:
    from satdoku.formats.catalog import FORMATS as FORMATS
    from satdoku.formats.common.alphabets import format_line as format_line
    from satdoku.formats.common.options import ReadOptions as ReadOptions
    from satdoku.formats.objects import to_puzzle as to_puzzle
    from satdoku.formats.sources import input_files as input_files
    from satdoku.formats.sources import read_input as read_input
    from satdoku.formats.sources import read_text as read_text
    from satdoku.formats.writers import puzzle_record as puzzle_record

export_lazily(__name__)
