"""The puzzle that a Python object stands for."""

import os
from collections.abc import Mapping
from dataclasses import replace

from satdoku.errors import InputError
from satdoku.formats.common.document import Document
from satdoku.formats.common.options import DEFAULTS, ReadOptions
from satdoku.formats.decoding import text_of
from satdoku.formats.sources import only_puzzle, read_one, read_text
from satdoku.formats.structured.json_values import read_json_value
from satdoku.formats.structured.values import read_value
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import classic_rules


def to_puzzle(value: object, options: ReadOptions = DEFAULTS) -> Puzzle:
    """Exactly one puzzle. A string is always its text, never a path."""
    if isinstance(value, Puzzle):
        if options.box is None or value.box == options.box:
            return value
        if not value.is_classic:
            raise InputError(f"the puzzle has its own regions, so box={options.box} cannot apply")
        rules = classic_rules(value.size, options.box)
        reading = value.reading._replace(box_assumed=False)
        return replace(value, rules=rules, reading=reading, claim=None)
    if isinstance(value, os.PathLike):
        return read_one(value, options)
    if isinstance(value, str):
        return only_puzzle(read_text(value, options))
    if isinstance(value, bytes | bytearray):
        if min(value, default=0) >= 9 and not (value and max(value) ** 2 <= len(value)):
            return to_puzzle(text_of(bytes(value)), options)
        value = list(value)
    document = Document([], "<value>", options, depth=1)
    if isinstance(value, Mapping):
        return replace(only_puzzle(read_json_value(document, dict(value), 1)), source=None)
    return replace(only_puzzle(read_value(document, value, 1)), source=None)
