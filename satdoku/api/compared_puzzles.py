"""The puzzles of a comparison, read or made, and the record of where they came from."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from satdoku.api.read import entries_of
from satdoku.api.report import with_digest
from satdoku.arguments import integer_argument
from satdoku.compare import sweep
from satdoku.engine import wholly_read
from satdoku.errors import UsageError
from satdoku.files import PathLike
from satdoku.formats import ReadOptions, input_files
from satdoku.model.geometry import parse_box
from satdoku.model.puzzle import Puzzle, Unreadable

_TABULATED_SIZES = (9, 16, 25, 36, 49, 64, 81, 100, 121, 144)
_INSTANCES = 20


class CommandLineInput(list[Puzzle | Unreadable]):
    """What the command line has read, with the command and its inputs for the report."""

    command: str
    sources: Sequence[str]


def origin_of(
    puzzles: object, count: int, arguments: dict[str, Any], usual: dict[str, Any]
) -> tuple[str, str]:
    """How the comparison was asked for, and on what."""
    sources = [os.fspath(puzzles)] if isinstance(puzzles, str | os.PathLike) else []
    if isinstance(puzzles, CommandLineInput):
        command, sources = puzzles.command, list(puzzles.sources)
    else:
        words = [repr(sources[0]) if sources else "puzzles"] * (puzzles is not None)
        for key, default in usual.items():
            value = os.fspath(value) if isinstance(value := arguments[key], os.PathLike) else value
            if key not in ("executor", "progress") and repr(value) != repr(default):
                words.append(f"{key}={value!r}")
        command = f"satdoku.compare({', '.join(words)})"
    inputs = []
    for source in sources:
        files = input_files(source)
        inputs += [] if files else ["a stream" if files is None else "a puzzle given as text"]
        for path in files or ():
            with suppress(OSError):
                inputs.append(with_digest(path, path.read_bytes()))
    if not inputs:
        is_made = arguments["fill"] is not None
        what = "blank grids" if arguments["sizes_only"] and not puzzles else "puzzles from Python"
        inputs = [
            f"{count:,} " + (f"random puzzles of seed {arguments['seed']}" if is_made else what)
        ]
    return command, "; ".join(dict.fromkeys(inputs))


def entries_for(
    puzzles: Iterable[object] | PathLike | None,
    size: int | str | Iterable[int] | None,
    fill: float | str | Iterable[float] | None,
    instances: int | None,
    sizes_only: bool,
    options: ReadOptions,
    seed: int,
    timeout: float,
) -> Iterable[Puzzle | Unreadable]:
    box = options.box
    if instances is not None and fill is None:
        raise UsageError("--instances needs --fill, such as 0.3:0.7:0.05")
    if puzzles is not None and not (isinstance(puzzles, CommandLineInput) and not puzzles.sources):
        if size is not None or fill is not None:
            raise UsageError("--size and --fill make puzzles, so they take no INPUT")
        return wholly_read(entries_of(puzzles, options), timeout)
    if fill is None and not sizes_only:
        raise UsageError("compare needs an INPUT, --fill for a sweep, or --sizes-only")
    if size is None and box is not None:
        size = parse_box(box).rows * parse_box(box).columns
    blanks = [
        Puzzle.blank(each, box)
        for each in _sizes((9 if fill is not None else _TABULATED_SIZES) if size is None else size)
    ]
    if fill is None:
        return [replace(each, source=f"a blank {each.geometry} grid") for each in blanks]
    from satdoku.api.generate import generated, recipe_for

    count = integer_argument("instances", _INSTANCES if instances is None else instances, least=1)

    def made(size: int, share: float) -> Iterable[Puzzle]:
        # A sample, which at a fill of 0 is the same puzzle every time.
        recipe = recipe_for(size, box, "none", False, None, share, "proper")
        return generated(recipe, count, seed, None, different=False)

    levels = [
        [
            replace(puzzle, source=f"{sweep.LABEL}{share:g}, {blank.geometry}, no. {number}")
            for number, puzzle in enumerate(made(blank.size, share), 1)
        ]
        for blank in blanks
        for share in sweep.read_fills(fill)
    ]
    # The fills take turns, so that a machine that slows down does not look like a trend.
    return [puzzle for turn in zip(*levels, strict=True) for puzzle in turn]


def _sizes(size: int | str | Iterable[int]) -> list[int]:
    listed: Iterable[object] = size if isinstance(size, Iterable) else [size]
    if isinstance(size, str):
        listed = [int(each) if each.strip().isdecimal() else each for each in size.split(",")]
    return sorted({integer_argument("each size", each) for each in listed})
