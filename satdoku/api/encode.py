"""encode: a puzzle as a file for any solver."""

import io
import json
from collections.abc import Iterator
from importlib import import_module
from typing import TextIO, Unpack

from satdoku import engine
from satdoku.api.read import ReadKeywords, puzzle_of, read_options, takes_keywords
from satdoku.api.solve import solve
from satdoku.arguments import seconds_allowed
from satdoku.contracts import (
    Cnf,
    Encoding,
    Kind,
    find_backend,
    find_encoder,
    write_dimacs,
)
from satdoku.contracts.legend import with_legend
from satdoku.contracts.registry import EncoderLike
from satdoku.engine import defaults, require_read
from satdoku.errors import BackendError, LimitError, NoSolution, UsageError
from satdoku.escaping import printable
from satdoku.files import PathLike, replacing
from satdoku.formats import puzzle_record
from satdoku.formats.file_names import form_of_file
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import NOT_READ, Status

VERSION = 1
_ALIASES = {"smt": "smtlib", "smt2": "smtlib", "mzn": "minizinc"}
_COMMENT_MARKS = {"lp": "\\", "smtlib": ";", "minizinc": "%"}
# Readers of LP files have short buffers, even for comments.
_LONGEST_COMMENT = 200


@takes_keywords
def encode(
    puzzle: object,
    output: PathLike | None = None,
    *,
    encoding: EncoderLike | None = None,
    unique: bool = False,
    timeout: float | None = None,
    format: str | None = None,
    **reading: Unpack[ReadKeywords],
) -> str | None:
    """Write a formula to `output`; without one, return the text.

    `format`, or else the suffix, may choose lp, smtlib or minizinc, and `format="text"` clauses
    for reading. Otherwise it is DIMACS, or a CP-SAT model for a CP encoding. `unique=True` solves
    the puzzle, within `timeout`, and forbids that solution: the formula is then unsatisfiable
    exactly if the puzzle is unique.
    """
    read = puzzle_of(puzzle, read_options(reading))
    language = language_for(output, format)
    if output is None:
        text = io.StringIO()
        write_formula(read, text, encoding, unique, timeout, language)
        return text.getvalue()
    with replacing(output) as stream:
        write_formula(read, stream, encoding, unique, timeout, language)
    return None


def language_for(output: PathLike | None, format: str | None) -> str | None:
    """The language to write. A file's name must not promise another than the one it gets."""
    language, known = _ALIASES.get(format or "", format), ("dimacs", "text", *defaults.LANGUAGES)
    if language not in (None, *known):
        raise UsageError(f"unknown format {format!r}; choose from {', '.join(known)}")
    return form_of_file(output, (*known, "pbtxt"), language)


def write_formula(
    puzzle: Puzzle,
    stream: TextIO,
    chosen: EncoderLike | None,
    unique: bool,
    timeout: float | None,
    language: str | None,
) -> None:
    puzzle = require_read(puzzle, seconds_allowed(timeout))
    module, usual = defaults.LANGUAGES.get(language or "", ("", ""))
    usual = usual or defaults.encoding_for_export(puzzle)
    plugin = find_encoder(chosen or usual)
    name, encoder = plugin.name, plugin.load()
    if encoder.kind is Kind.NATIVE and not (module or language == "text"):
        raise UsageError(f"DIMACS cannot hold the at-most constraints of {name}; try -e {usual}")
    if encoder.kind is Kind.CP and language in ("dimacs", "text"):
        raise UsageError(f"CNF cannot hold the constraints of {name}; try -e {usual}")
    if encoder.kind is not Kind.CP and language == "pbtxt":
        raise UsageError(f"{name} makes no CP-SAT model; name the file .cnf, or give a CP encoding")
    if language == "text":
        engine.require_encodable(encoder, puzzle)
        encoding, legend = with_legend(encoder, puzzle)
    else:
        encoding, legend = engine.encode(encoder, puzzle), None
    formula, geometry = encoding.formula, puzzle.geometry
    comments = [
        f"satdoku {VERSION}",
        f"encoding {name}",
        f"puzzle {json.dumps(puzzle_record(puzzle.vouched()))}",
    ]
    comments += [f"warning {NOT_READ.format(each)}" for each in puzzle.unread]
    if unique:
        solution = _a_solution(puzzle, timeout)
        clause = engine.blocking_clause(encoding, solution, puzzle.givens)
        formula = engine.with_clauses(formula, [clause])
        comments.append(f"forbidden {' '.join(map(str, solution))}")
    if module:
        if geometry.offset:
            comments.append(f"note a cell's integer is 1 for the value {geometry.values[0]}")
        mark = _COMMENT_MARKS[str(language)]
        for comment in map(printable, comments):
            starts = range(0, len(comment), _LONGEST_COMMENT)
            parts = (comment[start : start + _LONGEST_COMMENT] for start in starts)
            stream.write(f"{mark} " + f"\n{mark}   ".join(parts) + "\n")
        lines = import_module(module).lines(formula, encoding, geometry)
        stream.writelines(f"{line}\n" for line in lines)
    elif legend and isinstance(formula, Cnf):
        if unique:
            legend.origins.append("the forbidden solution")
        stream.writelines(f"# {printable(comment)}\n" for comment in comments)
        stream.writelines(f"{line}\n" for line in legend.lines(formula))
    elif isinstance(formula, Cnf):
        write_dimacs(formula, stream, [*comments, *_cell_comments(encoding, geometry)])
    else:
        stream.writelines(f"# {printable(comment)}\n" for comment in comments)
        stream.write(find_backend(defaults.CP_EXPORT_BACKEND).load().export(formula))


def _a_solution(puzzle: Puzzle, timeout: float | None) -> bytes:
    # On one core, so that an ambiguous puzzle gives the same solution on every run.
    result = solve(puzzle, any=True, timeout=timeout, jobs=1)
    if result.solution is not None:
        return result.solution.cells
    if result.status is Status.NONE:
        raise NoSolution("the puzzle has no solution, so it has no uniqueness query")
    raise BackendError(result.error) if result.error else LimitError(result.warnings[-1])


def _cell_comments(encoding: Encoding, geometry: Geometry) -> Iterator[str]:
    """Each cell's literals, so that decoding depends neither on the encoder nor on its version."""
    for cell in geometry.cells:
        spelt = [
            f"{digit}:{','.join(map(str, literals))}"
            for digit in geometry.digits
            if (literals := encoding.literals(cell, digit)) is not None
        ]
        yield " ".join(["cell", geometry.name(cell), *spelt])
