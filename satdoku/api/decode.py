"""decode: a solver's answer to an exported formula, as a checked result."""

import json
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from satdoku.api.encode import VERSION
from satdoku.api.prove import stored_puzzle
from satdoku.contracts import (
    Answer,
    Sat,
    Unknown,
    decode_cells,
    read_answer,
)
from satdoku.contracts.bulk import Ending
from satdoku.engine import Origin, judge_one
from satdoku.errors import InputError, LimitError
from satdoku.files import PathLike
from satdoku.formats.decoding import text_of
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import PROPAGATION, Result, Status

# In lines: one for each cell of the largest grid, and plenty for the rest.
_LONGEST_HEADER = 2 * MAX_SIZE**2


class _DimacsHeader(NamedTuple):
    puzzle: Puzzle
    encoding: str
    forbidden: list[bytes]
    # For each cell, the literals that spell each digit.
    cells: list[dict[int, list[int]]]
    variables: int


def _read_header(path: Path, as_read: bool) -> _DimacsHeader:
    comments: dict[str, list[str]] = {}
    line = ""
    try:
        with path.open("rb") as stream:
            head = b"".join(islice(stream, _LONGEST_HEADER))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    for line in text_of(head).splitlines():
        if line.strip() and not line.startswith("c"):
            break
        key, _, value = line[2:].strip().partition(" ")
        comments.setdefault(key, []).append(value)
    if "satdoku" not in comments:
        raise InputError(f"{path}: not a DIMACS file written by `satdoku encode`")
    if comments["satdoku"] != [str(VERSION)]:
        raise InputError(f"{path}: version {comments['satdoku'][0]} needs a newer satdoku")
    try:
        header = _DimacsHeader(
            stored_puzzle(json.loads(comments["puzzle"][0]), comments.get("warning", ()), as_read),
            comments["encoding"][0],
            [bytes(map(int, grid.split())) for grid in comments.get("forbidden", ())],
            [dict(map(_spelling, cell.split()[1:])) for cell in comments["cell"]],
            int(line.removeprefix("p cnf").split()[0]),
        )
        geometry = header.puzzle.geometry
        if len(header.cells) != len(geometry.cells) or set().union(*header.cells) - {
            *geometry.digits
        }:
            raise ValueError
    except (KeyError, IndexError, ValueError, RecursionError):
        raise InputError(f"{path}: the comments that describe the puzzle are damaged") from None
    return header


def _spelling(word: str) -> tuple[int, list[int]]:
    digit, literals = word.split(":")
    return int(digit), [int(literal) for literal in literals.split(",") if literal]


def decode(formula: PathLike, model: PathLike, *, as_read: bool = False) -> Result:
    """Turn a solver's output on an exported formula into a checked result. Both are files."""
    try:
        output = Path(model).read_bytes()
    except OSError as error:
        raise InputError(f"{model}: {error.strerror}") from None
    return decode_output(Path(formula), output, str(model), as_read)


def decode_output(formula: Path, output: bytes, name: str, as_read: bool) -> Result:
    header = _read_header(formula, as_read)
    try:
        answer = read_answer(text_of(output))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if answer is None:
        raise InputError(f"{name}: it holds no solver's answer, such as `s SATISFIABLE`")
    if isinstance(answer, Sat) and max(map(abs, answer.model), default=0) > header.variables:
        raise InputError(f"{name}: the model has more variables than {formula}")
    return _judged(header, answer, str(formula), name)


def _judged(header: _DimacsHeader, answer: Answer, formula: str, name: str) -> Result:
    puzzle, forbidden = replace(header.puzzle, source=name), header.forbidden
    judged = partial(judge_one, puzzle, origin=Origin(header.encoding, None), cross_check=True)
    if isinstance(answer, Sat):
        result = judged(Ending.ENOUGH, [*forbidden, decode_cells(header.cells, answer.model)])
    elif isinstance(answer, Unknown):
        result = judged(Ending.LIMIT, (), error=LimitError(answer.reason))
    else:
        result = judged(Ending.EXHAUSTED, forbidden)
    result = replace(result, source=formula)
    if result.status in (Status.UNIQUE, Status.NONE) and PROPAGATION not in result.checked:
        doubt = "the verdict rests on the solver's word: the reference solver ran out of budget"
        return replace(result, warnings=(*result.warnings, doubt))
    return result
