"""encode and decode: a puzzle out to any solver, and its answer back."""

import io
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TextIO

from satdoku.api.proving import stored_puzzle
from satdoku.api.solving import solve
from satdoku.engine import reuse as queries
from satdoku.engine.checks import PROPAGATION, RULES, fault_in, reference_agrees
from satdoku.engine.question import status_of
from satdoku.errors import BackendError, Exit, InputError, LimitError, NoSolution, UsageError
from satdoku.escaping import printable
from satdoku.files import replacing
from satdoku.formats import ReadOptions, puzzle_record, to_puzzle
from satdoku.model.geometry import BoxLike, cell_name
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.plugins.dimacs import read_answer, write_dimacs
from satdoku.plugins.formula import Cnf, Kind
from satdoku.plugins.protocols import Answer, Encoding, Sat, Unknown
from satdoku.plugins.registry import find_backend, find_encoder

VERSION = 1
_LARGEST_EXTENDED = 16

PathLike = str | os.PathLike[str]


def encode(
    puzzle: object,
    output: PathLike | None = None,
    *,
    encoding: str | None = None,
    unique: bool = False,
    timeout: float | None = None,
    box: BoxLike | None = None,
) -> str | None:
    """Write DIMACS, or a CP-SAT model, to `output`; without one, return the text.

    `unique=True` solves the puzzle, within `timeout`, and forbids that solution: the formula is
    then unsatisfiable exactly if the puzzle is unique.
    """
    read = to_puzzle(puzzle, ReadOptions(box=box))
    if output is None:
        text = io.StringIO()
        write_formula(read, text, encoding, unique, timeout)
        return text.getvalue()
    with replacing(output) as stream:
        write_formula(read, stream, encoding, unique, timeout)
    return None


def write_formula(
    puzzle: Puzzle, stream: TextIO, name: str | None, unique: bool, timeout: float | None
) -> None:
    name = name or ("extended" if puzzle.size <= _LARGEST_EXTENDED else "optimized")
    encoder = find_encoder(name).load()
    if encoder.kind is Kind.NATIVE:
        raise UsageError(f"DIMACS cannot hold the at-most constraints of {name}; try -e extended")
    encoding = queries.encode(encoder, puzzle)
    formula = encoding.formula
    comments = [
        f"satdoku {VERSION}",
        f"encoding {name}",
        f"puzzle {json.dumps(puzzle_record(puzzle))}",
    ]
    comments += [f"warning {warning}" for warning in puzzle.reading.warnings]
    if unique:
        solution = _a_solution(puzzle, timeout)
        clause = queries.blocking_clause(encoding, solution, puzzle.givens)
        formula = queries.with_clauses(formula, [clause])
        comments.append(f"forbidden {' '.join(map(str, solution))}")
    if isinstance(formula, Cnf):
        write_dimacs(formula, stream, [*comments, *_cell_comments(encoding, puzzle.size)])
    else:
        stream.writelines(f"# {printable(comment)}\n" for comment in comments)
        stream.write(find_backend("cpsat").load().export(formula))


def _a_solution(puzzle: Puzzle, timeout: float | None) -> bytes:
    # On one core, so that an ambiguous puzzle gives the same solution on every run.
    result = solve(puzzle, any=True, timeout=timeout, jobs=1)
    if result.solution is not None:
        return result.solution.cells
    if result.status is Status.NONE:
        raise NoSolution("the puzzle has no solution, so it has no uniqueness query")
    raise BackendError(result.error) if result.error else LimitError(result.warnings[-1])


def _cell_comments(encoding: Encoding, size: int) -> Iterator[str]:
    """With these, decoding does not depend on the encoder, nor on its version."""
    for cell in range(size * size):
        spelt = [
            f"{digit}:{','.join(map(str, literals))}"
            for digit in range(1, size + 1)
            if (literals := encoding.literals(cell, digit)) is not None
        ]
        yield " ".join(["cell", cell_name(cell, size), *spelt])


class _Header(NamedTuple):
    puzzle: Puzzle
    encoding: str
    warnings: tuple[str, ...]
    forbidden: list[bytes]
    # For each cell, the literals that spell each digit.
    cells: list[dict[int, set[int]]]
    variables: int


