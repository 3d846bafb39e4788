"""Putting a diagnosis together, part by part, against one clock."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from time import monotonic
from typing import Any, TypeVar

from satdoku.contracts.registry import BackendLike
from satdoku.diagnose import clues
from satdoku.diagnose.conflicts import shrinking_conflicts
from satdoku.diagnose.givens import pinning_cells, redundant_givens, repairs
from satdoku.diagnose.progress import NO_VERDICT, reviewed, with_likeliest_first
from satdoku.diagnose.trials import Trials
from satdoku.diagnose.true_candidates import CandidateSearch
from satdoku.engine.defaults import CONFLICT_ENCODING, DIAGNOSIS_ENCODING, choose_pair
from satdoku.engine.question import Question
from satdoku.engine.runs import run
from satdoku.errors import BackendError, Exit, LimitError, UsageError
from satdoku.model.clues import clashes, clue_indexes, in_clues
from satdoku.model.diagnosis import Culprit, Diagnosis
from satdoku.model.explanation import Entry
from satdoku.model.geometry import mask_of
from satdoku.model.progress import Progress
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.workers.jobs import stream

T = TypeVar("T")


def diagnosis_with(
    progress: Progress, verdict: Result, backend: BackendLike | None, deadline: float
) -> Diagnosis:
    """For a solver, to whom it is nothing that a given is redundant."""
    if verdict.puzzle is None or verdict.withheld:
        return Diagnosis.extending(verdict)
    trials, position = Trials(deadline, backend), progress.position(verdict.puzzle)
    try:
        review = reviewed(verdict, progress, trials)
    except LimitError:
        review = NO_VERDICT
    if verdict.status is Status.UNIQUE:
        return Diagnosis.extending(verdict, progress=review, position=position)
    diagnosis = with_likeliest_first(diagnosis_of(verdict, backend, deadline), progress, trials)
    return replace(diagnosis, progress=review, position=position)


def diagnosis_of(verdict: Result, backend: BackendLike | None, deadline: float) -> Diagnosis:
    diagnosis = Diagnosis.extending(verdict)
    if verdict.puzzle is None or verdict.withheld or verdict.status is Status.ERROR:
        return diagnosis
    if verdict.trouble:
        return replace(diagnosis, incomplete=("status",))
    diagnoser = _Diagnoser(in_clues(verdict.puzzle.vouched()), backend, deadline)
    grids = [grid.cells for grid in (verdict.solution, verdict.other_solution) if grid is not None]
    try:
        if verdict.status is Status.NONE:
            parts = diagnoser.impossible()
        elif verdict.status is Status.UNIQUE:
            parts = diagnoser.proper()
        else:
            parts = diagnoser.ambiguous(*grids)
    except BackendError as failure:
        error = f"{verdict.source or 'puzzle'}: {failure} ({diagnoser.pair})"
        return replace(diagnosis, status=Status.ERROR, error=error, trouble=Exit.FAILURE)
    return replace(
        diagnosis,
        **parts,
        incomplete=tuple(diagnoser.incomplete),
        warnings=verdict.warnings + tuple(dict.fromkeys(diagnoser.incomplete.values())),
        trouble=Exit.LIMIT if diagnoser.incomplete else Exit.DONE,
    )


class _Diagnoser:
    def __init__(self, puzzle: Puzzle, backend: BackendLike | None, deadline: float) -> None:
        self._puzzle = puzzle
        self._backend = backend
        self._deadline = deadline
        self._trials = Trials(deadline, backend)
        self._given_cells = [cell for cell, digit in enumerate(puzzle.givens) if digit]
        self.pair = choose_pair(puzzle, DIAGNOSIS_ENCODING, backend)
        # The parts that were cut short, each with the reason.
        self.incomplete: dict[str, str] = {}

    def _name(self, cell: int) -> str:
        return self._puzzle.geometry.name(cell)

    def _entry(self, cell: int, digit: int) -> Entry:
        return self._name(cell), self._puzzle.geometry.value_for(digit, cell)

    def _until_limit(self, part: str, items: Iterable[T]) -> Iterator[T]:
        try:
            yield from items
        except (LimitError, UsageError) as limit:
            # The one UsageError that can arise here is a formula too large for memory.
            self.incomplete[part] = str(limit)

    def _gather(
        self, part: str, function: Callable[..., Iterable[T]], *arguments: object, share: float = 1
    ) -> Iterator[T]:
        def items() -> Iterator[T]:
            seconds = share * self._trials.require_time()
            yield from stream(
                function, self._puzzle, *arguments, seconds=seconds, backends=[self.pair.backend]
            )

        return self._until_limit(part, items())

    def impossible(self) -> dict[str, Any]:
        puzzle = self._puzzle
        pairs = list(clashes(puzzle))
        suspects = set(self._given_cells).intersection(*pairs)
        conflict: list[Culprit] = []
        suspect_clues = set(clue_indexes(puzzle))
        if pairs and puzzle.is_classic:
            conflict = [Culprit(self._name(cell), cell) for cell in pairs[0]]
        else:
            whole = choose_pair(puzzle, CONFLICT_ENCODING, self._backend)
            # A minimal conflict can take far longer than the repairs, which do not need it.
            share = 0.5 if suspect_clues else 1
            for conflict in self._gather("conflict", shrinking_conflicts, whole, share=share):
                # One change can mend the puzzle only if it touches every conflict.
                suspects &= {culprit.given for culprit in conflict}
                suspect_clues &= {culprit.rule for culprit in conflict}
        mends = clues.clue_repairs(puzzle, sorted(suspect_clues), self._trials)
        clashing = (Culprit(self._name(cell), cell) for pair in pairs for cell in pair)
        return {
            "culprits": tuple(dict.fromkeys([*clashing, *conflict])),
            "clashes": tuple((self._name(one), self._name(other)) for one, other in pairs),
            "conflict": tuple(culprit.name for culprit in conflict),
            "repairs": self._repairs(sorted(suspects)),
            "clue_repairs": tuple(self._until_limit("clue_repairs", mends)),
        }

    def proper(self) -> dict[str, Any]:
        cells = self._gather("redundant", redundant_givens, self.pair, self._given_cells)
        givens = [Culprit(self._name(cell), cell) for cell in cells]
        spare = clues.redundant_clues(self._puzzle, self._trials)
        spare_clues = list(self._until_limit("redundant_clues", spare))
        return {
            "culprits": (*spare_clues, *givens),
            "redundant": tuple(each.name for each in givens),
            "redundant_clues": tuple(each.name for each in spare_clues),
        }

    def ambiguous(self, solution: bytes, other: bytes) -> dict[str, Any]:
        found = [solution, other, *self._until_limit("open_cells", self._covering())]
        values = [set(digits) for digits in zip(*found, strict=True)]
        freedom = [len(digits) for digits in values]
        *_, pinned = [], *self._gather("add", pinning_cells, self.pair, solution, freedom)
        add = tuple(self._entry(cell, solution[cell]) for cell in sorted(pinned))
        self._confirm([add] if add else [])
        ideas = clues.suggestions(self._puzzle, list(dict.fromkeys(found)), self._trials)
        return {
            "open_values": {
                self._name(cell): self._puzzle.geometry.values_of(mask_of(digits), cell)
                for cell, digits in enumerate(values)
                if len(digits) > 1
            },
            "add": add,
            "repairs": self._repairs(self._given_cells),
            "suggestions": tuple(
                sorted(self._until_limit("suggestions", ideas), key=lambda each: each.count)
            ),
        }

    def _covering(self) -> Iterator[bytes]:
        seconds = self._trials.require_time()
        question = Question(backend=self._backend, seconds=seconds, cross_check="none")
        search = CandidateSearch(self._puzzle, question)
        *_, result = search.results()
        if result.status is Status.ERROR and result.trouble is not Exit.LIMIT:
            raise BackendError(str(result.error))
        yield from search.solutions
        if not result.complete:
            raise LimitError(result.warnings[-1] if result.warnings else str(result.error))

    def _repairs(self, suspects: list[int]) -> tuple[Entry, ...]:
        found = sorted(self._gather("repairs", repairs, self.pair, suspects))
        named = tuple(self._entry(cell, digit) for cell, digit in found)
        self._confirm([(repair,) for repair in named])
        return named

    def _confirm(self, changes: list[tuple[Entry, ...]]) -> None:
        """Each change is said to make the puzzle unique, so `check` is asked too."""
        if not changes or (seconds := self._deadline - monotonic()) <= 0:
            return
        mended = [self._puzzle.with_givens(dict(change)) for change in changes]
        question = Question(seconds=seconds / len(changes), cross_check="none")
        for change, result in zip(changes, chain.from_iterable(run(mended, question)), strict=True):
            if result.status in (Status.NONE, Status.MULTIPLE, Status.ERROR):
                raise BackendError(f"the checks disagree: with {change} it is {result.status}")
