"""Taking a puzzle away: as a link, or as a file."""

import base64
import re
from importlib.util import find_spec

from satdoku.api.convert import convert
from satdoku.api.encode import encode
from satdoku.api.render import render
from satdoku.contracts import Kind
from satdoku.contracts.registry import all_encoders
from satdoku.display.svg import conversion
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.web.limits import MAX_EXPORT_BYTES, VERDICT_SECONDS
from satdoku.web.request import Events, Json, Request
from satdoku.wording import listing

_LINKS = {
    "sudokupad": "SudokuPad",
    "sudokumaker": "SudokuMaker",
    "iss": "ISS",
    "fpuzzles": "f-puzzles",
}
_PICTURES = {"svg": "SVG", "png": "PNG", "pdf": "PDF"}
_FORMULAS = {
    "dimacs": "DIMACS",
    "lp": "LP",
    "smtlib": "SMT-LIB",
    "minizinc": "MiniZinc",
    "pbtxt": "CP-SAT",
}
_KINDS = {"dimacs": Kind.CNF, "pbtxt": Kind.CP}
_SUFFIXES = {"dimacs": "cnf", "smtlib": "smt2", "minizinc": "mzn"}


def groups() -> list[Json]:
    pictures = _PICTURES if find_spec("vl_convert") else {"svg": _PICTURES["svg"]}
    listed = {"A link": _LINKS, "A file": {"toml": "TOML", **pictures}, "For a solver": _FORMULAS}
    return [{"title": title, "formats": formats} for title, formats in listed.items()]


def _picture(puzzle: Puzzle, form: str, with_solution: bool) -> bytes:
    text = render(puzzle, show="solution" if with_solution else None, timeout=VERDICT_SECONDS)
    if form == "svg":
        return text.encode()
    conversion.require_converter()
    return conversion.converted(text, f".{form}")


def _formula(request: Request, form: str) -> bytes:
    # Only a bare, installed name: anything more could name a file.
    kinds = {each.name: each.kind for each in all_encoders()}
    encoding = request.choice("encoding", ["", *kinds], "") or None
    fitting = [name for name, kind in kinds.items() if kind is _KINDS.get(form, kind)]
    if encoding not in (None, *fitting):
        raise UsageError(
            f"{_FORMULAS[form]} cannot hold {encoding}; choose {listing(fitting, 'or')}"
        )
    if form == "pbtxt":
        return str(encode(request.puzzle, encoding=encoding or fitting[0])).encode()
    return str(encode(request.puzzle, encoding=encoding, format=form)).encode()


def export(request: Request) -> Events:
    form = request.choice("format", [*_LINKS, "toml", *_PICTURES, *_FORMULAS])
    puzzle, with_solution = request.puzzle, request.get("solution", bool, False)
    if form in _PICTURES:
        data = _picture(puzzle, form, with_solution)
    elif form in _FORMULAS:
        data = _formula(request, form)
    else:
        data = str(convert(puzzle, form, with_solution=with_solution)).encode()
    if len(data) > MAX_EXPORT_BYTES:
        raise UsageError(f"the file has over {MAX_EXPORT_BYTES // 10**6} MB; use the command line")
    if form in _LINKS:
        yield {"link": data.decode().strip()}
    else:
        stem = re.sub(r"\W+", "-", str(puzzle.id or "")).strip("-")[:60] or "puzzle"
        yield {
            "name": f"{stem}.{_SUFFIXES.get(form, form)}",
            "data": base64.b64encode(data).decode(),
        }