def _read_header(path: Path) -> _Header:
    comments: dict[str, list[str]] = {}
    line = ""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as stream:
            for line in stream:
                if line.strip() and not line.startswith("c"):
                    break
                key, _, value = line[2:].strip().partition(" ")
                comments.setdefault(key, []).append(value)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if "satdoku" not in comments:
        raise InputError(f"{path}: not a DIMACS file written by `satdoku encode`")
    if comments["satdoku"] != [str(VERSION)]:
        raise InputError(f"{path}: version {comments['satdoku'][0]} needs a newer satdoku")
    try:
        header = _Header(
            stored_puzzle(json.loads(comments["puzzle"][0])),
            comments["encoding"][0],
            tuple(comments.get("warning", ())),
            [bytes(map(int, grid.split())) for grid in comments.get("forbidden", ())],
            [dict(map(_spelling, cell.split()[1:])) for cell in comments["cell"]],
            int(line.removeprefix("p cnf").split()[0]),
        )
        if len(header.cells) != header.puzzle.size**2 or any(
            not 1 <= digit <= header.puzzle.size for cell in header.cells for digit in cell
        ):
            raise ValueError
    except (KeyError, IndexError, ValueError, RecursionError):
        raise InputError(f"{path}: the comments that describe the puzzle are damaged") from None
    return header


def _spelling(word: str) -> tuple[int, set[int]]:
    digit, literals = word.split(":")
    return int(digit), {int(literal) for literal in literals.split(",") if literal}


def decode(formula: PathLike, model: PathLike) -> Result:
    """Turn a solver's output on an exported formula into a checked result. Both are files."""
    try:
        output = Path(model).read_bytes()
    except OSError as error:
        raise InputError(f"{model}: {error.strerror}") from None
    return decode_output(Path(formula), output, str(model))


def decode_output(formula: Path, output: bytes, name: str) -> Result:
    header = _read_header(formula)
    # PowerShell saves redirected output as UTF-16.
    text = output.decode("utf-16" if output[:2] == b"\xff\xfe" else "utf-8-sig", "replace")
    try:
        answer = read_answer(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if answer is None:
        raise InputError(f"{name}: it holds no solver's answer, such as `s SATISFIABLE`")
    if isinstance(answer, Sat) and max(map(abs, answer.model), default=0) > header.variables:
        raise InputError(f"{name}: the model has more variables than {formula}")
    puzzle = header.puzzle
    result = Result(
        Status.UNKNOWN,
        puzzle,
        str(formula),
        puzzle.id,
        encoding=header.encoding,
        warnings=header.warnings,
    )
    if isinstance(answer, Unknown):
        return replace(result, warnings=(*header.warnings, answer.reason), trouble=Exit.LIMIT)
    try:
        return _checked(result, header, answer)
    except BackendError as failure:
        message = f"{name}: {failure} (encoding {header.encoding})"
        return replace(result, status=Status.ERROR, error=message, trouble=Exit.FAILURE)


def _checked(result: Result, header: _Header, answer: Answer) -> Result:
    solutions, exhausted = list(header.forbidden), not isinstance(answer, Sat)
    if isinstance(answer, Sat):
        solutions.append(_grid_of(header, answer))
    for solution in solutions:
        if fault := fault_in(header.puzzle, solution):
            raise BackendError(f"the rule check failed: the grid {fault}")
    if len(set(solutions)) < len(solutions):
        raise BackendError("the model is the solution that the formula forbids")
    checked, warnings = (RULES,) if solutions else (), result.warnings
    agrees = reference_agrees(header.puzzle, solutions, exhausted)
    if exhausted and not agrees:
        warnings += (
            "the verdict rests on the solver's word: the reference solver ran out of budget",
        )
    grids = [*map(Grid, solutions), None, None]
    return replace(
        result,
        status=status_of(len(solutions), exhausted),
        solution=grids[0],
        other_solution=grids[1],
        checked=(*checked, PROPAGATION) if agrees else checked,
        warnings=warnings,
    )


def _grid_of(header: _Header, answer: Sat) -> bytes:
    stated = set(answer.model)

    def is_true(literal: int) -> bool:
        return (abs(literal) in stated) == (literal > 0)

    held = [
        [digit for digit, literals in cell.items() if all(map(is_true, literals))]
        for cell in header.cells
    ]
    for cell, digits in enumerate(held):
        if len(digits) != 1:
            name = cell_name(cell, header.puzzle.size)
            raise BackendError(f"the model gives {name} {len(digits)} digits")
    return bytes(digit for (digit,) in held)
