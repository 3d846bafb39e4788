"""prove and verify, and the folder that a certificate is."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, Unpack

from satdoku.api.read import (
    ReadKeywords,
    puzzle_of,
    read_options,
    taken_as_read,
    takes_keywords,
)
from satdoku.arguments import seconds_allowed
from satdoku.contracts.registry import BackendLike, Pair, all_backends, find_encoder
from satdoku.engine import vetted
from satdoku.engine.defaults import PROOF_ENCODINGS, for_proving, named_pair
from satdoku.errors import BackendError, Exit, InputError, LimitError, UsageError
from satdoku.files import PathLike, naming_write_errors, replacing
from satdoku.formats import ReadOptions, puzzle_record
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import quoted
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import NOT_READ, PROOF, RULES, Result, Status
from satdoku.prove.evidence import Evidence, evidence_fault, make_evidence, solution_fault
from satdoku.workers.jobs import call

VERSION = 2
_SUMMARY, _FORMULA, _PROOF = "certificate.json", "formula.cnf", "proof.{}"
_PROOF_FORMATS = {1: "drup", 2: "lrat"}


@dataclass(frozen=True, slots=True)
class Proof(Result):
    # The folder that was written; None if there is no certificate.
    certificate: str | None = None

    def record(self) -> dict[str, Any]:
        return Result.record(self) | {"certificate": self.certificate}


@dataclass(frozen=True, slots=True)
class Verification(Result):
    """Only an accepted certificate gives a verdict. A rejected one is an `error` that says why."""

    accepted: bool = False

    def __bool__(self) -> bool:
        return self.accepted

    @property
    def exit_status(self) -> Exit:
        return self.trouble or (Exit.DONE if self.accepted else Exit.NEGATIVE)

    def record(self) -> dict[str, Any]:
        return Result.record(self) | {"accepted": self.accepted}


def _proving_pair(puzzle: Puzzle, backend: BackendLike | None) -> Pair:
    encoding, usual_backend = for_proving(puzzle)
    pair = named_pair(encoding, backend or usual_backend)
    if not pair.backend.load().abilities.proofs:
        able = ", ".join(each.name for each in all_backends() if each.abilities.proofs)
        raise UsageError(f"the backend {pair.backend.name} gives no valid proofs; these do: {able}")
    return pair


@takes_keywords
def prove(
    puzzle: object,
    output: PathLike,
    *,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    **reading: Unpack[ReadKeywords],
) -> Proof:
    """Write a certificate into the folder `output`, if the verdict is `unique` or `none`."""
    from satdoku.api.solve import solve

    deadline = monotonic() + seconds_allowed(timeout)
    read = puzzle_of(puzzle, read_options(reading))
    pair, stored = _proving_pair(read, backend), puzzle_record(read.vouched())
    verdict = Proof.extending(solve(read, timeout=timeout))
    if verdict.status not in (Status.UNIQUE, Status.NONE):
        return verdict
    verdict = replace(verdict, encoding=pair.encoder.name, backend=pair.backend.name)
    solution = None if verdict.solution is None else verdict.solution.cells
    # The formula must be the one that `verify` will build.
    as_verified = stored_puzzle(stored)
    try:
        seconds = max(deadline - monotonic(), 0.001)
        evidence = call(
            make_evidence, as_verified, pair, solution, seconds=seconds, backends=[pair.backend]
        )
    except LimitError as limit:
        return replace(verdict, warnings=(*verdict.warnings, str(limit)), trouble=Exit.LIMIT)
    except BackendError as failure:
        error = f"{read.source or 'puzzle'}: {failure} ({pair})"
        return replace(
            verdict, status=Status.ERROR, solution=None, error=error, trouble=Exit.FAILURE
        )
    summary = {
        "version": VERSION,
        "status": verdict.status,
        "puzzle": stored,
        "solution": None if solution is None else list(solution),
        "encoding": pair.encoder.name,
        "backend": pair.backend.name,
        "warnings": list(map(NOT_READ.format, verdict.unread)),
    }
    fields = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in summary.items())
    files = {_SUMMARY: f"{{\n{fields}\n}}\n", _FORMULA: evidence.dimacs}
    _write(Path(output), files | {_PROOF.format(evidence.format): evidence.proof})
    return replace(verdict, checked=(*verdict.checked, PROOF), certificate=str(output))


def _write(folder: Path, files: dict[str, str]) -> None:
    """Write the files. None is replaced until all are written."""
    with naming_write_errors(folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            stream = stack.enter_context(replacing(folder / name))
            stream.write(text)
            stream.flush()


class _Rejected(Exception):
    pass


def verify(
    certificate: PathLike, *, timeout: float | None = None, as_read: bool = False
) -> Verification:
    """Check a certificate from nothing but its puzzle. The result is true if it is accepted."""
    folder, seconds = Path(certificate), seconds_allowed(timeout)
    if not (folder / _SUMMARY).is_file():
        raise InputError(f"{folder}: not a certificate folder: it has no {_SUMMARY}")
    result = Verification(Status.ERROR, source=str(folder))
    try:
        summary = _read_summary(folder)
        puzzle, solution = _read_claim(summary, as_read)
        result = replace(result, puzzle=puzzle, id=puzzle.id, encoding=summary["encoding"])
        if solution is not None and (fault := solution_fault(puzzle, solution)):
            raise _Rejected(f"the solution {fault}")
        form = _PROOF_FORMATS[summary["version"]]
        evidence = Evidence(_read(folder / _FORMULA), _read(folder / _PROOF.format(form)), form)
        check = partial(
            evidence_fault, puzzle, find_encoder(summary["encoding"]), solution, evidence
        )
        # No solver runs, so only a time limit needs a process that can be killed.
        if fault := check() if timeout is None else call(check, seconds=seconds):
            raise _Rejected(fault)
    except _Rejected as rejection:
        return replace(result, error=f"{folder}: {rejection}")
    except LimitError as limit:
        return replace(result, status=Status.UNKNOWN, warnings=(str(limit),), trouble=Exit.LIMIT)
    verified = replace(
        result,
        status=Status(summary["status"]),
        solution=None if solution is None else Grid(solution, puzzle.geometry),
        checked=(PROOF,) if solution is None else (RULES, PROOF),
        warnings=puzzle.reading.warnings,
        accepted=True,
    )
    return vetted(verified)


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise _Rejected(f"cannot read {path.name}: {getattr(error, 'strerror', error)}") from None


def _read_summary(folder: Path) -> dict[str, Any]:
    try:
        summary = json.loads(_read(folder / _SUMMARY))
        version = summary["version"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _Rejected(f"{_SUMMARY} is damaged") from None
    if version not in list(_PROOF_FORMATS):
        raise InputError(f"{folder}: a certificate of version {version!r} needs a newer satdoku")
    if summary.get("encoding") not in PROOF_ENCODINGS:
        raise _Rejected(f"its encoding is not one of {', '.join(PROOF_ENCODINGS)}")
    warnings = summary.get("warnings")
    return {**summary, "warnings": list(map(str, warnings)) if isinstance(warnings, list) else []}


def _read_claim(summary: dict[str, Any], as_read: bool) -> tuple[Puzzle, bytes | None]:
    try:
        puzzle = stored_puzzle(summary.get("puzzle"), summary["warnings"], as_read)
    except InputError as error:
        raise _Rejected(f"its puzzle cannot be read: {error}") from None
    status, solution = summary.get("status"), summary.get("solution")
    if status == Status.NONE and solution is None:
        return puzzle, None
    if status != Status.UNIQUE or not isinstance(solution, list):
        raise _Rejected('it must claim "unique" with a solution, or "none" without one')
    digits = puzzle.geometry.digits
    if not all(type(digit) is int and digit in digits for digit in solution):
        raise _Rejected(f"the solution holds something other than the digits 1-{digits[-1]}")
    return puzzle, bytes(solution)


def stored_puzzle(record: object, warnings: Sequence[str] = (), as_read: bool = False) -> Puzzle:
    """The puzzle of a certificate or an exported formula, from its record and its warnings.

    Those quote what `as_read` left out. Any other warning withholds the verdict.
    """
    puzzle = puzzle_of(json.dumps(record), ReadOptions(format="jsonl"))
    mark = NOT_READ.format("")
    unread = [
        each.removeprefix(mark) if each.startswith(mark) else f"the warning {quoted(each)}"
        for each in warnings
    ]
    is_vouched = bool(warnings) and all(each.startswith(mark) for each in warnings)
    puzzle = with_remarks(puzzle, unread=unread)
    return taken_as_read(puzzle) if as_read or is_vouched else puzzle
