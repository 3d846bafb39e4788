"""Putting a diagnosis together, part by part, against one clock."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from time import monotonic
from typing import Any, TypeVar

from satdoku.engine.batch.run import run
from satdoku.engine.checks import require_solution
from satdoku.engine.diagnosis import repairs as mending
from satdoku.engine.diagnosis.conflicts import Culprit, shrinking_conflicts
from satdoku.engine.pairing import choose_pair
from satdoku.engine.question import Question
from satdoku.engine.workers.jobs import TimedOut, stream
from satdoku.errors import BackendError, Exit, LimitError, UsageError
from satdoku.model.diagnosis import Diagnosis
from satdoku.model.explanation import Entry
from satdoku.model.geometry import cell_name
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.reference.sheet import clashes

T = TypeVar("T")


def diagnosis_of(verdict: Result, backend: str | None, deadline: float) -> Diagnosis:
    diagnosis = Diagnosis.extending(verdict)
    if verdict.puzzle is None or verdict.status is Status.ERROR:
        return diagnosis
    if verdict.trouble:
        return replace(diagnosis, incomplete=("status",))
    doctor = _Doctor(verdict.puzzle, backend, deadline)
    grids = [grid.cells for grid in (verdict.solution, verdict.other_solution) if grid is not None]
    try:
        if verdict.status is Status.NONE:
            parts = doctor.impossible()
        else:
            parts = doctor.proper() if verdict.status is Status.UNIQUE else doctor.ambiguous(*grids)
    except BackendError as failure:
        error = f"{verdict.source or 'puzzle'}: {failure} ({doctor.pair})"
        return replace(diagnosis, status=Status.ERROR, error=error, trouble=Exit.FAILURE)
    return replace(
        diagnosis,
        **parts,
        incomplete=tuple(doctor.incomplete),
        warnings=verdict.warnings + tuple(dict.fromkeys(doctor.incomplete.values())),
        trouble=Exit.LIMIT if doctor.incomplete else Exit.DONE,
    )


class _Doctor:
    def __init__(self, puzzle: Puzzle, backend: str | None, deadline: float) -> None:
        self._puzzle = puzzle
        self._backend = backend
        self._deadline = deadline
        self._given_cells = [cell for cell, digit in enumerate(puzzle.givens) if digit]
        self.pair = choose_pair(puzzle, "optimized", backend)
        # The parts that were cut short, each with the reason.
        self.incomplete: dict[str, str] = {}

    def _name(self, cell: int) -> str:
        return cell_name(cell, self._puzzle.size)

    def _gather(
        self, part: str, function: Callable[..., Iterable[T]], *arguments: object
    ) -> Iterator[T]:
        try:
            if (seconds := self._deadline - monotonic()) <= 0:
                raise TimedOut
            yield from stream(
                function, self._puzzle, *arguments, seconds=seconds, backends=[self.pair.backend]
            )
        except (LimitError, UsageError) as limit:
            # The one UsageError that can arise here is a formula too large for memory.
            self.incomplete[part] = str(limit)

    def impossible(self) -> dict[str, Any]:
        puzzle = self._puzzle
        pairs = list(clashes(puzzle))
        suspects = set(self._given_cells).intersection(*pairs)
        conflict: list[Culprit] = []
        if pairs and puzzle.is_classic:
            conflict = [Culprit(self._name(cell), cell) for cell in pairs[0]]
        else:
            whole = choose_pair(puzzle, "extended:auto", self._backend)
            for conflict in self._gather("conflict", shrinking_conflicts, whole):
                # One change can mend the puzzle only if it touches every conflict.
                suspects &= {culprit.given for culprit in conflict}
        return {
            "clashes": tuple((self._name(one), self._name(other)) for one, other in pairs),
            "conflict": tuple(culprit.name for culprit in conflict),
            "repairs": self._repairs(sorted(suspects)),
        }

    def proper(self) -> dict[str, Any]:
        cells = self._gather("redundant", mending.redundant_givens, self.pair, self._given_cells)
        return {"redundant": tuple(map(self._name, cells))}

    def ambiguous(self, solution: bytes, other: bytes) -> dict[str, Any]:
        values = [set(digits) for digits in zip(solution, other, strict=True)]
        known = [solution, other]
        for found in self._gather("open_cells", mending.covering_solutions, self.pair, known):
            require_solution(self._puzzle, found, "the solver")
            for digits, digit in zip(values, found, strict=True):
                digits.add(digit)
        freedom = [len(digits) for digits in values]
        *_, pinned = [], *self._gather("add", mending.pinning_cells, self.pair, solution, freedom)
        add = tuple((self._name(cell), solution[cell]) for cell in sorted(pinned))
        self._confirm([add] if add else [])
        return {
            "open_values": {
                self._name(cell): tuple(sorted(digits))
                for cell, digits in enumerate(values)
                if len(digits) > 1
            },
            "add": add,
            "repairs": self._repairs(self._given_cells),
        }

    def _repairs(self, suspects: list[int]) -> tuple[Entry, ...]:
        found = sorted(self._gather("repairs", mending.repairs, self.pair, suspects))
        repairs = tuple((self._name(cell), digit) for cell, digit in found)
        self._confirm([(repair,) for repair in repairs])
        return repairs

    def _confirm(self, changes: list[tuple[Entry, ...]]) -> None:
        """Each change is said to make the puzzle unique, so `check` is asked too."""
        if not changes or (seconds := self._deadline - monotonic()) <= 0:
            return
        mended = [self._puzzle.with_givens(dict(change)) for change in changes]
        question = Question(seconds=seconds / len(changes), cross_check="none")
        for change, result in zip(changes, chain.from_iterable(run(mended, question)), strict=True):
            if result.status in (Status.NONE, Status.MULTIPLE, Status.ERROR):
                raise BackendError(f"the checks disagree: with {change} it is {result.status}")
