"""Readers and writers."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from satdoku.errors import InputError
from satdoku.model.geometry import BoxLike, parse_box
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.rules.houses import classic_rules

Source = str | os.PathLike[str]
_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    box: BoxLike | None = None
    alphabet: str | None = None
    column: str | None = None

    def __post_init__(self) -> None:
        if self.box is not None:
            object.__setattr__(self, "box", parse_box(self.box))


class Format(NamedTuple):
    name: str
    summary: str


FORMATS = (Format("line", "One puzzle a line"), Format("grid", "One row a line"))
_DEFAULTS = ReadOptions()


def _build(values: list[int], options: ReadOptions, source: str | None = None) -> Puzzle:
    size = isqrt(len(values))
    if size * size != len(values):
        raise InputError(f"{len(values)} cells make no square grid")
    return Puzzle(size, bytes(values), classic_rules(size, options.box), source=source)


def _values(line: str) -> list[int]:
    words = re.sub(r"^\w+\s*=|[][|;,]", " ", line).split()
    if len(words) > 9:
        return [0 if word == "." else int(word) for word in words]
    return [0 if char in ".0" else _SYMBOLS.index(char) + 1 for char in "".join(words)]


def read_text(
    text: str, options: ReadOptions = _DEFAULTS, name: str = "<text>"
) -> Iterator[Puzzle | Unreadable]:
    lines = [(n, line.split(":")[0]) for n, line in enumerate(text.splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line.strip("-+| ") and line[0] != "#"]
    lines = [(n, line) for n, line in lines if not line.startswith("Clue")]
    if lines and len(lines) in (len(lines[0][1].split()), len(lines[0][1])):
        lines = [(1, " ".join(line if " " in line else " ".join(line) for _, line in lines))]
    for number, line in lines:
        source = f"{name}:{number}"
        try:
            yield _build(_values(line), options, source)
        except ValueError as error:
            yield Unreadable(source, f"{source}: {error}")


def input_files(source: Source) -> list[Path] | None:
    if source == "-":
        return None
    return [Path(source)] if os.path.isfile(source) else []


def read_input(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Puzzle | Unreadable]:
    if source == "-":
        return read_text(sys.stdin.read(), options, "<stdin>")
    if os.path.isfile(source):
        return read_text(Path(source).read_text(), options, str(source))
    return read_text(str(source), options)


def _only(entries: Iterable[Puzzle | Unreadable]) -> Puzzle:
    found = list(entries)
    if len(found) != 1:
        raise InputError(f"expected one puzzle, found {len(found)}")
    if isinstance(found[0], Unreadable):
        raise InputError(found[0].message)
    return found[0]


def read_one(source: Source, options: ReadOptions = _DEFAULTS) -> Puzzle:
    return _only(read_input(source, options))


def to_puzzle(value: Any, options: ReadOptions = _DEFAULTS) -> Puzzle:
    if isinstance(value, Puzzle):
        return value
    if isinstance(value, str):
        return _only(read_text(value, options))
    if isinstance(value, os.PathLike):
        return read_one(value, options)
    rows = value.tolist() if isinstance(value, Grid) or hasattr(value, "tolist") else value
    flat = [cell for row in rows for cell in row] if isinstance(rows[0], list | tuple) else rows
    return _build(list(flat), options)


def symbols(size: int, alphabet: str | None) -> list[str]:
    return [".", *(alphabet or map(str, range(1, size + 1)))]


def format_line(cells: bytes, alphabet: str | None) -> str:
    size = isqrt(len(cells))
    table = symbols(size, alphabet)
    return (" " if alphabet is None and size > 9 else "").join(table[cell] for cell in cells)


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    return {"satdoku": 1, "id": puzzle.id, "puzzle": format_line(puzzle.givens, None)}


def write_puzzles(puzzles: Iterable[Puzzle], stream: TextIO, form: str) -> None:
    for puzzle in puzzles:
        stream.write(format_line(puzzle.givens, None) + "\n")
