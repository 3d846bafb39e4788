"""encode and decode: a puzzle out to any solver, and its answer back."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from satdoku.api.proving import stored_puzzle
from satdoku.api.solving import solve
from satdoku.engine import defaults, formulas
from satdoku.engine.pipeline import judge
from satdoku.engine.question import Origin
from satdoku.engine.results import result_of
from satdoku.errors import BackendError, InputError, LimitError, NoSolution, UsageError
from satdoku.escaping import printable
from satdoku.files import PathLike, replacing
from satdoku.formats import ReadOptions, puzzle_record, to_puzzle
from satdoku.formats.decoding import text_of
from satdoku.model.geometry import MAX_SIZE, BoxLike, Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import PROPAGATION, Result, Status
from satdoku.plugins import (
    Answer,
    Cnf,
    Encoding,
    Kind,
    Sat,
    Unknown,
    decode_cells,
    find_backend,
    find_encoder,
    read_answer,
    write_dimacs,
)
from satdoku.plugins.bulk import Batch, Ending, Found, Search
from satdoku.plugins.registry import EncoderLike

VERSION = 1
_OTHER_FORMATS = {
    **dict.fromkeys([".mzn", ".dzn", ".fzn"], "MiniZinc"),
    **dict.fromkeys([".smt", ".smt2"], "SMT-LIB"),
    **{f".{name.lower()}": name for name in ("LP", "MPS", "OPB", "WCNF")},
}
# In lines: one for each cell of the largest grid, and plenty for the rest.
_LONGEST_HEADER = 2 * MAX_SIZE**2


def encode(
    puzzle: object,
    output: PathLike | None = None,
    *,
    encoding: EncoderLike | None = None,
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
    require_suffix(output, encoding)
    with replacing(output) as stream:
        write_formula(read, stream, encoding, unique, timeout)
    return None


def require_suffix(output: PathLike, encoding: EncoderLike | None) -> None:
    """A file's name must not promise another format than the one it gets."""
    suffix = Path(output).suffix.lower()
    is_cp = encoding is not None and find_encoder(encoding).load().kind is Kind.CP
    written, usual = ("a CP-SAT model", ".pbtxt") if is_cp else ("DIMACS", ".cnf")
    if suffix in _OTHER_FORMATS:
        raise UsageError(
            f"{_OTHER_FORMATS[suffix]} is not written, so {output} would hold {written}; "
            f"name the file {usual}"
        )


def write_formula(
    puzzle: Puzzle, stream: TextIO, chosen: EncoderLike | None, unique: bool, timeout: float | None
) -> None:
    usual = defaults.encoding_for_export(puzzle)
    plugin = find_encoder(chosen or usual)
    name, encoder = plugin.name, plugin.load()
    if encoder.kind is Kind.NATIVE:
        raise UsageError(f"DIMACS cannot hold the at-most constraints of {name}; try -e {usual}")
    encoding = formulas.encode(encoder, puzzle)
    formula = encoding.formula
    comments = [
        f"satdoku {VERSION}",
        f"encoding {name}",
        f"puzzle {json.dumps(puzzle_record(puzzle))}",
    ]
    comments += [f"warning {warning}" for warning in puzzle.reading.warnings]
    if unique:
        solution = _a_solution(puzzle, timeout)
        clause = formulas.blocking_clause(encoding, solution, puzzle.givens)
        formula = formulas.with_clauses(formula, [clause])
        comments.append(f"forbidden {' '.join(map(str, solution))}")
    if isinstance(formula, Cnf):
        write_dimacs(formula, stream, [*comments, *_cell_comments(encoding, puzzle.geometry)])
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
    """With these, decoding does not depend on the encoder, nor on its version."""
    for cell in geometry.cells:
        spelt = [
            f"{digit}:{','.join(map(str, literals))}"
            for digit in geometry.digits
            if (literals := encoding.literals(cell, digit)) is not None
        ]
        yield " ".join(["cell", geometry.name(cell), *spelt])


class _Header(NamedTuple):
    puzzle: Puzzle
    encoding: str
    warnings: tuple[str, ...]
    forbidden: list[bytes]
    # For each cell, the literals that spell each digit.
    cells: list[dict[int, list[int]]]
    variables: int


def _read_header(path: Path) -> _Header:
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
        header = _Header(
            stored_puzzle(json.loads(comments["puzzle"][0])),
            comments["encoding"][0],
            tuple(comments.get("warning", ())),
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


def decode(formula: PathLike, model: PathLike) -> Result:
    """Turn a solver's output on an exported formula into a checked result. Both are files."""
    try:
        output = Path(model).read_bytes()
    except OSError as error:
        raise InputError(f"{model}: {error.strerror}") from None
    return decode_output(Path(formula), output, str(model))


def decode_output(formula: Path, output: bytes, name: str) -> Result:
    header = _read_header(formula)
    try:
        answer = read_answer(text_of(output))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if answer is None:
        raise InputError(f"{name}: it holds no solver's answer, such as `s SATISFIABLE`")
    if isinstance(answer, Sat) and max(map(abs, answer.model), default=0) > header.variables:
        raise InputError(f"{name}: the model has more variables than {formula}")
    return _judged(header, answer, str(formula), name)


def _judged(header: _Header, answer: Answer, formula: str, name: str) -> Result:
    reading = header.puzzle.reading._replace(warnings=header.warnings)
    puzzle, forbidden = replace(header.puzzle, source=name, reading=reading), header.forbidden
    search: Search
    if isinstance(answer, Sat):
        search = Ending.ENOUGH, (*forbidden, decode_cells(header.cells, answer.model)), None
    elif isinstance(answer, Unknown):
        search = Ending.LIMIT, (), LimitError(answer.reason)
    else:
        search = Ending.EXHAUSTED, tuple(forbidden), None
    found, origin = Found.of(puzzle.geometry, search), Origin(header.encoding, None)
    (finding,) = judge(Batch.of(puzzle), found, origin, cross_checked={0})
    result = replace(result_of(puzzle, finding), source=formula)
    if finding[0].exhausted and PROPAGATION not in result.checked:
        doubt = "the verdict rests on the solver's word: the reference solver ran out of budget"
        return replace(result, warnings=(*result.warnings, doubt))
    return result
